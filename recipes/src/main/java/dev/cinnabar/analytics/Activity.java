package dev.cinnabar.analytics;

import static dev.cinnabar.time.CalendarPeriod.DAY;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.time.Periods;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Who was active on which day: exact counts over any range of days, and retention by cohort.
 *
 * <pre>{@code
 * var active = Activity.of(cinnabar, "app", zone);
 * active.mark("1800000000000000001", today);
 * long monthly = active.count(firstOfMonth, today);
 * }</pre>
 *
 * <p>Any id costs one dictionary entry, which stays, and then a bit a day. Ranges include both
 * ends, and nobody counts as active on a day that is past the retention. A count is no snapshot: it
 * has all marks that were made before it began, and may have later ones.
 */
public final class Activity {
  private static final String KIND = "activity";
  private static final Step MARK = Step.writeScript(Activity.class, "activity/mark.lua");

  /** A step of its own, so that single marks never travel with these heavier calls. */
  private static final Step MARK_MANY = Step.writeScript(Activity.class, "activity/mark.lua");

  private static final Step IS_ACTIVE = Step.readScript(Activity.class, "activity/is-active.lua");

  private static final Step BITCOUNT = Step.readCommand("BITCOUNT");
  private static final int IDS_PER_TRIP = 512;
  private static final int MAX_COHORTS = 366;

  private final Kit kit;
  private final Periods days;
  private final WriteGuard guard;

  private Activity(Kit kit, Periods days, WriteGuard guard) {
    this.kit = kit;
    this.days = days;
    this.guard = guard;
  }

  /** An activity that keeps 400 days. */
  public static Activity of(Cinnabar cinnabar, String name, ZoneId zone) {
    return builder(cinnabar, name, zone).build();
  }

  public static CalendarBuilder<Activity> builder(Cinnabar cinnabar, String name, ZoneId zone) {
    return new CalendarBuilder<>(
        cinnabar.kit(KIND, name), zone, DAY, Duration.ofDays(400), Activity::new);
  }

  /** The activity of a name, with the zone and retention of its writers, if anybody was marked. */
  public static Optional<Activity> find(Cinnabar cinnabar, String name) {
    return WriteGuard.SETTINGS
        .read(cinnabar.kit(KIND, name))
        .map(
            stored ->
                builder(cinnabar, name, ZoneId.of(stored.rules()))
                    .retention(requireNonNull(stored.retention(), "retention"))
                    .build());
  }

  /** The day that it is in the zone, by the client's clock. */
  public LocalDate today() {
    return days.today();
  }

  public boolean mark(String id) {
    return mark(id, today());
  }

  /**
   * Marks a user as active on a day, and tells whether that is new. Days may come in any order.
   *
   * @throws IllegalArgumentException if the day is after today or past the retention, or if the
   *     name was first written in another zone
   * @throws RefusedException if the id is new, and its shard has 8,388,608 already
   */
  public boolean mark(String id, LocalDate day) {
    List<Object> lead = leadFor(day);
    return kit.run(marking(MARK, rosterOf(id), day, lead, List.of(id))).asBoolean();
  }

  /**
   * Marks any number of users, and tells for how many that is new. If the store fails it, some may
   * have been marked, and it is safe to repeat.
   */
  public long markAll(Collection<String> ids, LocalDate day) {
    long marked = 0;
    List<List<String>> trips = Portions.of(ids, IDS_PER_TRIP);
    List<Object> lead = leadFor(day);
    for (List<String> trip : trips) {
      List<Call> calls = new ArrayList<>();
      trip.stream()
          .distinct()
          .collect(groupingBy(this::rosterOf))
          .forEach((roster, own) -> calls.add(marking(MARK_MANY, roster, day, lead, own)));
      marked += sumOf(calls);
    }
    return marked;
  }

  public boolean isActive(String id, LocalDate day) {
    Roster roster = rosterOf(id);
    Call call = IS_ACTIVE.on(roster.dictionary(), roster.bitmap(Require.usual(day)));
    return kit.run(call.with(Escapes.escape(id))).asBoolean();
  }

  public long count(LocalDate day) {
    Require.usual(day);
    return sumOf(
        kit.keys().shards().stream()
            .map(shard -> BITCOUNT.on(new Roster(shard).bitmap(day)))
            .toList());
  }

  /** How many users were active on any day of a range. */
  public long count(LocalDate first, LocalDate last) {
    return first.equals(last) ? count(first) : countRunning(1, first, last);
  }

  /** How many users were active on at least so many days in a row, all within a range. */
  public long countRunning(int daysInARow, LocalDate first, LocalDate last) {
    List<LocalDate> range = Periods.days(first, last);
    Require.between("daysInARow", daysInARow, 1, range.size());
    return new ActivityReports(kit, range).count(daysInARow);
  }

  /** A cohort for each day of a range, which holds at most 366 days and none after today. */
  public List<Cohort> retentionTable(LocalDate first, LocalDate last) {
    List<LocalDate> range = Periods.days(first, days.requireBegun(last));
    Require.between("The number of days in the table", range.size(), 1, MAX_COHORTS);
    return new ActivityReports(kit, range).cohorts();
  }

  /** Checks that this client may write to a day, and gives the step's leading arguments. */
  private List<Object> leadFor(LocalDate day) {
    long timeToLive = days.millisToLive(days.requireBegun(day));
    List<Object> lead = List.of(Roster.numberOf(day), timeToLive, Roster.CAPACITY);
    guard.require();
    return lead;
  }

  private static Call marking(
      Step step, Roster roster, LocalDate day, List<Object> lead, List<String> ids) {
    List<Object> args = new ArrayList<>(lead);
    ids.forEach(id -> args.add(Escapes.escape(id)));
    return step.on(roster.dictionary(), roster.firstDays(), roster.bitmap(day)).withAll(args);
  }

  private long sumOf(List<Call> calls) {
    return kit.runAll(calls).stream().mapToLong(Reply::asLong).sum();
  }

  private Roster rosterOf(String id) {
    return new Roster(kit.keys().shardOf(id));
  }
}
