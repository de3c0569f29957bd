package dev.cinnabar.console.inspect;

import java.util.List;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Amounts {
  private static final List<String> UNITS = List.of("KB", "MB", "GB", "TB", "PB", "EB");

  private Amounts() {}

  public static String bytes(long count) {
    if (count < 1024) {
      return count + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(count)) / 10;
    double scaled = (double) count / (1L << (10 * power));
    return String.format(Locale.ROOT, "%.1f %s", scaled, UNITS.get(power - 1));
  }

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as {@code 1 key} and {@code 1,200 keys}. */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static double percent(long part, long whole) {
    return whole == 0 ? 0 : 100.0 * part / whole;
  }
}
