/** {@code maxmemory}: the limit on data, and the keys and clients that give way at it. */
package dev.cinnabar.engine.eviction;
