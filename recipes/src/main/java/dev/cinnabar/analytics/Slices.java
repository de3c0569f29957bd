package dev.cinnabar.analytics;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Reads an {@link Activity}'s bitmaps over a range of days, some users at a time.
 *
 * <p>The client combines them. {@code BITOP} would send less, but it takes whole keys however large
 * they are, and makes each question a write: logged, replicated, and refused by a full server. This
 * way the server only copies short ranges, and the client holds a few megabytes whatever the number
 * of users.
 */
final class Slices {
  private static final Step STRLEN = Step.readCommand("STRLEN");
  private static final Step GETRANGE = Step.readCommand("GETRANGE");

  private static final int BYTES_PER_TRIP = 2 << 20;
  private static final int NARROWEST = 1 << 10;
  private static final int WIDEST = 32 << 10;

  /** A byte of a bitmap stands for eight users, and so do this many bytes of first days. */
  private static final int FIRST_DAYS_SCALE = Byte.SIZE * Roster.BYTES_PER_FIRST_DAY;

  /** Some users of one shard. */
  static final class Slice {
    private final List<Reply> replies;

    private Slice(List<Reply> replies) {
      this.replies = replies;
    }

    /** Who was active on a day of the range, counted from 0. The caller may change the set. */
    BitSet activeOn(int day) {
      return BitSet.valueOf(replies.get(day).asBytes());
    }

    /** Each user's first day since 1970, at the index that the user has in {@link #activeOn}. */
    int[] firstDays(int forNobody) {
      ByteBuffer stored = ByteBuffer.wrap(replies.get(replies.size() - 1).asBytes());
      int[] days = new int[ceilingOf(stored.limit(), FIRST_DAYS_SCALE) * Byte.SIZE];
      for (int user = 0; user < days.length; user++) {
        // Redis numbers a byte's bits from the top, and BitSet from the bottom.
        days[user ^ 7] = stored.hasRemaining() ? stored.getChar() : forNobody;
      }
      return days;
    }
  }

  /** A range of bytes in each bitmap of a shard. */
  private record Span(Roster roster, int from, int length) {
    Call read(Key key, int scale) {
      return GETRANGE.on(key).with(from * scale, (from + length) * scale - 1);
    }
  }

  private final Kit kit;
  private final List<LocalDate> days;
  private final boolean withFirstDays;

  private Slices(Kit kit, List<LocalDate> days, boolean withFirstDays) {
    this.kit = kit;
    this.days = days;
    this.withFirstDays = withFirstDays;
  }

  static Slices of(Kit kit, List<LocalDate> days) {
    return new Slices(kit, days, false);
  }

  static Slices withFirstDays(Kit kit, List<LocalDate> days) {
    return new Slices(kit, days, true);
  }

  /** Every user who was known when this began is in exactly one slice. */
  void forEach(Consumer<Slice> action) {
    int layers = days.size() + (withFirstDays ? FIRST_DAYS_SCALE : 0);
    List<Span> spans = spans(Math.max(NARROWEST, Math.min(WIDEST, BYTES_PER_TRIP / layers)));
    int widest = spans.stream().mapToInt(Span::length).max().orElse(1);
    int spansPerTrip = Math.max(1, BYTES_PER_TRIP / (layers * Math.max(widest, Long.SIZE)));
    for (List<Span> trip : Portions.of(spans, spansPerTrip)) {
      List<Call> reads = trip.stream().flatMap(span -> reads(span).stream()).toList();
      for (List<Reply> replies : Portions.of(kit.runAll(reads), reads.size() / trip.size())) {
        action.accept(new Slice(replies));
      }
    }
  }

  private List<Span> spans(int width) {
    List<Roster> rosters = kit.keys().shards().stream().map(Roster::new).toList();
    List<Reply> sizes = kit.runAll(rosters.stream().map(r -> STRLEN.on(r.firstDays())).toList());
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < rosters.size(); i++) {
      int bytes = ceilingOf(Math.toIntExact(sizes.get(i).asLong()), FIRST_DAYS_SCALE);
      for (int from = 0; from < bytes; from += width) {
        spans.add(new Span(rosters.get(i), from, Math.min(width, bytes - from)));
      }
    }
    return spans;
  }

  private List<Call> reads(Span span) {
    List<Call> reads = new ArrayList<>();
    days.forEach(day -> reads.add(span.read(span.roster.bitmap(day), 1)));
    if (withFirstDays) {
      reads.add(span.read(span.roster.firstDays(), FIRST_DAYS_SCALE));
    }
    return reads;
  }

  private static int ceilingOf(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
  }
}
