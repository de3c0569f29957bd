/** Doubles to text and back, digit for digit as C's {@code printf} and {@code strtod} do it. */
package dev.cinnabar.lua.number;
