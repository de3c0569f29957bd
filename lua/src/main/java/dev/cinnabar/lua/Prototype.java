package dev.cinnabar.lua;

/**
 * The compiled code of a function.
 *
 * @param slots the size of {@link Frame#slots}
 * @param numbers the size of {@link Frame#numbers}
 */
record Prototype(
    Chunk chunk, Body body, int parameters, boolean variadic, int slots, int numbers) {}
