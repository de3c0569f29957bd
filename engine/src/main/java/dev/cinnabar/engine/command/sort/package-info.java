/** {@code SORT}, with the patterns by which it fetches weights and results from other keys. */
package dev.cinnabar.engine.command.sort;
