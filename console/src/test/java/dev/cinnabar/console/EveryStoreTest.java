package dev.cinnabar.console;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.Stage.Kind;
import dev.cinnabar.console.inspect.Info;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.ranking.Leaderboard;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the pages are given is the same on the engine, on Redis, Sentinel and Cluster. */
class EveryStoreTest {
  @ParameterizedTest
  @EnumSource
  void everyPageReadsTheDataAndChangesNothing(Kind kind) {
    try (Stage stage = Stage.on(kind)) {
      Shop.writeKeys(stage.admin);
      Shop.writeRecipes(stage.admin);
      // Whatever wrote would now be denied, and the store would count that.
      stage.everywhere("ACL SETUSER viewer on >pw ~* &* +@all -@write");
      byte[] counter = stage.admin.call("GET", "visitors").asBytes();
      Visitor viewer = stage.visitor.as("viewer", "pw");

      checkTree(viewer);
      checkValues(viewer);
      checkRecipes(viewer);
      checkServers(viewer, kind == Kind.CLUSTER ? 3 : 1);
      checkDoctor(viewer);

      assertThat(stage.admin.call("GET", "visitors").asBytes()).isEqualTo(counter);
      assertThat(stage.admin.primaries())
          .allMatch(primary -> primary.call("ACL", "LOG").size() == 0);
    }
  }

  /** Follows a listing to its end, and gives what each page holds at a path. */
  private static List<JsonNode> all(
      Visitor visitor, String api, String items, String next, String... fields) {
    List<JsonNode> found = new ArrayList<>();
    String from = "";
    while (from != null) {
      String[] query =
          Stream.concat(Arrays.stream(fields), Stream.of("from", from)).toArray(String[]::new);
      JsonNode page = visitor.get("/api/" + api, query).json();
      page.at(items).forEach(found::add);
      from = page.at(next).textValue();
    }
    return found;
  }

  private static List<String> names(Visitor visitor, String api, String... fields) {
    return all(visitor, api, "/keys", "/stretch/next", fields).stream()
        .map(key -> key.get("name").asText())
        .toList();
  }

  private static void checkTree(Visitor viewer) {
    assertThat(names(viewer, "tree", "prefix", ""))
        .containsOnly("", "list", "set", "hash", "zset", "stream", "bits", "visitors");
    assertThat(names(viewer, "tree", "prefix", "user:")).hasSize(Shop.ELEMENTS);
    assertThat(names(viewer, "tree", "prefix", "odd:"))
        .containsOnly(Shop.BINARY_KEY_SHOWN, "odd:" + Shop.MARKUP);
    assertThat(names(viewer, "tree", "prefix", "odd:张三 #&%+?[a]*:")).hasSize(1);
    assertThat(names(viewer, "search", "glob", "user:64?")).hasSize(10);
  }

  private static void checkValues(Visitor viewer) {
    List<String> elements = IntStream.range(0, Shop.ELEMENTS).mapToObj(i -> "e" + i).toList();
    Map.of("list", 1, "set", 0, "hash", 0, "zset", 1, "stream", 2)
        .forEach(
            (key, column) ->
                assertThat(all(viewer, "key", "/table/rows", "/table/next", "key", key))
                    .map(row -> row.get(column).asText().replace("order = ", ""))
                    .containsExactlyInAnyOrderElementsOf(elements));
    assertThat(key(viewer, "stream").at("/groups/rows/0"))
        .map(JsonNode::asText)
        .containsExactly("billing", "1", "50", "1700000000000-49", "600");
    assertThat(key(viewer, "bits").at("/slice/form").asText()).isEqualTo("bits");
    assertThat(key(viewer, "visitors").at("/slice/estimate").asInt()).isEqualTo(3);
    assertThat(key(viewer, Shop.BINARY_KEY_SHOWN).at("/slice/content").asText())
        .isEqualTo("binary name");
    assertThat(key(viewer, "absent").get("type").asText()).isEqualTo("none");
    assertThat(viewer.run("LRANGE list 0 1")).isEqualTo("1) e0\n2) e1");
  }

  private static JsonNode key(Visitor visitor, String key) {
    return visitor.get("/api/key", "key", key).json();
  }

