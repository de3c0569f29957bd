package dev.cinnabar.engine.command.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InfoTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  @InBothProtocols
  void hasTheSectionsOfRedisInItsOrder(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      for (String line :
          List.of(
              "INFO",
              "INFO all",
              "INFO everything",
              "INFO CPU server cpu",
              "INFO default latencystats",
              "INFO what")) {
        twins.sameAfter(
            reply -> Resp.scalar(reply.type(), reply.text().replaceAll("(?m)^\\w.*\r\n", "")),
            Wire.words(line));
      }
    }
  }

  @Test
  void saysWhoItIsByTheEnginesClock() {
    engine.advance(86_400_250);
    assertThat(engine.run("INFO"))
        .contains(
            "redis_version:7.4.0\r", "cinnabar_version:", "role:master\r", "cluster_enabled:0\r")
        .contains("uptime_in_seconds:86400\r", "uptime_in_days:1\r")
        .contains("process_id:" + ProcessHandle.current().pid() + "\r")
        .containsPattern("run_id:[0-9a-f]{40}\r");
    assertThat(engine.run("TIME")).isEqualTo("[\"1800086400\", \"250000\"]");
  }

  @Test
  void countsCommandsErrorsAndKeysUntilReset() {
    Stream.of(
            "SET a x PX 5",
            "SET b x PX 1010",
            "SET c x PX 3010",
            "GET a",
            "GET none",
            "GET",
            "LPUSH b 1")
        .forEach(engine::run);
    engine.advance(10);
    assertThat(engine.run("INFO all"))
        .contains("keyspace_hits:1\r", "keyspace_misses:1\r", "expired_keys:1\r")
        .contains("total_commands_processed:6\r", "total_error_replies:2\r")
        .contains("errorstat_ERR:count=1\r", "errorstat_WRONGTYPE:count=1\r")
        .contains("db0:keys=2,expires=2,avg_ttl=2000,subexpiry=0\r")
        .containsPattern(
            "cmdstat_get:calls=2,usec=\\d+,usec_per_call=\\d+\\.\\d\\d,rejected_calls=1,failed_calls=0\r")
        .containsPattern("latency_percentiles_usec_set:p50=[\\d.]+,p99=[\\d.]+,p99\\.9=[\\d.]+\r");
    engine.run("CONFIG RESETSTAT");
    assertThat(engine.run("INFO all"))
        .contains("keyspace_hits:0\r", "expired_keys:0\r", "total_error_replies:0\r")
        .doesNotContain("cmdstat_get", "errorstat_");
  }

  @Test
  void rateIsMeasuredBetweenTwoCalls() {
    IntStream.range(0, 100).forEach(i -> engine.run("PING"));
    engine.advance(2000);
    assertThat(engine.run("INFO stats")).contains("instantaneous_ops_per_sec:50\r");
  }

  @Test
  void histogramAddsUpToTheCalls() {
    IntStream.range(0, 50).forEach(i -> engine.run("PING"));
    Resp reply = engine.call("LATENCY", "HISTOGRAM", "ping", "get", "what");
    assertThat(reply.items()).hasSize(2);
    assertThat(reply.get(1).toString())
        .startsWith("[\"calls\", :50, \"histogram_usec\"")
        .endsWith(":50]]");
  }

  @Test
  void memoryUsageFollowsTheSizeOfAKey() {
    engine.run("SET small x");
    engine.call("SET", "large", new byte[3 << 14]);
    assertThat(engine.call("MEMORY", "USAGE", "small").asLong()).isBetween(20L, 64L);
    assertThat(engine.call("MEMORY", "USAGE", "large").asLong() - (3 << 14)).isBetween(0L, 200L);
    assertThat(engine.run("INFO memory")).contains("used_memory_human:49.");
    assertThat(engine.run("MEMORY STATS")).contains("\"keys.count\", :2");
    assertThat(engine.run("MEMORY DOCTOR")).contains("49.");
  }
}
