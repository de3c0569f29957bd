package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.load.LoadGenerator;
import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** What the same mixed data takes in each server: as live memory, and as the whole process. */
final class MemorySuite implements Suite {
  private static final int ENTRIES = 10_000_000;
  private static final double MIB = 1 << 20;

  /** Each writes an equal share of the entries. */
  private static final List<String> WRITES =
      List.of(
          "SET key:{n} {value} EX 86400",
          "HSET user:{n/10} field:{n%10} {value}",
          "SADD set member:{n}",
          "ZADD board {below:1000000} player:{n}");

  @Override
  public List<String> rowNames() {
    return List.of("Memory");
  }

  @Override
  public void run(Run run) throws IOException, InterruptedException {
    Options options = run.options();
    Data share = Data.of(options.scaled(ENTRIES / WRITES.size()), "entries");
    String shape = String.format(Locale.ROOT, "%,d mixed entries", share.items() * WRITES.size());
    try (Lineup servers = run.start(Server.MEMORY_ONLY)) {
      for (String write : WRITES) {
        Workload workload = new Workload(Row.laps(write, share, write), options.valueSize);
        servers.prepare(server -> LoadGenerator.sendAll(server.port(), workload.requests()));
      }
      Duration settling = options.warmupTime().multipliedBy(5);
      Thread.sleep(settling.toMillis());
      // The resident size comes first, as finding the live heap takes a full collection.
      List<List<Long>> resident = servers.interleave(1, server -> server.usage().memory());
      List<List<Long>> live = servers.interleave(1, Server::liveMemory);
      Table table = new Table(run.names(), List.of("MiB"));
      table.add("Live heap, or used_memory", shape, Comparison.ofCost(live, bytes -> bytes / MIB));
      table.add(
          "Resident after " + settling.toSeconds() + " s",
          shape,
          Comparison.ofCost(resident, bytes -> bytes / MIB));
      run.print("Memory", table);
    }
  }
}
