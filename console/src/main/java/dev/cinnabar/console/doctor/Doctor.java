package dev.cinnabar.console.doctor;

import static java.util.Comparator.comparing;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.KeyScan;
import dev.cinnabar.check.Require;
import dev.cinnabar.console.doctor.Report.Finding;
import dev.cinnabar.console.inspect.Info;
import dev.cinnabar.console.inspect.KeyCount;
import dev.cinnabar.console.inspect.Refusals;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Examines one database of a store, and changes nothing. It reads a hundred keys at a time, rests
 * for as long as each such step took, and needs bounded memory however many keys there are.
 */
public final class Doctor {
  /** The sizes above which a key is big. */
  public record Limits(long stringBytes, long elements) {
    public static final Limits USUAL = new Limits(10 * 1024, 10_000);

    public Limits {
      Require.between("The size of a big string", stringBytes, 1, Integer.MAX_VALUE);
      Require.between("The size of a big collection", elements, 1, Integer.MAX_VALUE);
    }
  }

  private static final int STEP = 100;
  private static final long BETWEEN_REPORTS = MILLISECONDS.toNanos(400);
  private static final long SHORTEST_REST = MILLISECONDS.toNanos(2);

  private final Cinnabar store;
  private final Census census;
  private final Notes notes = new Notes();
  private final long keysExpected;

  private Doctor(Cinnabar store, Limits limits) {
    this.store = store;
    census = new Census(store, limits);
    keysExpected = KeyCount.of(store);
  }

  /** Passes on what it knows so far a few times a second, and gives the whole report. */
  public static Report examine(Cinnabar store, Limits limits, Consumer<Report> onProgress)
      throws InterruptedException {
    Doctor doctor = new Doctor(store, limits);
    Servers.check(store, doctor.notes);
    SlowCommands.check(store, doctor.notes);
    return doctor.examineKeys(onProgress);
  }

  /** As {@link #examine}, for data that was only loaded for this, and so has no settings. */
  public static Report examineKeys(Cinnabar store, Limits limits, Consumer<Report> onProgress)
      throws InterruptedException {
    Doctor doctor = new Doctor(store, limits);
    doctor.notes.notChecked.add("Memory, settings and slow commands: only a server has them");
    return doctor.examineKeys(onProgress);
  }

  private Report examineKeys(Consumer<Report> onProgress) throws InterruptedException {
    noteOtherDatabases();
    onProgress.accept(report(false));
    scan(onProgress);
    return report(true);
  }

  /** Only a Cluster has several primaries, and it has one database. */
  private void noteOtherDatabases() {
    Set<String> databases =
        Refusals.unlessRefused(
                () -> Info.of(store.primaries().get(0)).databases().keySet(), reason -> {})
            .orElse(Set.of());
    if (databases.size() > (keysExpected == 0 ? 0 : 1)) {
      notes.notChecked.add(
          "Other databases: one is examined at a time, and these hold keys: "
              + String.join(", ", databases));
    }
  }

  private void scan(Consumer<Report> onProgress) throws InterruptedException {
    long restedAt = System.nanoTime();
    long reportedAt = restedAt;
    Optional<Cursor> next = Optional.of(Cursor.first(STEP));
    while (next.isPresent()) {
      next = step(next.get());
      long now = System.nanoTime();
      if (now - reportedAt > BETWEEN_REPORTS) {
        onProgress.accept(report(false));
        reportedAt = now;
      }
      // A sleep lasts a millisecond at least, so very short steps share one.
      if (now - restedAt > SHORTEST_REST) {
        NANOSECONDS.sleep(now - restedAt);
        restedAt = System.nanoTime();
      }
    }
  }

  private Optional<Cursor> step(Cursor cursor) {
    Optional<Page<byte[]>> page = notes.ask("Keys", () -> KeyScan.of(store).keys(cursor));
    page.ifPresentOrElse(found -> census.add(found.items()), census::abandon);
    return page.flatMap(Page::next);
  }

  private Report report(boolean complete) {
    Notes all = notes.copy();
    census.conclude(all);
    return new Report(
        complete,
        census.keysScanned(),
        keysExpected,
        all.findings.stream().sorted(comparing(Finding::severity)).toList(),
        census.biggest(),
        census.byType(),
        census.byPrefix(),
        all.measures,
        List.copyOf(all.notChecked));
  }
}
