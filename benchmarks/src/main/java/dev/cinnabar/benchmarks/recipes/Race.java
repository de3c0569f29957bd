package dev.cinnabar.benchmarks.recipes;

import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Table;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Times the two sides of each row of a table.
 *
 * <p>The rows share most of their code, which the JVM compiles again whenever a row takes a new
 * path through it. So the warm-up goes round all rows in short turns, until a lap needs next to no
 * compiling. Each round is such a lap too, so that a disturbance spoils one round of a row, which
 * the median leaves out, and not all of them.
 */
public final class Race {
  private static final Duration WARMING_TURN = Duration.ofMillis(50);

  /** The compilers may be busy for this share of the lap that ends the warm-up. */
  private static final double SETTLED = 0.03;

  /** A row whose sides are set up. */
  public record Pair(Job<?> job, Predicate<String> subject, Predicate<String> peer) {}

  /** The table, and the share of its rounds' time in which the JVM was compiling. */
  public record Result(Table table, double compiling) {}

  private final List<Pair> pairs;
  private final int threads;

  public Race(List<Pair> pairs, int threads) {
    this.pairs = pairs;
    this.threads = threads;
  }

  public void warmUp(Duration mostForEachRow) throws InterruptedException {
    long deadline = System.nanoTime() + mostForEachRow.multipliedBy(pairs.size()).toNanos();
    while (System.nanoTime() - deadline < 0) {
      Compiling compiling = new Compiling();
      for (Pair pair : pairs) {
        time(pair, pair.subject(), WARMING_TURN);
        time(pair, pair.peer(), WARMING_TURN);
      }
      if (compiling.share() < SETTLED) {
        return;
      }
    }
  }

  /** The sides share each round's time, and take turns to go first. */
  public Result run(List<String> sides, int rounds, Duration round) throws InterruptedException {
    List<List<List<Double>>> rates = new ArrayList<>();
    pairs.forEach(pair -> rates.add(List.of(new ArrayList<>(), new ArrayList<>())));
    Compiling compiling = new Compiling();
    for (int lap = 0; lap < rounds; lap++) {
      for (int row = 0; row < pairs.size(); row++) {
        Pair pair = pairs.get(row);
        for (int side : List.of(lap % 2, 1 - lap % 2)) {
          Predicate<String> call = side == 0 ? pair.subject() : pair.peer();
          rates.get(row).get(side).add(time(pair, call, round.dividedBy(2)));
        }
      }
    }
    Table table = new Table(sides, List.of("k calls/s"));
    for (int row = 0; row < pairs.size(); row++) {
      Job<?> job = pairs.get(row).job();
      table.add(job.name(), job.data(), Comparison.ofRate(rates.get(row), Double::doubleValue));
    }
    table.addMean();
    return new Result(table, compiling.share());
  }

  private double time(Pair pair, Predicate<String> call, Duration time)
      throws InterruptedException {
    try {
      return Callers.time(id -> check(call.test(id), id), threads, time);
    } catch (IllegalStateException e) {
      String side = call.equals(pair.subject()) ? "first" : "second";
      throw new IllegalStateException(pair.job().name() + ", on the " + side + " side", e);
    }
  }

  private static void check(boolean right, String id) {
    if (!right) {
      throw new IllegalStateException("The answer for the id " + id + " is wrong");
    }
  }

  /** How busy the JVM's compilers have been since this was made. */
  private static final class Compiling {
    private final long startMillis = millis();
    private final long startNanos = System.nanoTime();

    private static long millis() {
      return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }

    double share() {
      return (millis() - startMillis) * 1e6 / (System.nanoTime() - startNanos);
    }
  }
}
