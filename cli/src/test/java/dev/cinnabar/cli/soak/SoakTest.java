package dev.cinnabar.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * The server holds no more after much mixed work than after a little. {@code -Dsoak.minutes=20}
 * runs that many rounds of a minute at a steady rate, in place of four short ones.
 */
class SoakTest {
  private record Sample(SoakedServer.Jvm jvm, long keys) {}

  private static final int MINUTES = Integer.getInteger("soak.minutes", 0);
  private static final int ROUNDS = Math.max(4, MINUTES);
  private static final int STEPS = MINUTES > 0 ? 6_000 : 600;
  private static final long STEP_NANOS = MINUTES > 0 ? 60_000_000_000L / STEPS : 0;
  private static final int CONNECTIONS = 1_000;
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final long MB = 1 << 20;

  private final List<Sample> samples = new ArrayList<>();

  @Test
  void heapDirectMemoryThreadsFilesAndKeysStayFlat() throws IOException {
    try (SoakedServer server =
            new SoakedServer(
                "--dir",
                ".",
                "--auto-aof-rewrite-min-size",
                "1mb",
                "--notify-keyspace-events",
                "KA");
        Wire admin = server.process.connect()) {
      soak(server, admin);
      assertNothingIsLeftOfTheClients(admin);
      Properties info = info(admin);
      for (String total :
          List.of(
              "total_connections_received",
              "total_commands_processed",
              "expired_keys",
              "aof_rewrites",
              "rdb_saves")) {
        System.out.println(total + " " + info.getProperty(total));
        assertThat(Long.parseLong(info.getProperty(total))).as(total).isPositive();
      }
      assertThat(server.process.output()).doesNotContain("Exception");
    }
    assertFlat("heap", sample -> sample.jvm().heap(), MB);
    // Netty's pool grows by a chunk of 4 MB when a burst does not fit.
    assertFlat("direct memory", sample -> sample.jvm().direct(), 5 * MB);
    assertFlat("threads", sample -> sample.jvm().threads(), 2);
    assertFlat("open files", sample -> sample.jvm().files(), 5);
    assertFlat("keys", Sample::keys, 40);
  }

  private void soak(SoakedServer server, Wire admin) throws IOException {
    int port = server.process.port();
    try (Application application = new Application(port);
        Visitors visitors = new Visitors(port, CONNECTIONS, Long.getLong("soak.seed", 1))) {
      long start = System.nanoTime();
      for (long step = 1; step <= (long) ROUNDS * STEPS; step++) {
        LockSupport.parkNanos(start + step * STEP_NANOS - System.nanoTime());
        visitors.step();
        if (step % 5 == 0) {
          application.step();
        }
        if (step % STEPS == STEPS / 3) {
          admin.run("BGSAVE SCHEDULE");
        } else if (step % STEPS == 2 * STEPS / 3) {
          admin.run("BGREWRITEAOF");
        } else if (step % STEPS == 0) {
          sample(server, admin);
        }
      }
    }
  }

  /** Lets brief keys expire first, so that no figure depends on how fast the machine is. */
  private void sample(SoakedServer server, Wire admin) throws IOException {
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              Properties info = info(admin);
              assertThat(info.getProperty("db1")).contains(",expires=0,");
              assertThat(admin.call("KEYS", "*" + Application.NEW_ID + "*").texts()).isEmpty();
              assertThat(info.getProperty("rdb_bgsave_in_progress")).isEqualTo("0");
              assertThat(info.getProperty("aof_rewrite_in_progress")).isEqualTo("0");
            });
    samples.add(new Sample(server.measure(), countKeys(admin)));
    System.out.println("Round " + samples.size() + ": " + samples.get(samples.size() - 1));
  }

  private static long countKeys(Wire admin) {
    return Pattern.compile(":keys=(\\d+)")
        .matcher(admin.call("INFO", "keyspace").text())
        .results()
        .mapToLong(keys -> Long.parseLong(keys.group(1)))
        .sum();
  }

  private static void assertNothingIsLeftOfTheClients(Wire admin) {
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              Properties info = info(admin);
              assertThat(info.getProperty("connected_clients")).isEqualTo("1");
              assertThat(
                      List.of(
                          "blocked_clients",
                          "total_blocking_keys",
                          "total_watched_keys",
                          "pubsub_channels",
                          "pubsub_patterns",
                          "pubsubshard_channels",
                          "tracking_clients",
                          "tracking_total_items",
                          "tracking_total_prefixes"))
                  .allSatisfy(name -> assertThat(info.getProperty(name)).as(name).isEqualTo("0"));
            });
  }

  /** The first quarter warms up. A leak lifts the last quarter's floor above the second's. */
  private void assertFlat(String what, ToLongFunction<Sample> figure, long slack) {
    List<Long> all = samples.stream().map(figure::applyAsLong).toList();
    int quarter = ROUNDS / 4;
    long early = Collections.min(all.subList(quarter, 2 * quarter));
    long late = Collections.min(all.subList(ROUNDS - quarter, ROUNDS));
    assertThat(late).as("%s in each round: %s", what, all).isLessThanOrEqualTo(early + slack);
  }

  private static Properties info(Wire admin) throws IOException {
    Properties info = new Properties();
    info.load(new StringReader(admin.call("INFO", "all").text()));
    return info;
  }
}
