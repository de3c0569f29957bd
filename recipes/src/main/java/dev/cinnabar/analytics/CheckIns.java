package dev.cinnabar.analytics;

import static dev.cinnabar.time.CalendarPeriod.MONTH;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.time.Periods;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Daily check-ins, with a calendar and streaks.
 *
 * <pre>{@code
 * var daily = CheckIns.of(cinnabar, "daily", zone);
 * boolean first = daily.checkIn("ann"), late = daily.makeUp("ann", yesterday);
 * int streak = daily.streak("ann");
 * }</pre>
 *
 * <p>Of all calls for one user and day exactly one returns true, so a reward can depend on it. A
 * user's months expire together, which keeps a streak of any length exact. The day comes from the
 * client's clock, and a writer whose zone is not that of the first is refused.
 */
public final class CheckIns {
  private static final Step CHECK_IN = Step.writeScript(CheckIns.class, "checkins/check-in.lua");
  private static final Step HGET = Step.readCommand("HGET");
  private static final Step HGETALL = Step.readCommand("HGETALL");
  private static final Step UNLINK = Step.writeCommand("UNLINK");
  private static final Duration FIVE_YEARS = Duration.ofDays(1827);

  private final Kit kit;
  private final Periods months;
  private final WriteGuard guard;

  private CheckIns(Kit kit, Periods months, WriteGuard guard) {
    this.kit = kit;
    this.months = months;
    this.guard = guard;
  }

  /** Check-ins that forget a user who has stayed away for five years. */
  public static CheckIns of(Cinnabar cinnabar, String name, ZoneId zone) {
    return builder(cinnabar, name, zone).build();
  }

  public static CalendarBuilder<CheckIns> builder(Cinnabar cinnabar, String name, ZoneId zone) {
    return new CalendarBuilder<>(
        cinnabar.kit("checkins", name), zone, MONTH, FIVE_YEARS, CheckIns::new);
  }

  /** The day that {@link #checkIn} records now, by the client's clock. */
  public LocalDate today() {
    return months.today();
  }

  /** Checks in for today, and tells whether this is the day's first check-in. */
  public boolean checkIn(String id) {
    return record(id, months.today());
  }

  /**
   * Checks in for a day that was missed, and tells whether it had been.
   *
   * @throws IllegalArgumentException if the day is after today, or its month is past the retention
   */
  public boolean makeUp(String id, LocalDate day) {
    return record(id, months.requireBegun(day));
  }

  public boolean isCheckedIn(String id, LocalDate day) {
    return calendar(id, YearMonth.from(day)).contains(day);
  }

  /** The days of a month that are checked in, in order. */
  public List<LocalDate> calendar(String id, YearMonth month) {
    String label = MONTH.label(Require.usual(month.atDay(1)));
    Reply bitmap = kit.run(HGET.on(keyOf(id)).with(label));
    return bitmap.isNull() ? List.of() : daysIn(month, bitmap);
  }

  public int count(String id, YearMonth month) {
    return calendar(id, month).size();
  }

  public Optional<LocalDate> firstDay(String id, YearMonth month) {
    return calendar(id, month).stream().findFirst();
  }

  /** How many days in a row end today or, while today is not yet checked in, yesterday. */
  public int streak(String id) {
    LocalDate today = months.today();
    List<LocalDate> days = history(id).stream().filter(day -> !day.isAfter(today)).toList();
    boolean alive = !days.isEmpty() && !days.get(days.size() - 1).isBefore(today.minusDays(1));
    return alive ? streaks(days)[days.size() - 1] : 0;
  }

  public int longestStreak(String id) {
    return IntStream.of(streaks(history(id))).max().orElse(0);
  }

  /** Forgets all of a user's check-ins, and tells whether there were any. */
  public boolean remove(String id) {
    return kit.run(UNLINK.on(keyOf(id))).asBoolean();
  }

  private boolean record(String id, LocalDate day) {
    long timeToLive = months.millisToLive(day);
    guard.require();
    return kit.run(CHECK_IN.on(keyOf(id)).with(MONTH.label(day), day.getDayOfMonth(), timeToLive))
        .asBoolean();
  }

  private List<LocalDate> history(String id) {
    return kit.run(HGETALL.on(keyOf(id))).asMap().entrySet().stream()
        .flatMap(month -> daysIn(YearMonth.parse(month.getKey()), month.getValue()).stream())
        .sorted()
        .toList();
  }

  private Key keyOf(String id) {
    return kit.keys().subject(id);
  }

  private static List<LocalDate> daysIn(YearMonth month, Reply bitmap) {
    int bits = ByteBuffer.wrap(bitmap.asBytes()).getInt();
    return IntStream.rangeClosed(1, month.lengthOfMonth())
        .filter(day -> ((bits >>> (Integer.SIZE - day)) & 1) == 1)
        .mapToObj(month::atDay)
        .toList();
  }

  /** For each of some days in order, the length of the streak that ends on it. */
  private static int[] streaks(List<LocalDate> days) {
    int[] lengths = new int[days.size()];
    for (int i = 0; i < lengths.length; i++) {
      boolean follows = i > 0 && days.get(i - 1).plusDays(1).equals(days.get(i));
      lengths[i] = follows ? lengths[i - 1] + 1 : 1;
    }
    return lengths;
  }
}
