package dev.cinnabar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.kit.Tally;
import dev.cinnabar.step.Reply;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CinnabarTest {
  @Test
  void directoryKeepsItsDataBetweenOpenings(@TempDir Path directory) {
    for (long opening = 1; opening <= 2; opening++) {
      try (Cinnabar cinnabar = Cinnabar.open("file:" + directory.resolve("my data"))) {
        assertThat(new Tally(cinnabar, "t").add("a", 1)).isEqualTo(opening);
      }
    }
  }

  @Test
  void builderAndRawCommandsWorkAsDocumented() {
    String uri = "mem:";
    MeterRegistry registry = new SimpleMeterRegistry();
    try (Cinnabar cinnabar = Cinnabar.builder(uri).namespace("shop").meters(registry).open()) {
      cinnabar.call("SET", "greeting", "hello", "EX", 60);
      List<Reply> replies = cinnabar.pipeline().add("GET", "greeting").add("INCR", "n").run();
      assertThat(replies.get(0).asString()).isEqualTo("hello");
    }
  }

  @Test
  void keysAreLaidOutAsDocumented() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      new Tally(cinnabar, "views").add("post:1", 1);
      assertThat(cinnabar.call("KEYS", "*").asStrings())
          .containsExactlyInAnyOrder("cinnabar:shards", "cinnabar:tally:views:{1n3}:post%3A1");
    }
  }

  @Test
  void callersEngineStaysOpen() {
    try (Engine engine = Engine.inMemory()) {
      try (Cinnabar cinnabar = Cinnabar.builder(engine).open()) {
        cinnabar.call("SET", "k", "v");
      }
      assertThat(engine.session().call("GET", "k").asString()).isEqualTo("v");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mem:x | mem:x",
        "file: | needs a directory",
        "http://ann:hunter2@127.0.0.1 | 'http://***@127.0.0.1'",
        "ann:hunter2@127.0.0.1 | ***@127.0.0.1",
        "redis://:hunter2@ | needs HOST",
        "redis://:a/b#c@hunter2@127.0.0.1:port | 127.0.0.1:port",
        "redis://:hunter2@127.0.0.1:70000 | 65535",
        "redis://:hunter2%@127.0.0.1 | %25",
        "redis://127.0.0.1/x | database",
        "redis://127.0.0.1?password=hunter2 | unknown option",
        "redis://127.0.0.1:1,127.0.0.1:2 | several hosts",
        "redis-cluster://127.0.0.1:1/2 | on Cluster that is 0",
        "redis-cluster://127.0.0.1:1, | needs HOST",
        "redis-sentinel://127.0.0.1:1?sentinelPassword=hunter2 | #PRIMARY-NAME"
      })
  void badUriIsNamedWithoutItsPassword(String uri, String message) {
    assertThatThrownBy(() -> Cinnabar.builder(uri))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void badOptionsAndNamesAreRefusedAtOnce() {
    Cinnabar.Builder builder = Cinnabar.builder("mem:");
    assertThatThrownBy(() -> builder.timeout(Duration.ZERO))
        .hasMessageContaining("timeout is PT0S");
    assertThatThrownBy(() -> builder.namespace(" ")).hasMessageContaining("namespace is ' '");
    try (Cinnabar cinnabar = builder.open()) {
      assertThatThrownBy(() -> cinnabar.kit("a:b", "n")).hasMessageContaining("kind is 'a:b'");
      assertThatThrownBy(() -> cinnabar.kit("tally", "")).hasMessageContaining("name is ''");
      assertThatThrownBy(() -> cinnabar.kit("tally", "t").keys(0))
          .hasMessageContaining("shards is 0");
      assertThatThrownBy(() -> cinnabar.call("GET", true))
          .hasMessageContaining("java.lang.Boolean");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "multi",
        "SELECT 1",
        "BLPOP k 0",
        "subscribe c",
        "XREAD block 0 STREAMS s $",
        "CLIENT REPLY OFF"
      })
  void commandThatWouldSpoilASharedConnectionIsRefused(String command) {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      assertThatThrownBy(() -> cinnabar.call((Object[]) command.split(" ", -1)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("connection of its own");
    }
  }

  @Test
  void packagesHaveNoCycles() {
    SlicesRuleDefinition.slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .check(new ClassFileImporter().importPath("target/classes"));
  }
}
