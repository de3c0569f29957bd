package dev.cinnabar.analytics;

import dev.cinnabar.analytics.Slices.Slice;
import dev.cinnabar.kit.Kit;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** What an {@link Activity} works out from its bitmaps over a range of days. */
record ActivityReports(Kit kit, List<LocalDate> days) {
  /** How many users were active on at least {@code running} days in a row. */
  long count(int running) {
    AtomicLong users = new AtomicLong();
    Slices.of(kit, days).forEach(slice -> users.addAndGet(count(slice, running)));
    return users.get();
  }

  /** Two runs of one length that touch or overlap make one up to twice as long. */
  private int count(Slice slice, int running) {
    List<BitSet> runsFrom = IntStream.range(0, days.size()).mapToObj(slice::activeOn).toList();
    int length = 1;
    while (length < running) {
      int more = Math.min(length, running - length);
      length += more;
      for (int day = 0; day + length <= days.size(); day++) {
        runsFrom.get(day).and(runsFrom.get(day + more));
      }
    }
    BitSet users = new BitSet();
    runsFrom.subList(0, days.size() - running + 1).forEach(users::or);
    return users.cardinality();
  }

  List<Cohort> cohorts() {
    long[] sizes = new long[days.size()];
    long[][] active = new long[days.size()][days.size()];
    Slices.withFirstDays(kit, days).forEach(slice -> tally(slice, sizes, active));
    return IntStream.range(0, days.size())
        .mapToObj(
            row ->
                new Cohort(
                    days.get(row),
                    sizes[row],
                    Arrays.stream(active[row], row, days.size()).boxed().toList()))
        .toList();
  }

  private void tally(Slice slice, long[] sizes, long[][] active) {
    int start = (int) days.get(0).toEpochDay();
    int[] rows = slice.firstDays(start - 1);
    BitSet inTable = new BitSet();
    for (int user = 0; user < rows.length; user++) {
      rows[user] -= start;
      if (rows[user] >= 0 && rows[user] < sizes.length) {
        inTable.set(user);
        sizes[rows[user]]++;
      }
    }
    for (int day = 0; day < sizes.length; day++) {
      BitSet users = slice.activeOn(day);
      users.and(inTable);
      for (int user = users.nextSetBit(0); user >= 0; user = users.nextSetBit(user + 1)) {
        active[rows[user]][day]++;
      }
    }
  }
}
