/** Strings, and the bitmaps and HyperLogLogs that are stored in them. */
package dev.cinnabar.engine.structure.string;
