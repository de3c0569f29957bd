/** Recipes that keep things in order: by score, by recent interest, or by name. */
package dev.cinnabar.ranking;
