package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.load.Template;
import dev.cinnabar.benchmarks.report.Markdown;
import dev.cinnabar.benchmarks.report.Samples;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Commands a second through a {@link Session}, from one thread, on an engine in memory. */
final class SessionSuite implements Suite {
  private static final int KEYS = 10_000;
  private static final List<Row> ROWS =
      Rows.commands(KEYS).stream().filter(row -> !row.inLaps()).toList();

  @Override
  public List<String> rowNames() {
    return ROWS.stream().map(Row::name).toList();
  }

  @Override
  public void run(Run run) {
    Markdown table = new Markdown(List.of("Row", "Data", "k calls/s"));
    Options options = run.options();
    for (Row row : ROWS) {
      if (options.selects(row.name())) {
        table.add(List.of(row.name(), row.data().shape(), measure(row, options).toString()));
      }
    }
    run.print("Commands in the process: one thread", table.toString());
  }

  private static Samples measure(Row row, Options options) {
    SplittableRandom random = new SplittableRandom(1);
    int items = row.data().items();
    try (Engine engine = Engine.builder().start();
        Session session = engine.session()) {
      for (String loader : row.data().loaders()) {
        Template template = new Template(loader, options.valueSize, random);
        IntStream.range(0, items).mapToObj(template::fill).forEach(session::call);
      }
      Template template = new Template(row.request(), options.valueSize, random);
      List<Object[]> commands = random.ints(items, 0, items).mapToObj(template::fill).toList();
      thousandsPerSecond(session, commands, options.warmupTime().dividedBy(2));
      List<Double> rates = new ArrayList<>();
      for (int round = 0; round < options.rounds; round++) {
        rates.add(thousandsPerSecond(session, commands, options.roundTime().dividedBy(3)));
      }
      return new Samples(rates);
    }
  }

  private static double thousandsPerSecond(
      Session session, List<Object[]> commands, Duration time) {
    long start = System.nanoTime();
    long calls = 0;
    do {
      commands.forEach(session::call);
      calls += commands.size();
    } while (System.nanoTime() - start < time.toNanos());
    return calls * 1e6 / (System.nanoTime() - start);
  }
}
