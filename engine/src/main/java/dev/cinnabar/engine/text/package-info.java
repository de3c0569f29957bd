/** Bytes as Redis reads and writes them: words, numbers and glob patterns. */
package dev.cinnabar.engine.text;
