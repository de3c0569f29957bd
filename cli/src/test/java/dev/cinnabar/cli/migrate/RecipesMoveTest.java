package dev.cinnabar.cli.migrate;

import static dev.cinnabar.cli.migrate.Migrations.argument;
import static dev.cinnabar.cli.migrate.Migrations.call;
import static dev.cinnabar.cli.migrate.Migrations.migrate;
import static dev.cinnabar.cli.migrate.Migrations.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipesMoveTest {
  @TempDir Path folder;

  @Test
  void everyRecipeAnswersTheSameOnAClusterAndBackAgain() throws IOException {
    Instant now = Instant.now();
    Path data = folder.resolve("data");
    Path scratch = folder.resolve("scratch");
    Path back = folder.resolve("back");
    EveryRecipe.writeTo(data, scratch, Cinnabar.builder(argument(scratch)), now);
    try (Cinnabar store = open(data)) {
      EveryType.write(store);
      store.call(
          "FUNCTION",
          "LOAD",
          "#!lua name=a\nredis.register_function('f', function() return 7 end)");
    }

    try (RedisCluster cluster = RedisCluster.start()) {
      migrate(data, cluster.uri());
      assertThat(EveryType.describe(cluster.uri())).containsAllEntriesOf(lasting(data));
      for (ServerProcess primary : cluster.primaries()) {
        assertThat(call(primary, "DBSIZE").asLong()).isPositive();
        assertThat(call(primary, "FCALL f 0").asLong()).isEqualTo(7);
      }
      assertThatThrownBy(() -> migrate(cluster.primaries().get(0), back))
          .hasMessageContaining("one node of a Cluster");
      migrate(cluster.uri(), back);

      for (Object place : List.of(cluster.uri(), back)) {
        try (Cinnabar cinnabar = open(place)) {
          EveryRecipe sample = new EveryRecipe(cinnabar, now);
          sample.check();
          sample.resume();
        }
      }

      cluster.beginMigration(0);
      assertThatThrownBy(() -> migrate(cluster.uri(), back)).hasMessageContaining("on the move");
    }
  }

  /** The keys that cannot expire while the test runs. */
  private static Map<String, String> lasting(Path data) {
    Map<String, String> keys = EveryType.describe(data);
    keys.values().removeIf(value -> !value.startsWith("-1 "));
    return keys;
  }
}
