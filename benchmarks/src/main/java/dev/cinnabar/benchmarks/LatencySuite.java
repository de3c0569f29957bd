package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.load.LoadGenerator;
import dev.cinnabar.benchmarks.load.LoadGenerator.Traffic;
import dev.cinnabar.benchmarks.load.PacedLoad;
import dev.cinnabar.benchmarks.load.Requests;
import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/**
 * The slowest writes at half of the best peer's top rate, while the keyspace grows by a fifth, is
 * saved, and loses that fifth in one millisecond.
 */
final class LatencySuite implements Suite {
  private static final int KEYS = 10_000_000;
  private static final Traffic FLAT_OUT = new Traffic(50, 16);
  private static final Duration POLL = Duration.ofMillis(20);

  /** Allows for sending the deadlines, with room to spare. */
  private static final int DEADLINES_PER_MILLI = 250;

  private record Round(Histogram growth, Histogram snapshot, Histogram expiry) {}

  private final Options options;
  private final int lasting;
  private final Data passing;

  LatencySuite(Options options) {
    this.options = options;
    passing = Data.of(options.scaled(KEYS / 5), "strings");
    lasting = 4 * passing.items();
  }

  @Override
  public List<String> rowNames() {
    return List.of("Latency");
  }

  @Override
  public void run(Run run) throws IOException, InterruptedException {
    Workload writes = new Workload(Row.loading(Data.strings(lasting)), options.valueSize);
    Requests additions = render("SET new:{n} {value}");
    try (Lineup servers = run.start(Server.MEMORY_ONLY)) {
      servers.prepare(writes::reset);
      int rate = halfOfThePeersTopRate(servers, writes.requests());
      List<List<Round>> rounds =
          servers.interleave(
              options.rounds,
              server ->
                  new Round(
                      grow(server, additions, rate),
                      new Snapshots(writes.requests(), rate).save(server, () -> 0).latencies(),
                      expire(server, writes.requests(), rate)));
      Table table = new Table(run.names(), List.of("p99.9, ms", "slowest, ms"));
      add(table, "Growth", rounds, Round::growth);
      add(table, "Snapshot", rounds, Round::snapshot);
      add(table, "Mass expiry", rounds, Round::expiry);
      run.print(String.format(Locale.ROOT, "Latency at %,d writes a second", rate), table);
    }
  }

  private Requests render(String request) {
    return new Workload(Row.laps(request, passing, request), options.valueSize).requests();
  }

  private int halfOfThePeersTopRate(Lineup servers, Requests writes) throws InterruptedException {
    Duration time = options.roundTime();
    List<List<Long>> answered =
        servers.interleave(
            1,
            server -> {
              try (LoadGenerator load = new LoadGenerator(server.port(), writes, FLAT_OUT)) {
                return load.runFor(time);
              }
            });
    long most = answered.stream().skip(1).mapToLong(counts -> counts.get(0)).max().orElseThrow();
    return (int) (most * 1000 / time.toMillis() / 2);
  }

  private Histogram grow(Server server, Requests additions, int rate)
      throws IOException, InterruptedException {
    return under(server, additions, rate, lasting + passing.items());
  }

  private Histogram expire(Server server, Requests writes, int rate)
      throws IOException, InterruptedException {
    // Rendering and sending both take their time before the deadline.
    long deadline = System.currentTimeMillis() + 200 + 2L * passing.items() / DEADLINES_PER_MILLI;
    LoadGenerator.sendAll(server.port(), render("PEXPIREAT new:{n} " + deadline));
    long left = deadline - System.currentTimeMillis();
    if (left < 0) {
      throw new IllegalStateException("The keys expired while their deadlines were being set");
    }
    Thread.sleep(Math.max(0, left - POLL.toMillis()));
    return under(server, writes, rate, lasting);
  }

  /** Keeps requests coming until the server has a number of keys. */
  private static Histogram under(Server server, Requests requests, int rate, long keys)
      throws IOException, InterruptedException {
    try (PacedLoad load = new PacedLoad(server.port(), requests, rate)) {
      do {
        Thread.sleep(POLL.toMillis());
      } while (server.call("DBSIZE").asLong() != keys);
      return load.finish();
    }
  }

  private void add(
      Table table, String name, List<List<Round>> rounds, Function<Round, Histogram> phase) {
    table.add(
        name,
        Data.strings(lasting + passing.items()).shape(),
        Comparison.ofCost(rounds, round -> phase.apply(round).getValueAtPercentile(99.9) / 1e6),
        Comparison.ofCost(rounds, round -> phase.apply(round).getMaxValue() / 1e6));
  }
}
