/** Sorted sets: packed in order while small, a hash table and a counted B+tree when large. */
package dev.cinnabar.engine.structure.zset;
