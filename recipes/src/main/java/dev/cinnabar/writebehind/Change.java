package dev.cinnabar.writebehind;

/**
 * A subject as its latest write left it. It is the whole state and not a difference, so storing it
 * twice does no harm.
 *
 * @param version greater in each later change of this subject. A writer that skips versions below
 *     the stored one is safe even from a process that was paused for longer than its lease
 */
public record Change<T>(String id, T state, long version) {}
