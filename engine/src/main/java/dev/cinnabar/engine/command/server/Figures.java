package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Info;
import java.util.Locale;

/** Numbers as {@code INFO} prints them, in any locale. */
public final class Figures {
  private static final String UNITS = "KMGTP";

  private Figures() {}

  public static String fixed(double value, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  /** Puts a number of bytes, and its twin for people, such as {@code 1.50M}. */
  public static void putBytes(Info.Fields fields, String name, long bytes) {
    fields.put(name, bytes);
    fields.put(name + "_human", forPeople(bytes));
  }

  static String forPeople(long bytes) {
    double scaled = (double) bytes;
    int unit = -1;
    for (; scaled >= 1024 && unit < UNITS.length() - 1; unit++) {
      scaled /= 1024;
    }
    return unit < 0 ? bytes + "B" : fixed(scaled, 2) + UNITS.charAt(unit);
  }
}
