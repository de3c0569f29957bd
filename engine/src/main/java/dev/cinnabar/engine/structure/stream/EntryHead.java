package dev.cinnabar.engine.structure.stream;

/** The numbers that start an entry of a {@link Block}, decoded, and where its strings lie. */
final class EntryHead {
  long millis;
  long sequence;

  /** As stored: 0 if the entry has the block's shared names. */
  int fields;

  int stringsStart;
  int end;

  StreamId id() {
    return new StreamId(millis, sequence);
  }
}
