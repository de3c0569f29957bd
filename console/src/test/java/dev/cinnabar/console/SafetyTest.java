package dev.cinnabar.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import dev.cinnabar.console.Stage.Kind;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SafetyTest {
  private static final List<String> WITH_DATA =
      List.of("/metrics", "/api/session", "/api/overview", "/api/recipes", "/api/doctor");

  @ParameterizedTest
  @EnumSource(names = {"ENGINE", "REDIS"})
  void passwordHoldsFromTheMomentThatItIsSetOrChanged(Kind kind) {
    try (Stage stage = Stage.on(kind)) {
      Visitor stranger = stage.visitor;
      assertThat(WITH_DATA).allMatch(path -> stranger.get(path).status() == 200);

      stage.admin.call("CONFIG", "SET", "requirepass", "pä:ss");
      assertThat(WITH_DATA).allMatch(path -> stranger.get(path).status() == 401);
      assertThat(stranger.post("/api/command", "line", "PING").status()).isEqualTo(401);
      assertThat(stranger.as("", "wrong").get("/metrics").head()).contains("401", "Basic realm");
      assertThat(stranger.with("Authorization", "Basic !").get("/metrics").status()).isEqualTo(401);
      String token = stranger.as("", "pä:ss").get("/api/session").json().get("token").asText();
      Visitor member = stranger.with("Authorization", "Bearer " + token);
      assertThat(member.run("PING")).isEqualTo("PONG");

      stage.admin.call("CONFIG", "SET", "requirepass", "other");
      assertThat(member.get("/api/overview").status()).isEqualTo(401);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ENGINE", "REDIS"})
  void visitorHasItsUsersRightsAndNoMore(Kind kind) {
    try (Stage stage = Stage.on(kind)) {
      stage.everywhere("MSET mine:a 1 secret 2");
      stage.everywhere("ACL SETUSER ann on >pw +@read +@connection ~mine:*");
      Visitor ann = stage.visitor.as("ann", "pw");

      assertThat(ann.get("/api/key", "key", "mine:a").json().at("/slice/content").asText())
          .isEqualTo("1");
      assertThat(ann.get("/api/key", "key", "secret").status()).isEqualTo(403);
      assertThat(ann.get("/api/key", "key", "secret", "db", "0").status()).isEqualTo(403);
      assertThat(ann.get("/metrics").status()).isEqualTo(403);
      assertThat(ann.get("/api/overview").status()).isEqualTo(403);
      assertThat(ann.post("/api/jobs/act", "name", "q", "action", "pause").status()).isEqualTo(403);
      for (String escape : List.of("RESET", "auth default x", "HELLO 3", "SELECT 1")) {
        assertThat(ann.post("/api/command", "line", escape).status()).isEqualTo(400);
      }
      assertThat(ann.run("SET mine:a 5")).contains("NOPERM");
      assertThat(ann.run("GET secret")).contains("NOPERM");

      stage.admin.call("ACL", "SETUSER", "ann", "off");
      assertThat(ann.get("/api/key", "key", "mine:a").status()).isEqualTo(401);
    }
  }

  @Test
  void foreignHostsAndOriginsAreRefused() {
    try (Stage stage = Stage.on(Kind.ENGINE)) {
      Visitor visitor = stage.visitor;
      List<Visitor> foreign =
          List.of(
              visitor.with("Host", "shop.example"),
              visitor.with("Host", "localhost.example:80"),
              visitor.with("Host", "127.0.0.1.example"),
              visitor.with("Host", "192.0.2.1"),
              visitor.with("Host", ""),
              visitor.with("Origin", "http://shop.example"),
              visitor.with("Origin", "http://127.0.0.1:1"),
              visitor.with("Origin", "null"),
              visitor.with("Sec-Fetch-Site", "same-site"));

      assertThat(foreign).allMatch(each -> each.get("/metrics").status() == 403);
      assertThat(foreign)
          .allMatch(each -> each.post("/api/command", "line", "SET k v").status() == 403);
      assertThat(foreign.get(0).get("/").status()).isEqualTo(403);
      assertThat(stage.admin.call("DBSIZE").asLong()).isZero();
      assertThat(visitor.with("Host", "[::1]:9").with("Origin", "http://[::1]:9").run("PING"))
          .isEqualTo("PONG");
    }
  }

  @Test
  void otherMachinesAreServedOnlyByAStoreWithAPassword() throws UnknownHostException {
    try (Stage stage = Stage.on(Kind.ENGINE);
        WebConsole console =
            WebConsole.builder(stage.store).hosts(List.of("Ops.example")).start(0)) {
      Visitor proxied = Visitor.of(console).with("Host", "ops.example");
      assertThat(proxied.get("/metrics").status()).isEqualTo(403);
      assertThat(proxied.as("default", "anything").get("/metrics").status()).isEqualTo(403);

      stage.admin.call("CONFIG", "SET", "requirepass", "pw");
      assertThat(proxied.as("default", "pw").run("PING")).isEqualTo("PONG");
      assertThat(proxied.as("default", "pw").post("/api/command", "line", "debug sleep 0").status())
          .isEqualTo(400);
    }
    Headers headers = new Headers();
    headers.add("Host", "localhost");
    InetAddress afar = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
    assertThat(new Origins("0.0.0.0", List.of()).check(headers, afar, afar)).isFalse();
  }

  @Test
  void onlyAPostCanChangeAnything() {
    try (Stage stage = Stage.on(Kind.ENGINE)) {
      for (String action : List.of("command", "jobs/act", "board/roll", "doctor/start")) {
        Visitor.Answer answer =
            stage.visitor.get("/api/" + action, "line", "SET k v", "name", "q", "action", "pause");
        assertThat(answer.status()).isEqualTo(405);
      }
      assertThat(stage.admin.call("DBSIZE").asLong()).isZero();
    }
  }

  @Test
  void servesOnlyItsOwnFilesOnLoopbackUnderAStrictPolicy() {
    try (Stage stage = Stage.on(Kind.ENGINE)) {
      assertThat(stage.console.address()).startsWith("http://127.0.0.1:");
      assertThat(stage.visitor.get("/").head())
          .contains("default-src 'none'", "nosniff")
          .doesNotContain("unsafe");
      assertThat(List.of("/../Site.class", "/%2e%2e/web/main.js", "/absent.js", "/api/absent"))
          .allMatch(path -> stage.visitor.get(path).status() == 404);
      assertThatThrownBy(
              () -> WebConsole.builder(stage.store).start(stage.visitor.console().getPort()))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining(stage.visitor.console().getAuthority());
    }
  }

  @Test
  void badInputIsNamed() {
    try (Stage stage = Stage.on(Kind.ENGINE)) {
      stage.everywhere("SET k v");
      Visitor visitor = stage.visitor;

      assertThat(visitor.get("/api/key").body()).contains("lacks the field 'key'");
      assertThat(visitor.get("/api/key", "key", "k", "from", "-1").body()).contains("'-1'");
      assertThat(visitor.get("/api/key", "key", "k", "db", "99").body()).contains("out of range");
      assertThat(visitor.get("/api/tree", "prefix", "", "from", "x").status()).isEqualTo(400);
      assertThat(visitor.post("/api/command", "line", "GET \"k").body()).contains("quote");
      assertThat(visitor.get("/api/board", "name", "none").body()).contains("no leaderboard none");
    }
  }
}
