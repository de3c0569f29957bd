package dev.cinnabar.engine.structure.zset;

import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;

/** The entry of both forms of sorted set: a {@link Prefixed} member, then its score's 8 bytes. */
final class Scored {
  private Scored() {}

  static byte[] entry(byte[] member, int offset, int length, double score) {
    byte[] entry = Prefixed.entry(member, offset, length, Double.BYTES);
    setScore(entry, 0, score);
    return entry;
  }

  /** The bytes that the entry of a member of this length takes. */
  static int size(int length) {
    return Prefixed.size(length) + Double.BYTES;
  }

  /** The position after the entry. */
  static int end(byte[] array, int at) {
    return Prefixed.end(array, at) + Double.BYTES;
  }

  static double score(byte[] array, int at) {
    return Double.longBitsToDouble(Bytes.getLong(array, Prefixed.end(array, at)));
  }

  static void setScore(byte[] array, int at, double score) {
    Bytes.putLong(array, Prefixed.end(array, at), Double.doubleToRawLongBits(score));
  }

  /** Orders an entry against a score and a member. A score of NaN leaves it to the members. */
  static int compare(byte[] array, int at, double score, byte[] member, int offset, int length) {
    double own = score(array, at);
    return own < score ? -1 : own > score ? 1 : compareMember(array, at, member, offset, length);
  }

  static int compareMember(byte[] array, int at, byte[] member, int offset, int length) {
    return Arrays.compareUnsigned(
        array,
        Prefixed.offset(array, at),
        Prefixed.end(array, at),
        member,
        offset,
        offset + length);
  }
}
