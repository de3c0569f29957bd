package dev.cinnabar.engine.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DenialLogTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  @Test
  void likeDenialsJoinForAMinute() {
    engine.run("AUTH ann x");
    engine.advance(59_000);
    engine.run("AUTH ann x");
    engine.advance(1500);
    List<String> entry = engine.call("ACL", "LOG").get(0).texts();
    assertThat(entry)
        .containsSequence("count", "2")
        .containsSequence("age-seconds", "1.5")
        .containsSequence("timestamp-created", "" + TestEngine.START_MILLIS)
        .containsSequence("timestamp-last-updated", "" + (TestEngine.START_MILLIS + 59_000));
    engine.advance(60_000);
    engine.run("AUTH ann x");
    assertThat(engine.call("ACL", "LOG").get(0).texts()).containsSequence("entry-id", "1");
  }

  @Test
  void strangersCannotMakeItLarge() {
    for (int i = 0; i < 200; i++) {
      engine.call("AUTH", i + "x".repeat(10_000), "p");
    }
    Resp log = engine.call("ACL", "LOG", 1000);
    assertThat(log.items()).hasSize(128);
    assertThat(log.toString()).hasSizeLessThan(128 * 2000);
  }

  @Test
  void infoCountsEachKindOfDenial() {
    engine.run("ACL SETUSER ann on >p +get +publish");
    Wire ann = engine.connect();
    "AUTH ann x,AUTH ann p,PING,PING,GET a,GET a,GET a,PUBLISH c m"
        .replace(',', '\n')
        .lines()
        .forEach(ann::run);
    assertThat(engine.run("INFO stats"))
        .contains("denied_auth:1", "denied_cmd:2", "denied_key:3", "denied_channel:1");
  }
}
