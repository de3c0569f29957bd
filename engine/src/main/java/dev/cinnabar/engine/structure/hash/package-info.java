/** Hashes: packed while they are small, and in a table once they are large or have deadlines. */
package dev.cinnabar.engine.structure.hash;