  private static void checkRecipes(Visitor viewer) {
    assertThat(all(viewer, "recipes", "/recipes", "/stretch/next"))
        .map(recipe -> recipe.get("kind").asText() + " " + recipe.get("name").asText())
        .containsOnly("jobs mails", "lock orders", "leaderboard game {1}", "activity app");
    assertThat(all(viewer, "jobs", "/jobs", "/next", "name", "mails", "state", "dead"))
        .map(job -> job.get("label").asText())
        .containsExactlyInAnyOrder(Shop.MARKUP, "a:b %41");
    assertThat(all(viewer, "locks", "/holds", "/stretch/next", "name", "orders"))
        .map(hold -> hold.get("id").asText())
        .containsExactly("7:" + Shop.MARKUP);
    assertThat(all(viewer, "board", "/standings", "/next", "name", "game {1}")).hasSize(61);
    assertThat(viewer.get("/api/retention", "name", "app").json().get("cohorts").toString())
        .contains("\"size\":4,\"active\":[4,3,0,0");
  }

  private static void checkServers(Visitor viewer, int primaries) {
    assertThat(viewer.get("/api/overview").json().get("nodes"))
        .hasSize(primaries)
        .allMatch(
            node -> node.get("memory").asLong() > 0 && node.at("/commands/set/calls").asLong() > 0);
    List<String> lines = viewer.get("/metrics").body().lines().toList();
    assertThat(lines)
        .allMatch(
            line ->
                line.matches(
                    "# (HELP|TYPE) cinnabar_\\w+ .+|cinnabar_\\w+\\{(\\w+=\"[^\"]*\",?)+} [\\d.]+"))
        .doesNotHaveDuplicates();
    assertThat(sum(lines, "cinnabar_up{")).isEqualTo(primaries);
    assertThat(
            sum(
                lines.stream().filter(line -> line.contains("\"rpush\"")).toList(),
                "cinnabar_command_calls_total{"))
        .isGreaterThanOrEqualTo(Shop.ELEMENTS);
    assertThat(sum(lines, "cinnabar_keys{")).isGreaterThan(Shop.ELEMENTS);
  }

  private static double sum(List<String> lines, String start) {
    return lines.stream()
        .filter(line -> line.startsWith(start))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private static void checkDoctor(Visitor viewer) {
    viewer.post("/api/doctor/start").json();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !viewer.get("/api/doctor").json().get("running").asBoolean());
    JsonNode report = viewer.get("/api/doctor").json().get("report");
    assertThat(report.get("complete").asBoolean()).isTrue();
    assertThat(report.get("notChecked")).isEmpty();
    assertThat(report.get("byPrefix").toString()).contains("\"user:*\",\"keys\":" + Shop.ELEMENTS);
  }

  @Test
  void rollingBoardIsBroughtUpToDateOnlyOnRequest() {
    try (Stage stage = Stage.on(Kind.REDIS);
        Cinnabar earlier =
            stage
                .store
                .get()
                .clock(new ManualClock(Instant.now().minus(Duration.ofDays(3))))
                .open()) {
      Leaderboard.builder(earlier, "recent").buildRolling(2, UTC).add("ann", 1);
      long changes = changes(stage);

      assertThat(stage.visitor.get("/api/board", "name", "recent").json().get("behind").asBoolean())
          .isTrue();
      assertThat(changes(stage)).isEqualTo(changes);
      stage.visitor.post("/api/board/roll", "name", "recent").json();
      assertThat(stage.visitor.get("/api/board", "name", "recent").json().get("behind").asBoolean())
          .isFalse();
    }
  }

  private static long changes(Stage stage) {
    return Info.of(stage.admin.primaries().get(0)).count("rdb_changes_since_last_save");
  }

  @Test
  void longTextIsPagedBetweenCharacters() {
    try (Stage stage = Stage.on(Kind.ENGINE)) {
      String text = "张".repeat(15_000);
      stage.admin.call("SET", "text", text);

      JsonNode first = key(stage.visitor, "text").get("slice");
      JsonNode second =
          stage
              .visitor
              .get("/api/key", "key", "text", "from", first.get("next").asText())
              .json()
              .get("slice");

      assertThat(first.get("content").asText() + second.get("content").asText()).isEqualTo(text);
    }
  }

  @Test
  void metricsTellThatTheStoreIsDown() {
    try (Stage stage = Stage.on(Kind.REDIS)) {
      assertThat(stage.visitor.get("/metrics").body()).contains("cinnabar_up{");
      stage.stopStore();

      assertThat(stage.visitor.get("/metrics").body()).endsWith("\ncinnabar_up 0\n");
      assertThat(stage.visitor.get("/api/overview").status()).isEqualTo(503);
    }
  }
}
