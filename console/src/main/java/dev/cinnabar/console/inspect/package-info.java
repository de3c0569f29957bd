/** Reads what a store says of itself and its keys, and words it for people. */
package dev.cinnabar.console.inspect;
