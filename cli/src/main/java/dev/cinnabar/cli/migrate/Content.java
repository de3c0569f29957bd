package dev.cinnabar.cli.migrate;

import dev.cinnabar.engine.rdb.Payloads;
import dev.cinnabar.engine.rdb.RdbFile;
import dev.cinnabar.engine.structure.Value;
import org.jspecify.annotations.Nullable;

/** A key's value. A small one is at hand as a payload; a large one is fetched as it is told. */
interface Content {
  /** A value that takes more memory travels in pieces, and strings in pieces of this size. */
  int LARGE_BYTES = 256 * 1024;

  /** What a key has that does not exist. */
  Content NONE = parts -> {};

  /** Of a value as {@link RdbFile} gives it. */
  static Content of(Value last, RdbFile.@Nullable Pieces pieces) {
    return pieces == null && last.memory() <= LARGE_BYTES
        ? new Dumped(Payloads.encode(last, Payloads.NEWEST_VERSION))
        : new Decoded(last, pieces);
  }

  /** Tells the parts. Throws {@link Unmovable} for a type that has none that are known. */
  void tell(Parts parts);

  /** The payload for one {@code RESTORE} of at most this version, or null if there is none. */
  default byte @Nullable [] payload(int newestVersion) {
    return null;
  }
}
