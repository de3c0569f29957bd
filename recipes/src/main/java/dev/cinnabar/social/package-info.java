/** Recipes that connect people and things: follows, feeds, likes and tags. */
package dev.cinnabar.social;
