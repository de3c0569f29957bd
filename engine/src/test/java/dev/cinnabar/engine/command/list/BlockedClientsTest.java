package dev.cinnabar.engine.command.list;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Wire;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockedClientsTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  private EngineWire blocked(String line) {
    EngineWire client = engine.connect();
    client.send(Wire.words(line));
    assertThat(client.isSilent()).isTrue();
    return client;
  }

  private static void assertAnswered(EngineWire client, String reply) {
    assertThat(client.isSilent()).isFalse();
    assertThat(client.read().toString().replace("\"", "")).isEqualTo(reply);
  }

  @Test
  void theFirstClientThatIsStillThereIsServed() {
    EngineWire a = blocked("BLPOP l 0");
    EngineWire b = blocked("BLPOP l 0");
    EngineWire c = blocked("BLPOP l 0");
    a.close();
    assertThat(engine.run("RPUSH l x")).isEqualTo(":1");
    assertAnswered(b, "[l, x]");
    assertThat(c.isSilent()).isTrue();
    engine.run("RPUSH l y z");
    assertAnswered(c, "[l, y]");
    assertThat(engine.run("LLEN l")).isEqualTo(":1");
  }

  @Test
  void clientsAreServedAfterTheWholePush() {
    EngineWire many = blocked("BLMPOP 0 3 other l l LEFT COUNT 2");
    EngineWire one = blocked("BRPOP l l 0");
    engine.run("LPUSH l a b c d");
    assertAnswered(many, "[l, [d, c]]");
    assertAnswered(one, "[l, a]");
    assertThat(engine.run("LLEN l")).isEqualTo(":1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BLPOP l 1.5",
        "BRPOP l m 1.5",
        "BLMPOP 1.5 1 l LEFT",
        "BLMOVE l m LEFT LEFT 1.5",
        "BRPOPLPUSH l m 1.5"
      })
  void aWaitEndsAtItsDeadlineAndTakesNothingLater(String line) {
    EngineWire client = blocked(line);
    engine.advance(1499);
    assertThat(client.isSilent()).isTrue();
    engine.advance(1);
    assertAnswered(client, "nil[]");
    engine.run("RPUSH l x");
    assertThat(engine.run("LLEN l")).isEqualTo(":1");
  }

  @Test
  void commandsBehindABlockedOneWaitTheirTurn() {
    EngineWire client = blocked("BLPOP l 0");
    client.send("LLEN", "l");
    assertThat(client.isSilent()).isTrue();
    engine.run("RPUSH l x y");
    assertThat(client.read()).hasToString("[\"l\", \"x\"]");
    assertThat(client.read()).hasToString(":1");
  }

  @Test
  void aTransactionIsSeenOnlyWhenItHasEnded() {
    EngineWire client = blocked("BLPOP l 0");
    runEach("MULTI,RPUSH l x,LPOP l,EXEC");
    assertThat(client.isSilent()).isTrue();
    runEach("MULTI,LPUSH l x,LPUSH l y,EXEC");
    assertAnswered(client, "[l, y]");
  }

  @Test
  void aChainOfMovesRunsToItsEndAndIsJournalled() {
    Replica replica = new Replica(engine.engine());
    EngineWire last = blocked("BLMOVE c d LEFT LEFT 0");
    EngineWire middle = blocked("BRPOPLPUSH b c 0");
    EngineWire first = blocked("BLMOVE a b RIGHT RIGHT 0");
    engine.run("RPUSH a x");
    assertAnswered(first, "x");
    assertAnswered(middle, "x");
    assertAnswered(last, "x");
    try (TestEngine restarted = new TestEngine()) {
      replica.replayInto(restarted.engine());
      assertThat(restarted.run("LMPOP 4 a b c d LEFT")).isEqualTo("[\"d\", [\"x\"]]");
    }
  }

  @Test
  void aCircleOfMovesEnds() {
    EngineWire there = blocked("BRPOPLPUSH a b 0");
    EngineWire back = blocked("BRPOPLPUSH b a 0");
    engine.run("RPUSH a x");
    assertAnswered(there, "x");
    assertAnswered(back, "x");
    assertThat(engine.run("LLEN a")).isEqualTo(":1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RPUSH other x,RENAME other l",
        "RPUSH other x,COPY other l",
        "RPUSH other x,SORT other ALPHA STORE l",
        "SELECT 1,RPUSH l x,MOVE l 0",
        "SELECT 1,RPUSH l x,SWAPDB 0 1",
        "SET l text,FLUSHALL,RPUSH l x",
        "MULTI,RPUSH l y,DEL l,SET l text,EXEC,DEL l,RPUSH l x"
      })
  void aListWakesTheClientHoweverItComes(String lines) {
    EngineWire client = blocked("BLPOP l 0");
    runEach(lines);
    assertAnswered(client, "[l, x]");
  }

  @Test
  void aMoveToAnotherTypeFailsAndLeavesTheElementToTheNextClient() {
    EngineWire mover = blocked("BLMOVE l text LEFT LEFT 0");
    EngineWire next = blocked("BLPOP l 0");
    runEach("SET text a,RPUSH l x");
    assertThat(mover.read().toString()).startsWith("-WRONGTYPE");
    assertAnswered(next, "[l, x]");
  }

  private void runEach(String lines) {
    for (String line : lines.split(",", -1)) {
      assertThat(engine.run(line)).doesNotStartWith("-");
    }
  }

  @Test
  void pushCostsTheSameHoweverManyWait() {
    long inShortLine = allocatedByPushes("short", 200);
    assertThat(allocatedByPushes("long", 9000)).isLessThan(2 * inShortLine);
  }

  private long allocatedByPushes(String key, int waiting) {
    for (int i = 0; i < waiting; i++) {
      blocked("BLPOP " + key + " 0");
    }
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 200; i++) {
      engine.call("RPUSH", key, "x");
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    assertThat(engine.call("LLEN", key)).hasToString(":0");
    return allocated;
  }
}
