/** Turns values into stored bytes and back. */
package dev.cinnabar.codec;
