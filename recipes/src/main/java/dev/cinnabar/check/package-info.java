/** Checks of what callers pass to recipes. */
package dev.cinnabar.check;
