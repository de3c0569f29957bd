package dev.cinnabar.engine.command.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Wire;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpiryTest {
  private static final String WRITES =
      """
      command = SET $key 0..9 $lifetime | SET $key 1 KEEPTTL | SETEX $key 1..3 1 | GETEX $key $lifetime
      command = PSETEX $key 1..3000 1 | GETEX $key PERSIST | GETDEL $key | GETSET $key 2 | INCR $key
      command = EXPIRE $key -1..3 | PEXPIRE $key 1..3000 GT | PEXPIREAT $key -1..1 | PERSIST $key
      command = INCRBYFLOAT $key 0.1 | APPEND $key 1 | RENAME $key $key | COPY $key $key REPLACE
      command = SETBIT $key 0..40 0..1 | BITFIELD $key OVERFLOW FAIL SET u2 0..60 0..7
      command = BITOP XOR $key $key $key | PFADD $key 0..99 | PFCOUNT $key | PFMERGE $key $key
      key = a | b | c
      lifetime = | EX 1..3 | PX 1..3000 | PXAT 1
      """;

  @RegisterExtension final TestEngine engine = new TestEngine();

  @ParameterizedTest
  @CsvSource({
    "EXPIRE k 10",
    "PEXPIRE k 10000",
    "EXPIREAT k 1800000010",
    "PEXPIREAT k 1800000010000",
    "SET k v EX 10",
    "SET k v PX 10000",
    "SETEX k 10 v",
    "PSETEX k 10000 v",
    "GETEX k EX 10",
    "GETEX k PX 10000"
  })
  void keyLivesUntilItsDeadline(String command) {
    engine.run("SET k v");
    engine.run(command);
    engine.advance(500);
    assertThat(engine.run("TTL k")).isEqualTo(":10");
    engine.advance(9499);
    assertThat(engine.run("TTL k")).isEqualTo(":0");
    assertThat(engine.run("PTTL k")).isEqualTo(":1");
    engine.advance(2);
    assertThat(engine.run("DBSIZE")).isEqualTo(":0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET k 2",
        "SET k 2 KEEPTTL",
        "SET k 2 NX",
        "GETSET k 2",
        "MSET k 2",
        "GETEX k",
        "INCR k",
        "DECRBY k 2",
        "INCRBYFLOAT k 0.5",
        "APPEND k 2",
        "SETRANGE k 2000 x",
        "SETBIT k 99 1",
        "BITFIELD k INCRBY u8 0 1",
        "BITOP NOT k k",
        "RENAME other k",
        "COPY other k REPLACE",
        "PFADD h x",
        "PFCOUNT h",
        "PFMERGE h"
      })
  void writeKeepsOrClearsTheDeadlineAsRedisDoes(String command) {
    try (Twins twins = new Twins(2)) {
      twins.run("SET other 1\nSET k 1 EXAT 4000000000\nPFADD h\nEXPIREAT h 4000000000");
      assertThat(twins.same(Wire.words(command)).isError()).isFalse();
      twins.run("EXPIRETIME k\nEXPIRETIME h");
    }
  }

  /** Inside a transaction, the key is due before anything has had the chance to remove it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET k 2 KEEPTTL GET",
        "SET k 2 XX",
        "SETNX k 2",
        "MSETNX k 2",
        "INCR k",
        "INCRBYFLOAT k 1",
        "APPEND k 2",
        "SETRANGE k 0 x",
        "SETBIT k 0 1",
        "BITFIELD k INCRBY u8 0 1",
        "PFADD k x",
        "PFMERGE k",
        "RENAMENX other k",
        "RENAME k other",
        "COPY other k",
        "MOVE k 1",
        "PERSIST k",
        "EXPIRE k 99",
        "DEL k",
        "KEYS k",
        "SCAN 0 MATCH k",
        "RANDOMKEY"
      })
  void keyThatIsDueLeavesNoContentOrDeadline(String command) {
    try (Twins twins = new Twins(2)) {
      twins.run("SET other 1\nMULTI\nSET k 777 PXAT 1\n" + command + "\nGET k\nPTTL k\nEXEC");
    }
  }

  @Test
  void idleTimeCountsFromTheLastUse() {
    engine.run("SET k v");
    engine.advance(5000);
    List.of("EXISTS k", "TYPE k", "TTL k", "OBJECT ENCODING k", "KEYS *").forEach(engine::run);
    assertThat(engine.run("OBJECT IDLETIME k")).isEqualTo(":5");
    engine.run("TOUCH k");
    assertThat(engine.run("OBJECT IDLETIME k")).isEqualTo(":0");
  }

  @Test
  void journalReplayedLaterRebuildsTheSameValuesAndDeadlines() {
    Grammar writes = new Grammar(1, WRITES);
    for (int round = 0; round < 150; round++) {
      try (TestEngine source = new TestEngine();
          TestEngine restarted = new TestEngine()) {
        Replica replica = new Replica(source.engine());
        for (int i = 0; i < 20; i++) {
          source.call(writes.next());
          source.advance(200);
        }
        restarted.advance(20 * 200);
        replica.replayInto(restarted.engine());
        for (String check : List.of("MGET a b c", "PTTL a", "PTTL b", "PTTL c")) {
          assertThat(restarted.run(check)).as("round %d", round).isEqualTo(source.run(check));
        }
      }
    }
  }
}
