package dev.cinnabar.benchmarks;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.benchmarks.report.Markdown;
import dev.cinnabar.benchmarks.scale.Scale;
import dev.cinnabar.benchmarks.scale.Scale.Timed;
import dev.cinnabar.testing.ServerProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What one caller waits for each call of a recipe with much data, and with a tenth of it: in the
 * process and on Redis, where round trips are counted and the slow log gives the longest step.
 */
final class ScaleSuite implements Suite {
  private static final List<String> HEADING =
      List.of(
          "Call",
          "Data",
          "mem: at a tenth, µs",
          "mem:, µs",
          "Redis at a tenth, µs",
          "Redis, µs",
          "Round trips",
          "Longest step, ms");

  private record Figures(String call, double micros, double roundTrips, double longestMillis) {}

  @Override
  public List<String> rowNames() {
    return Scale.all().stream().map(Scale::name).toList();
  }

  @Override
  public void run(Run run) {
    Markdown table = new Markdown(HEADING);
    for (Scale scale : Scale.all()) {
      if (run.options().selects(scale.name())) {
        run.progress().println(scale.name());
        addRows(table, scale, run.options());
      }
    }
    run.print("Recipes with much data: one thread", table.toString());
  }

  private static void addRows(Markdown table, Scale scale, Options options) {
    int size = options.scaled(scale.size());
    int tenth = options.scaled(scale.size() / 10);
    List<List<Figures>> columns =
        List.of(
            measure("mem:", scale, tenth, options),
            measure("mem:", scale, size, options),
            measureOnRedis(scale, tenth, options),
            measureOnRedis(scale, size, options));
    for (int row = 0; row < columns.get(0).size(); row++) {
      Figures onRedis = columns.get(3).get(row);
      List<String> cells = new ArrayList<>();
      cells.add(scale.name() + ": " + onRedis.call());
      cells.add(String.format(Locale.ROOT, "%,d %s", size, scale.unit()));
      for (List<Figures> column : columns) {
        cells.add(format(column.get(row).micros()));
      }
      cells.add(format(onRedis.roundTrips()));
      cells.add(onRedis.longestMillis() < 1 ? "< 1" : format(onRedis.longestMillis()));
      table.add(cells);
    }
  }

  private static List<Figures> measureOnRedis(Scale scale, int size, Options options) {
    try (ServerProcess redis = ServerProcess.redis()) {
      return measure("redis://127.0.0.1:" + redis.port(), scale, size, options);
    }
  }

  private static List<Figures> measure(String uri, Scale scale, int size, Options options) {
    try (Cinnabar cinnabar = Cinnabar.open(uri)) {
      List<Timed> calls = scale.filling().fill(cinnabar, size);
      cinnabar.call("CONFIG", "SET", "slowlog-log-slower-than", 1000, "slowlog-max-len", 10_000);
      return calls.stream().map(timed -> time(cinnabar, timed, options)).toList();
    }
  }

  private static Figures time(Cinnabar cinnabar, Timed timed, Options options) {
    cinnabar.call("SLOWLOG", "RESET");
    int warm = repeat(timed, 0, options.warmupTime().dividedBy(8));
    long reads = socketReads(cinnabar);
    long began = System.nanoTime();
    int calls = repeat(timed, warm, options.roundTime().dividedBy(3));
    double micros = (System.nanoTime() - began) / 1e3 / calls;
    double roundTrips = (socketReads(cinnabar) - reads - 1.0) / calls;
    long longest =
        cinnabar.call("SLOWLOG", "GET", -1).asList().stream()
            .mapToLong(entry -> entry.get(2).asLong())
            .max()
            .orElse(0);
    return new Figures(timed.name(), micros, roundTrips, longest / 1e3);
  }

  /** Calls at least once, and gives the number of calls. */
  private static int repeat(Timed timed, int first, Duration time) {
    long end = System.nanoTime() + time.toNanos();
    int calls = 0;
    do {
      timed.call().accept(first + calls++);
    } while (System.nanoTime() < end);
    return calls;
  }

  private static long socketReads(Cinnabar cinnabar) {
    String field = "total_reads_processed:";
    return cinnabar
        .call("INFO", "stats")
        .asString()
        .lines()
        .filter(line -> line.startsWith(field))
        .mapToLong(line -> Long.parseLong(line.substring(field.length())))
        .sum();
  }

  private static String format(double figure) {
    return String.format(Locale.ROOT, figure < 100 ? "%.1f" : "%,.0f", figure);
  }
}
