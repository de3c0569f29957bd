package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.growth.Probe;
import dev.cinnabar.benchmarks.growth.Scenario;
import dev.cinnabar.benchmarks.growth.Scenario.Stage;
import dev.cinnabar.benchmarks.growth.Specimen;
import dev.cinnabar.benchmarks.report.Markdown;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Whether any command's time grows faster with its data than Redis's manual says. Two engines, one
 * with ten times the other's data, take turns, so that both run equally compiled code. The best
 * round of each counts, since a collection or another process only ever adds time.
 */
final class GrowthSuite implements Suite {
  private static final List<String> HEADING =
      List.of("Command", "Data", "n", "Order", "At n/10, µs", "At n, µs", "Ratio", "Flag");
  private static final int FACTOR = 10;

  /** There are hundreds of rows, so their rounds are this much shorter than other suites'. */
  private static final int ROUND_DIVISOR = 250;

  /** A row that looks bad gets up to this many times the rounds before it is flagged. */
  private static final int PATIENCE = 4;

  private record Measured(Stage stage, Probe probe, int size, double smallNanos, double nanos) {
    boolean flagged() {
      return !probe.order().allows(nanos / smallNanos);
    }

    List<String> cells() {
      return List.of(
          probe.command(),
          stage.shape(),
          String.format(Locale.ROOT, "%,d", size),
          probe.order().toString(),
          String.format(Locale.ROOT, "%,.2f", smallNanos / 1e3),
          String.format(Locale.ROOT, "%,.2f", nanos / 1e3),
          String.format(Locale.ROOT, "%.1fx", nanos / smallNanos),
          flagged() ? "too steep" : "");
    }
  }

  private final List<Scenario> scenarios = Scenario.all();

  @Override
  public List<String> rowNames() {
    return scenarios.stream()
        .flatMap(scenario -> scenario.stages().stream())
        .flatMap(stage -> stage.probes().stream().map(stage::nameOf))
        .toList();
  }

  @Override
  public void run(Run run) {
    List<Measured> rows =
        scenarios.stream().flatMap(scenario -> measure(scenario, run).stream()).toList();
    Markdown table = new Markdown(HEADING);
    rows.forEach(row -> table.add(row.cells()));
    long flagged = rows.stream().filter(Measured::flagged).count();
    run.print(
        "Growth with ten times the data: in the process, the best round",
        "%s%n%s rows, %s flagged.%n".formatted(table, rows.size(), flagged));
  }

  private static List<Measured> measure(Scenario scenario, Run run) {
    Options options = run.options();
    int smallSize = Math.max(Specimen.LEAST_SIZE, options.keys / scenario.divisor() / FACTOR);
    List<Measured> rows = new ArrayList<>();
    try (Specimen small = new Specimen(smallSize, options.valueSize);
        Specimen large = new Specimen(FACTOR * smallSize, options.valueSize)) {
      for (Stage stage : stagesNeeded(scenario, options)) {
        run.progress().println(stage.shape());
        small.load(stage);
        large.load(stage);
        for (Probe probe : chosen(stage, options)) {
          rows.add(measure(stage, probe, small, large, options));
        }
      }
    }
    return rows;
  }

  private static Measured measure(
      Stage stage, Probe probe, Specimen small, Specimen large, Options options) {
    Duration time = options.roundTime().dividedBy(ROUND_DIVISOR);
    double smallNanos = Double.MAX_VALUE;
    double nanos = Double.MAX_VALUE;
    for (int round = 1; ; round++) {
      // The large one goes first, so that code that is still being compiled hides no growth.
      nanos = Math.min(nanos, large.nanosPerCall(probe, time));
      smallNanos = Math.min(smallNanos, small.nanosPerCall(probe, time));
      Measured best = new Measured(stage, probe, large.size(), smallNanos, nanos);
      if (round >= options.rounds * (best.flagged() ? PATIENCE : 1)) {
        return best;
      }
    }
  }

  /** Those up to the last that has a chosen row. */
  private static List<Stage> stagesNeeded(Scenario scenario, Options options) {
    int end = scenario.stages().size();
    while (end > 0 && chosen(scenario.stages().get(end - 1), options).isEmpty()) {
      end--;
    }
    return scenario.stages().subList(0, end);
  }

  private static List<Probe> chosen(Stage stage, Options options) {
    return stage.probes().stream().filter(probe -> options.selects(stage.nameOf(probe))).toList();
  }
}
