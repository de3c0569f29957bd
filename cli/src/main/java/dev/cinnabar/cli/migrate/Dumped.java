package dev.cinnabar.cli.migrate;

import dev.cinnabar.engine.rdb.Payloads;
import org.jspecify.annotations.Nullable;

/** A small value, as {@code DUMP} gives it. */
final class Dumped implements Content {
  private final byte[] payload;

  Dumped(byte[] payload) {
    this.payload = payload;
  }

  /** A quick proof that two values are equal, though not that they differ. */
  boolean hasSameBytesAs(Content other) {
    return other instanceof Dumped dumped && Payloads.haveSameBody(payload, dumped.payload);
  }

  @Override
  public void tell(Parts parts) {
    new Decoded(Payloads.decode(payload), null).tell(parts);
  }

  @Override
  public byte @Nullable [] payload(int newestVersion) {
    if (Payloads.versionOf(payload) <= newestVersion) {
      return payload;
    }
    byte[] older = Payloads.encode(Payloads.decode(payload), newestVersion);
    return Payloads.versionOf(older) <= newestVersion ? older : null;
  }
}
