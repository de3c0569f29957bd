/** Recipes for things that have a position on Earth. */
package dev.cinnabar.geo;
