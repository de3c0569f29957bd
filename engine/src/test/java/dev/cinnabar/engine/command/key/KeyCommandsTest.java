package dev.cinnabar.engine.command.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.TwinEvents;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class KeyCommandsTest {
  private static final String COMMANDS =
      """
      command = SET $key 0..20000 | SETRANGE $key 1000..1100 x | SADD $key 0..9 | DEL $key $key
      command = SET $key v | UNLINK $key | EXISTS $key $key | TOUCH $key $key | TYPE $key | DBSIZE
      command = RENAME $key $key | RENAMENX $key $key | MOVE $key $db | COPY $key $key $copy $copy
      command = EXPIREAT $key $seconds $if $if | PEXPIREAT $key $millis $if | EXPIRE $key -1..0 $if
      command = EXPIRETIME $key | PEXPIRETIME $key | PERSIST $key | SELECT 0..1 | $rare
      rare = SWAPDB $db $db | FLUSHDB | DBSIZE
      key = a | b | c | \377
      db = 0..1 | 0..1 | 16
      copy = | REPLACE | DB $db
      seconds = 4000000000..4000000002 | -1..1
      millis = 4000000000000..4000000002000
      if = | | NX | XX | GT | LT
      """;

  @InBothProtocols
  void movesCopiesAndDeletes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          RANDOMKEY
          RENAME a a
          SET a 1 EXAT 4000000000
          RANDOMKEY
          RENAME a a
          RENAMENX a a
          EXISTS a a b
          COPY a a
          COPY a b DB
          COPY a b DB -1
          COPY a b NOSUCH
          COPY a b
          INCR b
          MGET a b
          EXPIRETIME b
          MOVE a 0
          MOVE a x
          MOVE a 1
          SWAPDB x 1
          SWAPDB 99 x
          SWAPDB 0 99
          SWAPDB 0 1
          EXPIRETIME a
          FLUSHDB NOSUCH
          FLUSHALL SYNC ASYNC
          FLUSHDB ASYNC
          SELECT 1
          DBSIZE
          FLUSHALL SYNC
          DBSIZE
          """);
    }
  }

  @InBothProtocols
  void checksDeadlinesAndConditions(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          TTL k
          SET k v
          PTTL k
          EXPIRE k x
          EXPIRE k x NOSUCH
          EXPIRE k 1 NX XX
          EXPIRE k 1 GT LT
          EXPIRE k 1 GT LT NX
          EXPIRE k 9223372036854775807
          EXPIRE k -9223372036854775808
          EXPIRE k 9223370399119966
          PEXPIRE k 9223372036854775807
          EXPIREAT k 9223372036854776
          EXPIRE k 1000 XX LT
          PEXPIREAT k 4000000000499 NX nx
          EXPIRETIME k
          PEXPIREAT k 4000000000500 XX GT
          EXPIRETIME k
          PERSIST k
          PERSIST k
          PEXPIRE k -9223372036854775808
          EXISTS k
          """);
    }
  }

  @InBothProtocols
  void describesObjects(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.same("MSET", "n", 9999, "m", 10000, "short", "x".repeat(44), "long", "x".repeat(45));
      for (String key : List.of("n", "m", "short", "long", "missing")) {
        for (String aspect : List.of("ENCODING", "REFCOUNT", "FREQ", "NOSUCH")) {
          twins.same("OBJECT", aspect, key);
        }
      }
    }
  }

  @Test
  void countOfUsesFollowsARenamedKey() {
    try (TestEngine engine = new TestEngine()) {
      Core core = engine.engine().core();
      core.lock().run(() -> core.keyspace().setAccessClock(new CountingClock()));
      List.of("SET a v", "GET a", "TOUCH a", "EXISTS a", "RENAME a b").forEach(engine::run);
      assertThat(engine.run("OBJECT FREQ b")).isEqualTo(":3");
      assertThat(engine.run("OBJECT IDLETIME b")).startsWith("-ERR An LFU maxmemory policy is");
    }
  }

  /** Counts every use, where a real LFU policy counts by chance. */
  private static final class CountingClock implements AccessClock {
    @Override
    public int initial(long now) {
      return 0;
    }

    @Override
    public int touched(int stamp, long now) {
      return stamp + 1;
    }

    @Override
    public int frequency(int stamp, long now) {
      return stamp;
    }
  }

  @InBothProtocols
  void listsKeysByTheirBytes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      for (String key : List.of("", "a", "b", "{a}b", "a*", "\377\376", "\0x", "\303")) {
        twins.same("SET", key, "v");
      }
      twins.same("SADD", "z", "m");
      for (String glob : List.of("*", "", "?", "[^a]", "{a}*", "a\\*", "\377*", "?x", "[a-z]*")) {
        twins.sameInAnyOrder(1, "KEYS", glob);
        twins.sameAfter(page -> page.get(1).sorted(1), "SCAN", 0, "MATCH", glob, "COUNT", 99);
      }
      twins.run(
          """
          SCAN 0 TYPE SeT COUNT 99
          SCAN 0 TYPE nosuch COUNT 99
          SCAN 0 TYPE
          SCAN 0 COUNT 0
          SCAN 0 COUNT x
          SCAN x
          """);
    }
  }

  @InBothProtocols
  void randomCommandsAnswerAndNotifyAsRedisDoes(int protocol) {
    for (int seed : Grammar.seeds()) {
      try (Twins twins = new Twins(protocol)) {
        Grammar commands = new Grammar(2L * seed + protocol, COMMANDS);
        TwinEvents.compare(twins, commands, 600, "MGET a b c\nPEXPIRETIME a\nSCARD a");
      }
    }
  }

  @Test
  void scanSeesEveryLastingKeyWhileItsPagesAreDeletedAndTheTableGrows() {
    try (TestEngine engine = new TestEngine()) {
      Set<String> unseen = new HashSet<>();
      for (int i = 0; i < 5000; i++) {
        unseen.add("old:" + i);
        engine.call("SET", "old:" + i, "v");
      }
      String cursor = "0";
      int added = 0;
      do {
        Resp page = engine.call("SCAN", cursor, "COUNT", 50);
        cursor = page.get(0).text();
        for (String key : page.get(1).texts()) {
          unseen.remove(key);
          engine.call("DEL", key);
        }
        for (int i = 0; i < 400 && added < 20_000; i++) {
          engine.call("SET", "new:" + added++, "v");
        }
      } while (!cursor.equals("0"));
      assertThat(unseen).isEmpty();
    }
  }
}
