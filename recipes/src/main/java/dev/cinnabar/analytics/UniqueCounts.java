package dev.cinnabar.analytics;

import static dev.cinnabar.time.CalendarPeriod.DAY;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.structure.string.HyperLogLog;
import dev.cinnabar.engine.structure.string.Registers;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.time.Periods;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Estimates the distinct visitors of subjects, such as pages, over any days. The standard error is
 * 0.81%, and a subject's day takes at most 12 KB. For exact counts use {@link Activity}.
 *
 * <pre>{@code
 * var visitors = UniqueCounts.of(cinnabar, "visitors", zone);
 * visitors.add("/home", "ann");
 * long weekly = visitors.count("/home", monday, today);
 * }</pre>
 *
 * <p>The client unites the HyperLogLogs, so a union may span slots and writes nothing. Its estimate
 * is that of {@code PFCOUNT}. Ranges include both ends, and a day past the retention is empty. A
 * writer whose zone is not that of the first is refused.
 */
public final class UniqueCounts {
  private static final Step ADD = Step.writeScript(UniqueCounts.class, "unique/add.lua");
  private static final Step GET = Step.readCommand("GET");

  /** Each addition to a sparse HyperLogLog walks up to 3,000 bytes. */
  private static final int VISITORS_PER_STEP = 256;

  private static final int KEYS_PER_TRIP = 128;

  private final Kit kit;
  private final Periods days;
  private final WriteGuard guard;

  private UniqueCounts(Kit kit, Periods days, WriteGuard guard) {
    this.kit = kit;
    this.days = days;
    this.guard = guard;
  }

  /** Counts that keep 400 days. */
  public static UniqueCounts of(Cinnabar cinnabar, String name, ZoneId zone) {
    return builder(cinnabar, name, zone).build();
  }

  public static CalendarBuilder<UniqueCounts> builder(Cinnabar cinnabar, String name, ZoneId zone) {
    return new CalendarBuilder<>(
        cinnabar.kit("unique", name), zone, DAY, Duration.ofDays(400), UniqueCounts::new);
  }

  /** Counts a visitor today. */
  public void add(String subject, String visitor) {
    add(subject, visitor, days.today());
  }

  /** A day after today or past the retention is an illegal argument. */
  public void add(String subject, String visitor, LocalDate day) {
    addAll(subject, List.of(visitor), day);
  }

  /** Counts any number of visitors. If the store fails it, it is safe to repeat. */
  public void addAll(String subject, Collection<String> visitors, LocalDate day) {
    long timeToLive = days.millisToLive(days.requireBegun(day));
    guard.require();
    for (List<String> portion : Portions.ofIds(visitors, VISITORS_PER_STEP)) {
      List<Object> args = new ArrayList<>(List.of(timeToLive));
      args.addAll(portion);
      kit.run(ADD.on(keyOf(subject, day)).withAll(args));
    }
  }

  public long count(String subject, LocalDate day) {
    return count(subject, day, day);
  }

  public long count(String subject, LocalDate first, LocalDate last) {
    return countUnion(List.of(subject), first, last);
  }

  /** How many visited any of some subjects on any day of a range, each counted once. */
  public long countUnion(Collection<String> subjects, LocalDate first, LocalDate last) {
    List<LocalDate> range = Periods.days(first, last);
    Registers union = new Registers();
    List<Call> reads = new ArrayList<>();
    for (String subject : subjects) {
      for (LocalDate day : range) {
        reads.add(GET.on(keyOf(subject, day)));
        if (reads.size() == KEYS_PER_TRIP) {
          mergeInto(union, reads);
          reads.clear();
        }
      }
    }
    mergeInto(union, reads);
    return union.estimate();
  }

  private void mergeInto(Registers union, List<Call> reads) {
    List<Reply> replies = kit.runAll(reads);
    for (int i = 0; i < reads.size(); i++) {
      if (!replies.get(i).isNull()) {
        HyperLogLog stored = HyperLogLog.of(StringValue.of(replies.get(i).asBytes()));
        if (stored == null) {
          throw new IllegalStateException("The reply to " + reads.get(i) + " is no HyperLogLog");
        }
        stored.mergeInto(union);
      }
    }
  }

  private Key keyOf(String subject, LocalDate day) {
    return kit.keys().subject(subject).child(DAY.label(day));
  }
}
