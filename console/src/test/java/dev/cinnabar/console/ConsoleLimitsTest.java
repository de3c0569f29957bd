package dev.cinnabar.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.console.Stage.Kind;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConsoleLimitsTest {
  private final Stage stage = Stage.on(Kind.ENGINE);
  private final Visitor visitor = stage.visitor;

  @AfterEach
  void close() {
    stage.close();
  }

  @Test
  void requestHasAtMostAMegabyte() {
    String largest = "SET k " + "x".repeat((1 << 20) - "line=SET k ".length());

    assertThat(visitor.run(largest)).isEqualTo("OK");
    assertThat(visitor.post("/api/command", "line", largest + "x").status()).isEqualTo(413);
  }

  @Test
  void longRepliesAndCellsAreCut() {
    stage.admin.call("RPUSH", "list", "x".repeat(70_000));

    assertThat(visitor.run("LINDEX list 0")).startsWith("x".repeat(64 << 10) + "… and ");
    assertThat(visitor.get("/api/key", "key", "list").body())
        .contains("x".repeat(1000))
        .doesNotContain("x".repeat(1001));
  }

  @Test
  void seventeenthLoginEndsTheOneUsedLongestAgo() {
    List<Visitor> tabs = new ArrayList<>();
    for (int i = 0; i < 17; i++) {
      stage.everywhere("ACL SETUSER user" + i + " on >pw +@all ~*");
      var session = visitor.as("user" + i, "pw").get("/api/session").json();
      tabs.add(visitor.with("Authorization", "Bearer " + session.get("token").asText()));
    }

    assertThat(tabs.get(0).get("/api/session").status()).isEqualTo(401);
    assertThat(tabs.get(1).run("PING")).isEqualTo("PONG");
  }
}
