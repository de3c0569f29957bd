package dev.cinnabar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MigrateProcessTest extends ExecutableTestBase {
  private static final int FIELDS = 15_000;

  /** The executable has 128 MB of heap, and the key is of 150 MB. */
  @Test
  void keyLargerThanTheHeapSurvivesAKillAndComesFromAFileToo() throws IOException {
    try (ServerProcess source = ServerProcess.redis();
        ServerProcess target = ServerProcess.redis();
        Wire from = source.connect();
        Wire to = target.connect()) {
      String fill = "for i = 1, ARGV[1] do redis.call('HSET', KEYS[1], i, ARGV[2]) end";
      from.call("EVAL", fill, 1, "large", FIELDS, "x".repeat(10_000));
      String toUri = "redis://127.0.0.1:" + target.port();
      Files.writeString(
          folder.resolve("uris"), "redis://127.0.0.1:" + source.port() + "\n" + toUri);

      launch("", List.of("migrate", "@uris"));
      await()
          .pollInterval(Duration.ofMillis(5))
          .atMost(Duration.ofMinutes(2))
          .until(() -> !process.isAlive() || to.call("DBSIZE").asLong() > 0);
      process.destroyForcibly().onExit().join();
      assertThat(to.call("HLEN", "large").asLong()).as(read("err")).isIn(0L, (long) FIELDS);

      assertThat(run("", "migrate @uris")).as(read("err")).isZero();
      assertThat(read("err")).contains("Verifying [########################] 100%  1 key");
      assertThat(to.call("KEYS", "*").texts()).containsExactly("large");
      assertThat(to.call("HLEN", "large").asLong()).isEqualTo(FIELDS);

      from.call("SAVE");
      to.call("FLUSHALL");
      String file = from.call("CONFIG", "GET", "dir").get(1).text() + "/dump.rdb";
      assertThat(run("", "migrate " + file + " " + toUri)).as(read("err")).isZero();
      assertThat(read("out")).startsWith("Migrated 1 key to " + toUri);
      assertThat(to.call("HLEN", "large").asLong()).isEqualTo(FIELDS);
    }
  }

  @Test
  void mistakeEndsWithOneLineAndCodeTwo() throws IOException {
    assertThat(run("", "migrate file:dta file:copy")).isEqualTo(2);
    assertThat(read("err")).startsWith("cinnabar: There is no file or directory").hasLineCount(1);
  }
}
