package dev.cinnabar.cli.migrate;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.console.inspect.Amounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Copies a source to a target, in up to three passes over the source's keys:
 *
 * <ol>
 *   <li>If the target has keys, it checks that none would have to be overwritten.
 *   <li>It copies. Each key appears in the target whole or not at all.
 *   <li>It reads both sides again, and compares them.
 * </ol>
 *
 * <p>Nothing is remembered of a key from one pass to the next. So memory is constant, and running
 * again after an interruption needs no record: a key that is equal on both sides is no conflict.
 * But no pass can notice a key that was deleted or changed behind it, so the source must also vouch
 * that nobody wrote to it.
 */
final class Migration {
  private static final Duration MOST_SKEW = Duration.ofMinutes(1);

  private final Source source;
  private final Store target;
  private final Plan plan;
  private final Progress progress;

  /** By the number of the source's database. */
  private final Map<Integer, Database> destinations = new TreeMap<>();

  Migration(Source source, Store target, Plan plan, Progress progress) {
    this.source = source;
    this.target = target;
    this.plan = plan;
    this.progress = progress;
  }

  /** Gives the lines of a summary, or throws. */
  List<String> run(boolean replace) {
    long start = System.nanoTime();
    requireApart();
    requireSameTime();
    plan.routes().forEach((from, to) -> destinations.put(from, target.database(to)));
    Libraries libraries = source.libraries();
    boolean wasEmpty = keysInTarget() == 0;
    if (!replace) {
      libraries.requireNoConflictIn(target);
      if (!wasEmpty) {
        requireNoConflict();
      }
    }
    libraries.copyTo(target, replace);
    long kept = copy(replace);
    long verified = verify(libraries);

    List<String> summary = new ArrayList<>();
    summary.add(
        String.format(
            Locale.ROOT,
            "Migrated %s%s to %s in %.1f s, and verified the copy.",
            Amounts.count(verified, "key"),
            describe(libraries.count()),
            target,
            (System.nanoTime() - start) / 1e9));
    if (kept > 0) {
      summary.add("There already, and equal: " + Amounts.count(kept, "key") + ".");
    }
    long others = wasEmpty ? 0 : keysInTarget() - verified;
    if (others > 0) {
      summary.add("Only in the target, and kept: " + Amounts.count(others, "key") + ".");
    }
    if (!plan.leftOut().isEmpty()) {
      summary.add("Left out, as not chosen: " + plan.leftOut() + ".");
    }
    summary.addAll(source.remarks());
    return summary;
  }

  private static String describe(int libraries) {
    return libraries == 0
        ? ""
        : " and " + libraries + (libraries == 1 ? " function library" : " function libraries");
  }

  private void requireApart() {
    Map<Integer, Integer> routes = plan.routes();
    if (source.sharesServerWith(target)
        && routes.entrySet().stream().allMatch(route -> route.getKey().equals(route.getValue()))) {
      throw new IllegalArgumentException("The source is the target: both are " + target);
    }
  }

  /** Deadlines stay as they are, so a clock that is ahead would make keys expire early. */
  private void requireSameTime() {
    Duration skew = Duration.ofMillis(target.now() - source.now()).abs();
    if (skew.compareTo(MOST_SKEW) > 0) {
      throw new MigrationException(
          "The clocks of the source and the target differ by %s s, which would change every TTL. Set them right"
              .formatted(skew.toSeconds()));
    }
  }

  private void requireNoConflict() {
    Comparison comparison = Comparison.beforeCopy(this::now);
    run("Checking", comparison);
    comparison
        .findings()
        .requireNone("The target is in the way", "Nothing was written: use --replace to overwrite");
  }

  /** Tells how many keys were there already. */
  private long copy(boolean replace) {
    Copy copy = new Copy(target, replace);
    run("Copying", copy);
    source.requireUnchanged(target);
    copy.unmovable().requireNone("Not copied", "The other keys were copied, but not verified");
    return copy.kept();
  }

  /** Tells how many keys there are. */
  private long verify(Libraries libraries) {
    Comparison comparison = Comparison.afterCopy(this::now);
    long keys = run("Verifying", comparison);
    libraries.verifyIn(target);
    source.requireUnchanged(target);
    requireTargetKeptAll();
    comparison
        .findings()
        .requireNone(
            "The copy is not right", "Stop the target's writers, and run again with --replace");
    return keys;
  }

  /** A key may have been lost after it was verified. */
  private void requireTargetKeptAll() {
    Statistics now = target.statistics();
    if (!now.hasSamePrimariesAs(target.atStart())) {
      throw new MigrationException(
          "The target restarted or failed over during the migration: run it again");
    }
    long evicted = now.evictions() - target.atStart().evictions();
    if (evicted > 0) {
      throw new MigrationException(
          "The target evicted %s during the migration: raise its maxmemory"
              .formatted(Amounts.count(evicted, "key")));
    }
  }

  private long run(String stage, Pass pass) {
    progress.begin(stage, plan.keys());
    try (Workers workers = new Workers()) {
      source.read(
          destinations.keySet(),
          (database, batch) -> workers.submit(() -> run(pass, database, batch)));
      workers.awaitAll();
    }
    return progress.end();
  }

  private void run(Pass pass, int database, Source.Batch batch) {
    batch.fetch(
        items -> {
          pass.take(database, items, requireNonNull(destinations.get(database)));
          progress.advance(items.size());
        });
  }

  private long keysInTarget() {
    Map<Integer, Long> sizes = target.statistics().sizes();
    return plan.routes().values().stream().mapToLong(to -> sizes.getOrDefault(to, 0L)).sum();
  }

  private long now() {
    return Math.max(source.now(), target.now());
  }
}
