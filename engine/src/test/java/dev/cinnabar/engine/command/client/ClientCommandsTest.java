package dev.cinnabar.engine.command.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClientCommandsTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  @InBothProtocols
  void answersAndRefusesAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          CLIENT GETNAME
          CLIENT SETNAME ann
          CLIENT GETNAME
          CLIENT SETNAME é
          CLIENT NO-EVICT on
          CLIENT NO-EVICT maybe
          CLIENT REPLY maybe
          CLIENT REPLY on
          CLIENT LIST TYPE master
          CLIENT LIST TYPE what
          CLIENT LIST ID 987654321
          CLIENT LIST ID x
          CLIENT LIST ID
          CLIENT LIST what
          CLIENT KILL 127.0.0.1:1
          CLIENT KILL ID 0
          CLIENT KILL ID 987654321
          CLIENT KILL ID 987654321 ID
          CLIENT KILL ADDR 127.0.0.1:1 SKIPME no
          CLIENT KILL LADDR 127.0.0.1:1
          CLIENT KILL TYPE replica
          CLIENT KILL TYPE what
          CLIENT KILL USER nobody
          CLIENT KILL SKIPME maybe
          CLIENT KILL what ever
          CLIENT UNBLOCK 987654321
          CLIENT UNBLOCK x
          CLIENT UNBLOCK x why
          CLIENT UNBLOCK 1 error more
          CLIENT PAUSE x
          CLIENT PAUSE -1
          CLIENT PAUSE x some
          CLIENT PAUSE 1 all more
          CLIENT PAUSE 0
          CLIENT UNPAUSE
          """);
      if (Twins.REDIS_IS_CURRENT) { // Redis 7.0 has none of these.
        twins.run(
            """
            CLIENT SETINFO lib-name jedis
            CLIENT SETINFO LIB-VER é
            CLIENT SETINFO colour red
            CLIENT NO-TOUCH on
            CLIENT NO-TOUCH maybe
            CLIENT KILL MAXAGE x
            CLIENT KILL MAXAGE 0
            """);
        twins.sameAfter(
            reply ->
                Resp.scalar(
                    reply.type(),
                    reply
                        .text()
                        .replaceAll(
                            "\\b(id|addr|laddr|fd|age|idle|qbuf\\S*|argv-mem|rb.|tot-mem)=\\S+",
                            "$1")),
            "CLIENT",
            "INFO");
      }
    }
  }

  @Test
  void listShowsWhatEachClientIsDoing() {
    EngineWire queuing = engine.connect();
    Stream.of("SELECT 3", "CLIENT SETNAME ann", "WATCH a", "MULTI", "GET a").forEach(queuing::run);
    engine.connect().run("SUBSCRIBE news");
    engine.connect().send("BLPOP", "jobs", 0);
    engine.advance(5000);
    List<String> lines = engine.call("CLIENT", "LIST").text().lines().toList();
    assertThat(lines).hasSize(4);
    assertThat(lines.get(0)).contains("age=5 idle=0 flags=N", "cmd=client|list");
    assertThat(lines.get(1)).contains("name=ann age=5 idle=5 flags=x db=3", "multi=1 watch=1");
    assertThat(lines.get(2)).contains("flags=P db=0 sub=1");
    assertThat(lines.get(3)).contains("flags=b", "cmd=blpop");
    assertThat(engine.call("CLIENT", "LIST", "TYPE", "pubsub").text())
        .isEqualTo(lines.get(2) + "\n");
  }

  @Test
  void killTakesOnlyClientsThatMatchEveryFilter() {
    EngineWire old = engine.connect();
    EngineWire subscriber = engine.connect();
    subscriber.run("SUBSCRIBE news");
    engine.advance(10_000);
    EngineWire young = engine.connect();
    assertThat(engine.run("CLIENT KILL TYPE normal MAXAGE 10 USER default")).isEqualTo(":1");
    assertThatThrownBy(old::read).isInstanceOf(UncheckedIOException.class);
    assertThat(young.run("CLIENT KILL SKIPME no")).isEqualTo(":3");
    assertThatThrownBy(young::read).isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void unblockEndsAWaitAsATimeoutOrWithAnError() {
    EngineWire waiter = engine.connect();
    long id = waiter.call("CLIENT", "ID").asLong();
    waiter.send("BLPOP", "jobs", 0);
    assertThat(engine.run("CLIENT UNBLOCK " + id)).isEqualTo(":1");
    assertThat(waiter.read()).hasToString("nil[]");
    assertThat(engine.run("CLIENT UNBLOCK " + id)).isEqualTo(":0");
    waiter.send("WAIT", 1, 0);
    assertThat(engine.run("CLIENT UNBLOCK " + id + " ERROR")).isEqualTo(":1");
    assertThat(waiter.read()).hasToString("-UNBLOCKED client unblocked via CLIENT UNBLOCK");
  }

  @Test
  void repliesCanBeSkippedOrTurnedOff() {
    EngineWire wire = engine.connect();
    Stream.of(
            "CLIENT REPLY skip",
            "INCR n",
            "INCR n",
            "CLIENT REPLY off",
            "CLIENT REPLY skip",
            "INCR n",
            "INCR n")
        .forEach(line -> wire.send(Wire.words(line)));
    assertThat(wire.read()).hasToString(":2");
    assertThat(wire.run("CLIENT REPLY on")).isEqualTo("+OK");
    assertThat(wire.run("GET n")).isEqualTo("\"4\"");
  }

  @Test
  void pauseOfWritesLetsReadsThroughAndHoldsExpiry() {
    EngineWire writer = engine.connect();
    engine.run("SET short 1 PX 10");
    Stream.of("MULTI", "INCR n").forEach(writer::run);
    engine.run("CLIENT PAUSE 60000 WRITE");
    writer.send("EXEC");
    engine.advance(1000);
    assertThat(engine.run("GET n")).isEqualTo("nil");
    assertThat(engine.run("INFO")).contains("blocked_clients:1\r", "expired_keys:0\r");
    engine.run("CLIENT UNPAUSE");
    assertThat(writer.read()).hasToString("[:1]");
    engine.advance(1);
    assertThat(engine.run("INFO")).contains("blocked_clients:0\r", "expired_keys:1\r");
  }

  @Test
  void secondPauseNeitherShortensNorNarrowsTheFirst() {
    Stream.of("MULTI", "CLIENT PAUSE 100 ALL", "CLIENT PAUSE 10 WRITE", "EXEC")
        .forEach(engine::run);
    EngineWire reader = engine.connect();
    reader.send("PING");
    engine.advance(99);
    assertThat(reader.isSilent()).isTrue();
    engine.advance(1);
    assertThat(reader.read()).hasToString("+PONG");
  }
}
