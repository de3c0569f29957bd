package dev.cinnabar.cli.migrate;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.console.inspect.Printable;

/**
 * A key as one side has it.
 *
 * @param deadline Unix milliseconds, or 0 for none
 */
@SuppressWarnings("ArrayRecordComponent") // It carries the key, and is never compared.
record Item(byte[] key, long deadline, Content content) {
  private static final int SHOWN_BYTES = 100;

  static boolean isDue(long deadline, long now) {
    return deadline != NO_DEADLINE && deadline <= now;
  }

  boolean exists() {
    return !content.equals(Content.NONE);
  }

  @Override
  public String toString() {
    return "'" + Printable.clipped(key, SHOWN_BYTES) + "'";
  }
}
