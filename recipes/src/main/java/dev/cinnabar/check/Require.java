package dev.cinnabar.check;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.LocalDate;

/**
 * Each method gives its value back, or throws an {@link IllegalArgumentException} that names the
 * argument, its value and what is allowed.
 */
public final class Require {
  private static final Duration SHORTEST = Duration.ofMillis(1);
  private static final Duration LONGEST = Duration.ofDays(36_600);

  private Require() {}

  /** A time that the store can count down: from 1 ms to 100 years. */
  public static Duration lifetime(String what, Duration time) {
    return between(what, time, SHORTEST, LONGEST);
  }

  public static Duration between(String what, Duration time, Duration least, Duration most) {
    if (requireNonNull(time, what).compareTo(least) < 0 || time.compareTo(most) > 0) {
      throw refusal(what, time, "must be from " + inWords(least) + " to " + inWords(most));
    }
    return time;
  }

  public static Duration notNegative(String what, Duration time) {
    if (requireNonNull(time, what).isNegative()) {
      throw refusal(what, time, "must not be negative");
    }
    return time;
  }

  public static long between(String what, long value, long least, long most) {
    if (value < least || value > most) {
      throw refusal(what, value, "must be from " + least + " to " + most);
    }
    return value;
  }

  public static int between(String what, int value, int least, int most) {
    return (int) between(what, (long) value, least, most);
  }

  public static long atLeast(String what, long value, long least) {
    if (value < least) {
      throw refusal(what, value, "must be at least " + least);
    }
    return value;
  }

  public static double finite(String what, double value) {
    if (!Double.isFinite(value)) {
      throw refusal(what, value, "must be a finite number");
    }
    return value;
  }

  /** A day whose year has at most four digits, as keys spell it. */
  public static LocalDate usual(LocalDate day) {
    if (day.getYear() < 1 || day.getYear() > 9999) {
      throw refusal("The day", day, "its year must be 1 to 9999");
    }
    return day;
  }

  /** For the checks that one recipe alone has: "WHAT is VALUE, but RULE". */
  public static IllegalArgumentException refusal(String what, Object value, String rule) {
    return new IllegalArgumentException(what + " is " + value + ", but " + rule);
  }

  /** A round limit, such as "100 ms" or "10 years", in the largest unit that suits it. */
  private static String inWords(Duration limit) {
    long days = limit.toDays();
    if (days > 0) {
      return days > 366 ? counted(days / 365, "year") : counted(days, "day");
    }
    if (limit.toHours() > 0) {
      return counted(limit.toHours(), "hour");
    }
    return limit.toSeconds() > 0 ? counted(limit.toSeconds(), "second") : limit.toMillis() + " ms";
  }

  private static String counted(long count, String unit) {
    return count + " " + unit + (count == 1 ? "" : "s");
  }
}
