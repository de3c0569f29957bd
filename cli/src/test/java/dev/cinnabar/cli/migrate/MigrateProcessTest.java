package dev.cinnabar.cli.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.cli.Main;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The executable in a JVM whose heap is smaller than one key. */
class MigrateProcessTest {
  private static final String HEAP = "-Xmx40m";
  private static final int FIELDS = 4_500;
  private static final String VALUE = "x".repeat(10_000);

  @TempDir Path folder;

  private Process launch(String... args) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(HEAP, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp"));
    command.addAll(List.of(System.getProperty("java.class.path"), Main.class.getName(), "migrate"));
    command.addAll(List.of(args));
    return new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
  }

  private String run(int exitCode, String... args) throws IOException {
    Process process = launch(args);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isEqualTo(exitCode);
    return output;
  }

  @Test
  void largeKeyFromAFileSurvivesAKill() throws IOException {
    try (ServerProcess source = ServerProcess.redis();
        ServerProcess target = ServerProcess.redis();
        Wire from = source.connect();
        Wire to = target.connect()) {
      String fill = "for i = 1, ARGV[1] do redis.call('HSET', KEYS[1], i, ARGV[2]) end";
      from.call("EVAL", fill, 1, "large", FIELDS, VALUE);
      from.call("SAVE");
      String file = from.call("CONFIG", "GET", "dir").get(1).text() + "/dump.rdb";
      Files.write(folder.resolve("uris"), List.of(file, Migrations.argument(target)));

      Process first = launch("@uris");
      try {
        await()
            .pollInterval(Duration.ofMillis(5))
            .atMost(Duration.ofMinutes(2))
            .until(() -> !first.isAlive() || to.call("DBSIZE").asLong() > 0);
      } finally {
        first.destroyForcibly().onExit().join();
      }
      assertThat(to.call("HLEN", "large").asLong()).isIn(0L, (long) FIELDS);

      // Verifying reads the key from a server too.
      assertThat(run(0, "@uris"))
          .contains("Verifying [########################] 100%  1 key", "Migrated 1 key to redis:");
      assertThat(to.call("KEYS", "*").texts()).containsExactly("large");
      assertThat(to.call("HLEN", "large").asLong()).isEqualTo(FIELDS);
    }
  }

  @Test
  void mistakeEndsWithItsCauseAndCodeTwo() throws IOException {
    assertThat(run(2, "file:dta", "file:copy")).contains("cinnabar: There is no file or directory");
  }
}
