/** Atomic steps, the keys that they work on, and their replies. */
package dev.cinnabar.step;
