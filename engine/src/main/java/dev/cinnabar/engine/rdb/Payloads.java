package dev.cinnabar.engine.rdb;

import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Random;

/** The payloads of {@code DUMP} and {@code RESTORE}, for a client that has no engine. */
public final class Payloads {
  /** The version that Redis 7.0 writes, and that all later servers take. */
  public static final int PLAIN_VERSION = Markers.PLAIN_VERSION;

  /** The version that Redis 7.4 writes, which a hash with deadlines needs. */
  public static final int NEWEST_VERSION = Markers.NEWEST_VERSION;

  private static final int BUFFER_BYTES = 128;
  private static final Layout LAYOUT = new Layout(new Random());

  private Payloads() {}

  public static int versionOf(byte[] payload) {
    return Payload.versionOf(payload);
  }

  /** False for a version that Cinnabar does not know, and for a module's value. */
  public static boolean isReadable(byte[] payload) {
    return versionOf(payload) <= NEWEST_VERSION && payload[0] != Markers.MODULE_VALUE;
  }

  /** Whether both hold the same bytes but for their versions. Equal values need not. */
  public static boolean haveSameBody(byte[] one, byte[] other) {
    return Arrays.equals(
        one, 0, one.length - Payload.FOOTER_BYTES, other, 0, other.length - Payload.FOOTER_BYTES);
  }

  /** The value of a payload that a server has given, and that {@link #isReadable is readable}. */
  public static Value decode(byte[] payload) {
    RdbInput in = new RdbInput(payload, payload.length - Payload.FOOTER_BYTES, needed -> {});
    try {
      return ValueReader.readAlone(in, LAYOUT);
    } catch (IOException e) {
      throw new UncheckedIOException("A payload cannot be read: " + e.getMessage(), e);
    }
  }

  /**
   * A payload in the oldest version that holds the value. A stream gets the wished version, since a
   * newer one holds more of its consumers' times.
   */
  public static byte[] encode(Value value, int wishedVersion) {
    int version = value.kind() == Kind.STREAM ? wishedVersion : ValueWriter.versionFor(value);
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    RdbOutput out = new RdbOutput(payload, BUFFER_BYTES, false);
    ValueWriter.writeAlone(out, version, value);
    Payload.writeFooter(out, version);
    return payload.toByteArray();
  }
}
