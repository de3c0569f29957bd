package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.load.LoadGenerator;
import dev.cinnabar.benchmarks.load.LoadGenerator.Traffic;
import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.benchmarks.process.Usage;
import dev.cinnabar.testing.Resp;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Times one row on every server. */
final class Throughput {
  /** Keeps the error from the CPU clock's tick under 5%, however short the round. */
  private static final Duration LEAST_CPU = Usage.TICK.multipliedBy(20);

  private static final Duration LONGEST_EXTENSION = Duration.ofMinutes(1);

  /** What a server did in one round. */
  record Round(long operations, Duration wall, Duration cpu) {
    static final Round NONE = new Round(0, Duration.ZERO, Duration.ZERO);

    Round plus(Round more) {
      return new Round(operations + more.operations, wall.plus(more.wall), cpu.plus(more.cpu));
    }

    double thousandsPerSecond() {
      return operations * 1e6 / wall.toNanos();
    }

    double thousandsPerCpuSecond() {
      return operations * 1e6 / cpu.toNanos();
    }
  }

  private final Row row;
  private final Options options;
  private final Workload workload;
  private final Map<Server, LoadGenerator> generators = new ConcurrentHashMap<>();

  Throughput(Row row, Options options) {
    this.row = row;
    this.options = options;
    workload = new Workload(row, options.valueSize, options.skewed);
  }

  /** Gives each server's rounds. */
  List<List<Round>> measure(Lineup servers, Traffic traffic)
      throws IOException, InterruptedException {
    servers.prepare(workload::reset);
    requireLikeReplies(servers);
    try {
      servers.prepare(
          server ->
              generators.put(
                  server, new LoadGenerator(server.port(), workload.requests(), traffic)));
      servers.prepare(server -> runFor(server, options.warmupTime()));
      return servers.interleave(options.rounds, this::round);
    } finally {
      for (LoadGenerator generator : generators.values()) {
        generator.close();
      }
    }
  }

  /** A server that answers with nothing must not pass for a fast one. */
  private void requireLikeReplies(Lineup servers) throws InterruptedException {
    List<Resp> replies =
        servers.interleave(1, workload::probe).stream().flatMap(List::stream).toList();
    if (replies.stream().map(Throughput::outline).distinct().count() > 1) {
      throw new IllegalStateException(
          "The servers disagree on the reply to " + row.name() + ": " + replies);
    }
  }

  /** Leaves out what may differ: the order of a set, a stream's ids, the digits of a double. */
  private static String outline(Resp reply) {
    return reply.type() + (reply.type() == ':' ? reply.text() : " " + reply.items().size());
  }

  private Round round(Server server) throws IOException, InterruptedException {
    Round round = runFor(server, options.roundTime());
    while (round.cpu().compareTo(LEAST_CPU) < 0) {
      if (round.wall().compareTo(options.roundTime().plus(LONGEST_EXTENSION)) > 0) {
        throw new IllegalStateException(
            "It uses almost no CPU. The command must start the server as itself or as its child");
      }
      round = round.plus(runFor(server, options.roundTime()));
    }
    return round;
  }

  private Round runFor(Server server, Duration time) throws IOException, InterruptedException {
    Round round = Round.NONE;
    while (round.wall().compareTo(time) < 0) {
      round = round.plus(stretch(server, time));
    }
    return round;
  }

  /** Laps are always whole, so that a faster server does the same mix of work as a slower one. */
  private Round stretch(Server server, Duration time) throws IOException, InterruptedException {
    LoadGenerator generator = Objects.requireNonNull(generators.get(server));
    if (row.inLaps()) {
      workload.reset(server);
    }
    Duration cpuBefore = server.usage().settledCpu();
    long start = System.nanoTime();
    long operations = row.inLaps() ? generator.runLap() : generator.runFor(time);
    Duration wall = Duration.ofNanos(System.nanoTime() - start);
    return new Round(operations, wall, server.usage().settledCpu().minus(cpuBefore));
  }
}
