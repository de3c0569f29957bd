package dev.cinnabar.engine.structure.geo;

import dev.cinnabar.engine.text.Bytes;

/**
 * The score that stands for a {@link Point}. The map is a grid of 2^26 columns and as many rows,
 * and a hash has the bits of a point's column and row in turn. So every square of 4^n cells that is
 * aligned to its size is one run of hashes. The eastern and northern edges themselves come out as
 * one more column and row, as they do in Redis.
 */
public final class Geohash {
  static final int SIDE = 1 << 26;
  static final double MAX_LONGITUDE = 180;

  /** Where the Web Mercator map ends. */
  static final double MAX_LATITUDE = 85.05112878;

  private static final double POLE = 90;
  private static final byte[] ALPHABET = Bytes.of("0123456789bcdefghjkmnpqrstuvwxyz");
  private static final int HASH_BITS = 52;
  private static final int LETTER_BITS = 5;
  private static final int LETTERS = 11;

  private static final long ROW_BITS = 0x5555555555555555L;

  private Geohash() {}

  public static boolean covers(Point point) {
    return Math.abs(point.longitude()) <= MAX_LONGITUDE
        && Math.abs(point.latitude()) <= MAX_LATITUDE;
  }

  /** The hash of a point that the map {@link #covers}. */
  public static long encode(Point point) {
    return of(cell(point.longitude(), MAX_LONGITUDE), cell(point.latitude(), MAX_LATITUDE));
  }

  /** The middle of the hash's cell. */
  public static Point decode(long hash) {
    return new Point(middle(column(hash), MAX_LONGITUDE), middle(row(hash), MAX_LATITUDE));
  }

  /** The standard geohash, whose grid reaches the poles. Its last letter is always {@code 0}. */
  public static byte[] text(Point point) {
    long hash = of(cell(point.longitude(), MAX_LONGITUDE), cell(point.latitude(), POLE));
    byte[] text = new byte[LETTERS];
    for (int i = 0; i < LETTERS; i++) {
      int shift = HASH_BITS - (i + 1) * LETTER_BITS;
      text[i] = ALPHABET[shift < 0 ? 0 : (int) (hash >>> shift) & (ALPHABET.length - 1)];
    }
    return text;
  }

  /** The column or row of a coordinate, on an axis from {@code -limit} to {@code limit}. */
  static long cell(double degrees, double limit) {
    return (long) ((degrees + limit) / (2 * limit) * SIDE);
  }

  private static double middle(long cell, double limit) {
    return Math.min(limit, (edge(cell, limit) + edge(cell + 1, limit)) / 2);
  }

  private static double edge(long cell, double limit) {
    return (double) cell / SIDE * (2 * limit) - limit;
  }

  static long of(long column, long row) {
    return spread(column) << 1 | spread(row);
  }

  /** Whether a hash lies in the rectangle with these corners. Spread bits keep their order. */
  static boolean isBetween(long hash, long southWest, long northEast) {
    return (margins(hash, southWest, northEast)
            | margins(hash >> 1, southWest >> 1, northEast >> 1))
        >= 0;
  }

  /** Negative if the hash's row is outside the rows of the other two. */
  private static long margins(long hash, long low, long high) {
    long row = hash & ROW_BITS;
    return (row - (low & ROW_BITS)) | ((high & ROW_BITS) - row);
  }

  static long column(long hash) {
    return row(hash >>> 1);
  }

  static long row(long hash) {
    long bits = hash & ROW_BITS;
    bits = (bits | bits >>> 1) & 0x3333333333333333L;
    bits = (bits | bits >>> 2) & 0x0f0f0f0f0f0f0f0fL;
    bits = (bits | bits >>> 4) & 0x00ff00ff00ff00ffL;
    bits = (bits | bits >>> 8) & 0x0000ffff0000ffffL;
    return (bits | bits >>> 16) & 0x00000000ffffffffL;
  }

  private static long spread(long value) {
    long bits = (value | value << 16) & 0x0000ffff0000ffffL;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffL;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fL;
    bits = (bits | bits << 2) & 0x3333333333333333L;
    return (bits | bits << 1) & ROW_BITS;
  }
}
