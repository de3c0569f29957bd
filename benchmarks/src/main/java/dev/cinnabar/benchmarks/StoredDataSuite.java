package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.Snapshots.Cost;
import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What it costs to save a large keyspace while it is written to, and to load it again. */
final class StoredDataSuite implements Suite {
  private static final String SNAPSHOT = "BGSAVE";
  private static final String SORTED_SET = "Sorted set, BGSAVE";
  private static final String FROM_SNAPSHOT = "Restart from a snapshot";
  private static final String FROM_LOG = "Restart from a log";

  /** A rewrite would turn the log into a snapshot. */
  private static final List<String> PLAIN_LOG =
      Server.logged("everysec", "--auto-aof-rewrite-percentage", "0");

  private final Options options;
  private final Row writes;

  StoredDataSuite(Options options) {
    this.options = options;
    writes = Row.loading(Data.strings(options.storedKeys));
  }

  @Override
  public List<String> rowNames() {
    return List.of(SNAPSHOT, SORTED_SET, FROM_SNAPSHOT, FROM_LOG);
  }

  @Override
  public void run(Run run) throws IOException, InterruptedException {
    Table table = new Table(run.names(), List.of(""));
    Workload workload = new Workload(writes, options.valueSize);
    if (options.selects(SNAPSHOT) || options.selects(FROM_SNAPSHOT)) {
      try (Lineup servers = run.start(Server.MEMORY_ONLY)) {
        servers.prepare(workload::reset);
        if (options.selects(SNAPSHOT)) {
          snapshots(run, servers, SNAPSHOT, writes.data(), workload, table);
        }
        if (options.selects(FROM_SNAPSHOT)) {
          servers.prepare(server -> server.call("SAVE"));
          restarts(run, servers, FROM_SNAPSHOT, table);
        }
      }
    }
    if (options.selects(SORTED_SET)) {
      try (Lineup servers = run.start(Server.MEMORY_ONLY)) {
        Data board = Data.leaderboard(options.storedKeys * 3 / 5);
        Workload scores = new Workload(Row.loading(board), options.valueSize);
        servers.prepare(scores::reset);
        snapshots(run, servers, SORTED_SET, board, scores, table);
      }
    }
    if (options.selects(FROM_LOG)) {
      try (Lineup servers = run.start(PLAIN_LOG)) {
        servers.prepare(workload::reset);
        restarts(run, servers, FROM_LOG, table);
      }
    }
    run.print("Snapshots under " + options.rate + " writes a second, and restarts", table);
  }

  private void snapshots(
      Run run, Lineup servers, String name, Data data, Workload workload, Table table)
      throws InterruptedException {
    run.progress().println(name);
    Snapshots snapshots = new Snapshots(workload.requests(), options.rate);
    servers.prepare(server -> snapshots.save(server, () -> 0));
    List<List<Cost>> costs = servers.interleave(options.rounds, snapshots::measure);
    add(table, name + ", p99.9 of writes, ms", data, costs, cost -> cost.latencyMillis(99.9));
    add(table, name + ", slowest write, ms", data, costs, cost -> cost.latencyMillis(100));
    add(table, name + ", peak memory, MiB", data, costs, cost -> cost.peakBytes() / 1024.0 / 1024);
    add(table, name + ", s", data, costs, cost -> seconds(cost.time()));
  }

  private void restarts(Run run, Lineup servers, String name, Table table)
      throws InterruptedException {
    run.progress().println(name);
    List<List<Duration>> times = servers.interleave(options.rounds, this::restart);
    add(table, name + ", s", writes.data(), times, StoredDataSuite::seconds);
  }

  private Duration restart(Server server) throws InterruptedException {
    Duration time = server.restart();
    long keys = server.call("DBSIZE").asLong();
    if (keys != options.storedKeys) {
      throw new IllegalStateException(
          "It answers with %s of %s keys after a restart".formatted(keys, options.storedKeys));
    }
    // Work that follows loading must not slow the next server's start.
    server.usage().settledCpu();
    return time;
  }

  private static <T> void add(
      Table table, String name, Data data, List<List<T>> rounds, ToDoubleFunction<T> cost) {
    table.add(name, data.shape(), Comparison.ofCost(rounds, cost));
  }

  private static double seconds(Duration time) {
    return time.toNanos() / 1e9;
  }
}
