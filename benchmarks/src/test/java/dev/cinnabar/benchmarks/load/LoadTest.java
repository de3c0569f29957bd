package dev.cinnabar.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.benchmarks.load.LoadGenerator.Traffic;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.SplittableRandom;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoadTest {
  @AutoClose private final ServerProcess redis = ServerProcess.redis();
  @AutoClose private final Wire wire = redis.connect();

  private static Requests render(String template, int items, int valueSize) {
    SplittableRandom random = new SplittableRandom(1);
    return Requests.render(new Template(template, valueSize, random), items, 1, random);
  }

  @Test
  void lapSendsEachItemOnce() throws IOException {
    Requests requests = render("HINCRBY h:{n/10} f:{n%10} 1", 1000, 1);
    try (LoadGenerator load = new LoadGenerator(redis.port(), requests, new Traffic(7, 16))) {
      assertThat(load.runLap()).isEqualTo(1000);
      assertThat(load.runLap()).isEqualTo(1000);
    }
    assertThat(wire.run("DBSIZE")).isEqualTo(":100");
    for (int i = 0; i < 100; i++) {
      assertThat(wire.call("HVALS", "h:" + i).texts()).hasSize(10).containsOnly("2");
    }
  }

  @Test
  void timedRunCountsWhatTheServerRan() throws IOException {
    Requests requests = render("INCR total", 50, 1);
    try (LoadGenerator load = new LoadGenerator(redis.port(), requests, new Traffic(3, 16))) {
      long counted = load.runLap() + load.runFor(Duration.ofMillis(50));
      assertThat(wire.call("GET", "total").asLong()).isEqualTo(counted);
    }
  }

  @Test
  void batchLargerThanTheSocketBufferArrivesWhole() throws IOException {
    LoadGenerator.sendAll(redis.port(), render("APPEND all {value}", 16, 1_000_000));
    assertThat(wire.run("STRLEN all")).isEqualTo(":16000000");
  }

  @Test
  void errorReplyFailsEitherKindOfLoad() throws IOException {
    Requests requests = render("INCRBY total {value}", 10, 1);
    assertThatThrownBy(() -> LoadGenerator.sendAll(redis.port(), requests))
        .hasMessageContaining("not an integer");
    try (PacedLoad load = new PacedLoad(redis.port(), requests, 1000)) {
      assertThatThrownBy(load::finish).hasMessageContaining("not an integer");
    }
  }

  @Test
  void stallCountsAgainstEveryRequestThatFellDueInIt() throws Exception {
    // Each request holds the connection for ten times the interval between requests.
    Requests requests = render("BLPOP nothing 0.02", 10, 1);
    wire.run("CONFIG SET hz 500");
    try (PacedLoad load = new PacedLoad(redis.port(), requests, 500)) {
      await()
          .pollInterval(Duration.ofMillis(10))
          .until(() -> wire.call("INFO", "commandstats").text().contains("blpop"));
      Histogram nanos = load.finish();
      assertThat(nanos.getTotalCount()).isGreaterThan(1);
      assertThat(nanos.getMaxValue()).isGreaterThan(nanos.getTotalCount() * 15_000_000);
    }
  }

  @Test
  void requestsTooLargeToHoldAreRefused() {
    assertThatThrownBy(() -> render("SET k {value}", 1_000_000, 10_000))
        .hasMessageContaining("use fewer keys or a smaller value");
  }
}
