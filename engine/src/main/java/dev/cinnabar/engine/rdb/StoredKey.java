package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Value;

/**
 * A key as an RDB holds it, expired or not.
 *
 * @param deadline Unix milliseconds, or 0 for none
 * @param offset where in the RDB its record ends
 */
@SuppressWarnings("ArrayRecordComponent") // It carries the key, and is never compared.
public record StoredKey(
    int database, byte[] key, Value value, long deadline, Usage usage, long offset) {}
