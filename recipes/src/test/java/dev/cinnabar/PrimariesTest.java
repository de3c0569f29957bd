package dev.cinnabar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.analytics.Counters;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Reply;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import dev.cinnabar.testing.ServerProcess;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PrimariesTest {
  @OnEveryBackend
  void scanFindsBinaryKeysOnEveryPrimaryAndResumesInAnotherClient(Store store) {
    List<Cinnabar> clients = List.of(store.open(), store.open());
    String prefix = store.namespace() + ":[a]*\\\u00ff";
    Set<String> written = new HashSet<>();
    Pipeline pipeline = clients.get(0).pipeline().add("SET", store.namespace() + ":a", 1);
    for (int i = 0; i < 256; i++) {
      written.add(prefix + (char) i);
      pipeline.add("SET", (prefix + (char) i).getBytes(ISO_8859_1), 1);
    }
    pipeline.run().forEach(Reply::orThrow);

    Set<String> seen = new HashSet<>();
    Optional<Cursor> next = Optional.of(Cursor.first(100));
    for (int turn = 0; next.isPresent(); turn++) {
      Page<byte[]> page =
          KeyScan.withPrefix(clients.get(turn % 2), prefix.getBytes(ISO_8859_1)).keys(next.get());
      page.items().forEach(key -> seen.add(new String(key, ISO_8859_1)));
      next = page.next();
    }

    assertThat(seen).isEqualTo(written);
  }

  @OnEveryBackend
  void eachPrimaryAnswersForItself(Store store) {
    Cinnabar cinnabar = store.open();
    String key = store.namespace() + ":k";
    cinnabar.call("SET", key, "v");

    assertThat(cinnabar.primaries()).extracting(Primary::name).doesNotHaveDuplicates();
    assertThat(cinnabar.primaries())
        .filteredOn(primary -> primary.call("KEYS", key).size() == 1)
        .hasSize(1);
    assertThat(cinnabar.primaries())
        .extracting(primary -> primary.pipeline().add("PING").add("GET", key).run().toString())
        .containsOnly("[PONG, v]");
  }

  @OnEveryBackend
  void readOnlyRecipesReadButNeverWrite(Store store) {
    Counters.of(store.open(), "views").add("a", 1);
    Set<String> before = store.keys().keySet();
    Cinnabar viewer = store.open(Cinnabar.Builder::readOnlyRecipes);

    assertThat(Counters.of(viewer, "views").get("a")).isOne();
    assertThatThrownBy(() -> Counters.of(viewer, "views").add("b", 1))
        .hasMessageContaining("READONLY");
    assertThatThrownBy(() -> Counters.of(viewer, "new").get("a")).hasMessageContaining("READONLY");
    assertThat(store.keys().keySet()).isEqualTo(before);
  }

  @Test
  void cursorOfOtherPrimariesIsRefused() {
    try (ServerProcess redis = ServerProcess.redis();
        Cinnabar remote = Cinnabar.open("redis://127.0.0.1:" + redis.port());
        Cinnabar local = Cinnabar.open("mem:")) {
      for (int i = 0; i < 1000; i++) {
        local.call("SET", i, i);
      }
      Cursor cursor = KeyScan.of(local).keys(Cursor.first(1)).next().orElseThrow();

      assertThatIllegalStateException()
          .isThrownBy(() -> KeyScan.matching(remote, "*".getBytes(UTF_8)).keys(cursor))
          .withMessageContaining("start again");
    }
  }

  @Test
  void loginAndDatabaseHoldOnAnEngine() {
    try (Engine engine = Engine.inMemory()) {
      checkAccess(() -> Cinnabar.builder(engine));
    }
  }

  @Test
  void loginAndDatabaseHoldOnAServer() {
    try (ServerProcess redis = ServerProcess.redis()) {
      checkAccess(() -> Cinnabar.builder("redis://127.0.0.1:" + redis.port()));
    }
  }

  private static void checkAccess(Supplier<Cinnabar.Builder> store) {
    try (Cinnabar anybody = store.get().login("default", "").open()) {
      anybody.call("ACL", "SETUSER", "ann", "on", ">p@ss", "+@all", "~ann:*");
      anybody.call("ACL", "SETUSER", "guest", "on", "nopass", "+ping");
      assertThatThrownBy(() -> store.get().login("ann", "wrong").open())
          .isInstanceOf(NotAppliedException.class)
          .hasMessageContaining("WRONGPASS");
      try (Cinnabar ann = store.get().login("ann", "p@ss").database(3).open();
          Cinnabar guest = store.get().login("guest", "").open()) {
        ann.call("SET", "ann:k", "v");
        assertThat(anybody.call("INFO", "keyspace").asString()).contains("db3:keys=1");
        assertThatThrownBy(() -> ann.call("GET", "k")).hasMessageContaining("NOPERM");
        assertThatThrownBy(() -> guest.call("GET", "k")).hasMessageContaining("NOPERM");

        anybody.checkLogin();
        anybody.call("CONFIG", "SET", "requirepass", "new");
        assertThatThrownBy(anybody::checkLogin).isInstanceOf(RefusedException.class);
        ann.checkLogin();
      }
    }
  }
}
