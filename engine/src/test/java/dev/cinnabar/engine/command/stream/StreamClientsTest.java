package dev.cinnabar.engine.command.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.keyspace.KeyspaceListener;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What depends on the clock or on other clients. */
class StreamClientsTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  @BeforeEach
  void createGroup() {
    engine.run("XGROUP CREATE s g $ MKSTREAM");
  }

  private EngineWire blocked(String command) {
    EngineWire client = engine.connect();
    client.send(Wire.words(command));
    assertThat(client.isSilent()).isTrue();
    return client;
  }

  private static String idOfFirstEntry(Resp reply) {
    return reply.get(0).get(1).get(0).get(0).text();
  }

  @Test
  void generatedIdsFollowTheClockAndNeverGoBack() {
    assertThat(engine.run("XADD s * a 1")).isEqualTo("\"1800000000000-0\"");
    assertThat(engine.run("XADD s * a 1")).isEqualTo("\"1800000000000-1\"");
    engine.advance(5);
    assertThat(engine.run("XADD s * a 1")).isEqualTo("\"1800000000005-0\"");
    engine.run("XSETID s 1900000000000-7");
    assertThat(engine.run("XADD s * a 1")).isEqualTo("\"1900000000000-8\"");
  }

  @Test
  void everyBlockedReaderGetsWhatFollowsTheIdThatWasLastWhenItBlocked() {
    engine.run("XADD s 1 a 1");
    EngineWire first = blocked("XREAD BLOCK 0 STREAMS other s $ $");
    EngineWire second = blocked("XREAD BLOCK 0 STREAMS s $");
    EngineWire ahead = blocked("XREAD BLOCK 100 STREAMS s 9");
    engine.run("XADD s 2 a 1");
    assertThat(idOfFirstEntry(first.read())).isEqualTo("2-0");
    assertThat(idOfFirstEntry(second.read())).isEqualTo("2-0");
    assertThat(ahead.isSilent()).isTrue();
    engine.advance(101);
    assertThat(ahead.read().isNil()).isTrue();
  }

  @Test
  void aConsumerThatGoesOnWaitingCountsAsSeenWhenAnEntryArrives() {
    blocked("XREADGROUP GROUP g ann BLOCK 0 STREAMS s >");
    EngineWire bob = blocked("XREADGROUP GROUP g bob BLOCK 0 STREAMS s >");
    engine.advance(500);
    engine.run("XADD s 1 a 1");
    engine.advance(7);
    assertThat(bob.isSilent()).isTrue();
    assertThat(engine.run("XINFO CONSUMERS s g")).containsPattern("bob.*idle\\D+7\\D");
  }

  @Test
  void blockedConsumersAreServedInTurn() {
    EngineWire ann = blocked("XREADGROUP GROUP g ann BLOCK 0 STREAMS s >");
    EngineWire bob = blocked("XREADGROUP GROUP g bob BLOCK 0 STREAMS s >");
    engine.run("XADD s 1 a 1");
    assertThat(idOfFirstEntry(ann.read())).isEqualTo("1-0");
    assertThat(bob.isSilent()).isTrue();
    engine.run("XADD s 2 a 1");
    assertThat(idOfFirstEntry(bob.read())).isEqualTo("2-0");
  }

  @ParameterizedTest
  @CsvSource({
    "DEL s, NOGROUP",
    "FLUSHALL, NOGROUP",
    "SWAPDB 0 1, NOGROUP",
    "XGROUP DESTROY s g, NOGROUP",
    "SET s text, WRONGTYPE"
  })
  void losingItsGroupFailsABlockedConsumerButNotAPlainReader(String command, String code) {
    EngineWire consumer = blocked("XREADGROUP GROUP g ann BLOCK 0 STREAMS s >");
    EngineWire reader = blocked("XREAD BLOCK 0 STREAMS s $");
    engine.run(command);
    assertThat(consumer.read().text()).startsWith(code);
    assertThat(reader.isSilent()).isTrue();
  }

  @Test
  void onlyIdleEntriesAreClaimedAndConsumersKeepTheirTimes() {
    for (int id = 1; id <= 2; id++) {
      engine.run("XADD s " + id + " a 1");
      engine.run("XREADGROUP GROUP g ann STREAMS s >");
      engine.advance(100);
    }
    assertThat(engine.call("XCLAIM", "s", "g", "bob", 201, 1, 2, "JUSTID").texts()).isEmpty();
    assertThat(engine.call("XAUTOCLAIM", "s", "g", "bob", 200, 0, "JUSTID").get(1).texts())
        .containsExactly("1-0");
    engine.run("XCLAIM s g bob 0 2 IDLE 70");
    engine.advance(30);
    engine.run("XREADGROUP GROUP g bob STREAMS s >");
    engine.advance(5);
    assertThat(engine.call("XPENDING", "s", "g", "IDLE", 36, "-", "+", 9).get(0).texts())
        .containsExactly("2-0", "bob", "105", "2");
    assertThat(engine.call("XINFO", "CONSUMERS", "s", "g").get(1).texts())
        .containsExactly("name", "bob", "pending", "2", "idle", "5", "inactive", "35");
  }

  @ParameterizedTest
  @CsvSource({
    "XADD s 2 a 1, true",
    "XDEL s 1, true",
    "XTRIM s MAXLEN 0, true",
    "XTRIM s MAXLEN 1, false",
    "XREADGROUP GROUP g ann STREAMS s >, false",
    "XGROUP DESTROY s g, false"
  })
  void onlyChangesToEntriesDisturbAWatch(String command, boolean disturbs) {
    engine.run("XADD s 1 a 1");
    EngineWire watcher = engine.connect();
    watcher.run("WATCH s");
    engine.run(command);
    watcher.run("MULTI");
    assertThat(watcher.call("EXEC").isNil()).isEqualTo(disturbs);
  }

  @Test
  void changesAreAnnouncedInOrder() {
    List<String> events = new ArrayList<>();
    KeyspaceListener listener =
        new KeyspaceListener() {
          @Override
          public void happened(Database db, byte[] key, Event event) {
            events.add(event.name());
          }
        };
    Core core = engine.engine().core();
    core.lock().run(() -> core.keyspace().listeners().setActive(listener, true));
    """
    XADD s 1 a 1
    XADD s MAXLEN 1 2 a 1
    XREADGROUP GROUP g ann STREAMS s >
    XACK s g 2
    XDEL s 2
    XSETID s 5
    XGROUP SETID s g 0
    XGROUP DELCONSUMER s g ann
    XGROUP DESTROY s g
    XGROUP CREATE t g 0 MKSTREAM"""
        .lines()
        .forEach(engine::run);
    assertThat(String.join(" ", events))
        .isEqualTo(
            "xadd xadd xtrim xgroup-createconsumer xdel xsetid xgroup-setid xgroup-delconsumer"
                + " xgroup-destroy new xgroup-create");
  }
}
