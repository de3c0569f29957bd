package dev.cinnabar.cli.migrate;

import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import java.util.List;

/** Takes a value part by part. Those of a string, a list and a stream come in order. */
interface Parts {
  /** Of a string: {@link Content#LARGE_BYTES} of it, or its end. The empty string has one. */
  void chunk(byte[] bytes);

  /** Of a list. */
  void element(byte[] element);

  /** Of a set. */
  void member(byte[] member);

  void scored(byte[] member, double score);

  /** The deadline is in Unix milliseconds, or 0 for none. */
  void field(byte[] name, byte[] value, long deadline);

  /** A stream's counters and groups, before its entries. Entries in the frame do not count. */
  void frame(StreamValue frame);

  /** The strings are names and values in turn. */
  void entry(StreamId id, List<byte[]> strings);
}
