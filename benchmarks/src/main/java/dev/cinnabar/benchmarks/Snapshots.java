package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.load.PacedLoad;
import dev.cinnabar.benchmarks.load.Requests;
import dev.cinnabar.benchmarks.process.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;

/** Background saves, each under writes that arrive at a fixed rate. */
record Snapshots(Requests writes, int perSecond) {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration LIMIT = Duration.ofMinutes(10);

  /** What one save cost. */
  record Cost(Duration time, Histogram latencies, long peakBytes) {
    double latencyMillis(double percentile) {
      return latencies.getValueAtPercentile(percentile) / 1e6;
    }
  }

  /** Saves twice, because reading a process's memory locks its page tables and would stall it. */
  Cost measure(Server server) throws IOException, InterruptedException {
    Cost timed = save(server, () -> 0);
    Cost weighed = save(server, server.usage()::memory);
    return new Cost(timed.time(), timed.latencies(), weighed.peakBytes());
  }

  Cost save(Server server, LongSupplier memory) throws IOException, InterruptedException {
    try (PacedLoad load = new PacedLoad(server.port(), writes, perSecond)) {
      long start = System.nanoTime();
      server.call("BGSAVE");
      long peak = memory.getAsLong();
      while (isSaving(server)) {
        if (System.nanoTime() - start > LIMIT.toNanos()) {
          throw new IllegalStateException("BGSAVE has run for " + LIMIT.toMinutes() + " minutes");
        }
        Thread.sleep(POLL.toMillis());
        peak = Math.max(peak, memory.getAsLong());
      }
      return new Cost(Duration.ofNanos(System.nanoTime() - start), load.finish(), peak);
    }
  }

  private static boolean isSaving(Server server) {
    Map<String, String> info = server.info("persistence");
    if ("1".equals(info.get("rdb_bgsave_in_progress"))) {
      return true;
    }
    String status = info.get("rdb_last_bgsave_status");
    if (!"ok".equals(status)) {
      throw new IllegalStateException("BGSAVE ended with rdb_last_bgsave_status " + status);
    }
    return false;
  }
}
