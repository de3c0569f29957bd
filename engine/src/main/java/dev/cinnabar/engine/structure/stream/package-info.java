/** Streams: packed blocks of entries in id order, and the consumer groups that read them. */
package dev.cinnabar.engine.structure.stream;
