/** Recipes that count what users do. */
package dev.cinnabar.analytics;
