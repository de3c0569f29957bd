package dev.cinnabar.engine.command.set;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.TwinEvents;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SetCommandsTest {
  private static final int SEEDS = 3;
  private static final List<String> OPERATIONS = List.of("SINTER", "SUNION", "SDIFF");

  /** Sets of integers, since Redis gives those in order. */
  private static final String WRITES =
      """
      SADD a 3 1 2 1
      SADD a 1
      SADD a -70000 9223372036854775807 -9223372036854775808
      SADD b 2 3 4
      SMEMBERS a
      SREM a 1 9 1 text
      SREM a 9
      SREM none 1
      SMOVE a b 2
      SMOVE a b 9
      SMOVE a a 3
      SMOVE a a 9
      SMOVE a fresh 3
      SMOVE fresh a 3
      SMOVE a none 9
      SMOVE none a 3
      EXISTS fresh none
      SET stored x EX 1000
      SINTERSTORE stored a b
      TTL stored
      SUNIONSTORE stored stored b none
      SDIFFSTORE stored stored a
      SMEMBERS stored
      SINTERSTORE stored a none
      SDIFFSTORE stored none a
      EXISTS stored
      SPOP b 0
      SPOP b 3
      SADD one 1
      SPOP one
      SPOP one
      SPOP one 2
      SADD one 1
      SREM one 1
      EXISTS b one
      """;

  @InBothProtocols
  void writesAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(WRITES);
    }
  }

  @Test
  void announcesWritesAsRedisDoes() {
    try (Twins twins = new Twins(2)) {
      TwinEvents.compare(twins, WRITES);
    }
  }

  @InBothProtocols
  void readsAndRefusesAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run("SADD a 30 1 2\nSADD b 2 30 4\nSADD one x\nSET string x");
      for (String key : List.of("a", "none", "string")) {
        twins.run(
            """
            SCARD $
            SISMEMBER $ 1
            SISMEMBER $ 01
            SMISMEMBER $ 2 x 30 5
            SMEMBERS $
            SINTER $
            SINTER b $
            SINTER none $
            SUNION b $
            SDIFF b $
            SDIFF $ b
            SDIFF none $
            SDIFF $ $
            SINTERCARD 2 $ b
            SINTERCARD 2 $ b LIMIT 1
            SINTERCARD 2 $ b limit 1 LIMIT 0
            SINTERCARD 1 $ b
            SINTERCARD 0 $
            SINTERCARD x $
            SINTERCARD 2 $
            SINTERCARD 1 $ LIMIT
            SINTERCARD 1 $ LIMIT -1
            SINTERCARD 1 $ LIMIT x
            SRANDMEMBER $ 0
            SRANDMEMBER $ 5
            SRANDMEMBER $ x
            SRANDMEMBER $ x y
            SRANDMEMBER $ -9223372036854775808
            SPOP $ -1
            SPOP $ x
            SPOP $ x y
            SPOP $ 0
            SSCAN $ 0
            SSCAN $ 0 MATCH 3* COUNT 1
            SSCAN $ 0 COUNT -1
            SSCAN $ x
            SMOVE $ string 1
            SMOVE one $ absent
            SUNIONSTORE target $
            SREM $ absent
            """
                .replace("$", key));
      }
      twins.run("SRANDMEMBER one\nSRANDMEMBER one -3\nSRANDMEMBER none\nSADD string 1");
    }
  }

  @InBothProtocols
  void randomCommandsAgreeAcrossTheThresholds(int protocol) {
    for (int seed = 0; seed < SEEDS; seed++) {
      try (Twins twins = new Twins(protocol)) {
        twins.configure("set-max-intset-entries", 8);
        // Redis 7.0 does not pack sets of text.
        if (Twins.REDIS_IS_CURRENT) {
          twins.configure("set-max-listpack-entries", 6);
          twins.configure("set-max-listpack-value", 8);
        }
        Random random = new Random(seed * 2L + protocol);
        for (int step = 0; step < 600; step++) {
          runAny(twins, random);
        }
      }
    }
  }

  private static void runAny(Twins twins, Random random) {
    String key = key(random);
    String operation = OPERATIONS.get(random.nextInt(OPERATIONS.size()));
    switch (random.nextInt(14)) {
      case 0, 1, 2, 3 -> twins.same(withMembers(random, "SADD", key));
      case 4 -> twins.same(withMembers(random, "SREM", key));
      case 5 -> twins.same("SMOVE", key, key(random), member(random));
      case 6 -> twins.same(withMembers(random, "SMISMEMBER", key));
      case 7 -> twins.sameInAnyOrder(1, "SMEMBERS", key);
      case 8 -> twins.sameInAnyOrder(1, withKeys(random, operation));
      case 9 -> {
        twins.same(withKeys(random, operation + "STORE", "stored"));
        twins.sameInAnyOrder(1, "SMEMBERS", "stored");
      }
      case 10 -> twins.same("SINTERCARD", 2, key, key(random), "LIMIT", random.nextInt(3));
      case 11 -> twins.sameInAnyOrder(1, "SPOP", key, 100);
      default -> twins.sameAfter(SetCommandsTest::asEncodedByPeer, "OBJECT", "ENCODING", key);
    }
  }

  /** Redis 7.0 has a table wherever 7.4 has a listpack. */
  private static Resp asEncodedByPeer(Resp encoding) {
    return !Twins.REDIS_IS_CURRENT && encoding.text().equals("listpack")
        ? Resp.scalar('$', "hashtable")
        : encoding;
  }

  private static Object[] withMembers(Random random, Object... start) {
    List<Object> command = new ArrayList<>(List.of(start));
    for (int i = random.nextInt(4); i >= 0; i--) {
      command.add(member(random));
    }
    return command.toArray();
  }

  private static Object[] withKeys(Random random, Object... start) {
    List<Object> command = new ArrayList<>(List.of(start));
    random.ints(1 + random.nextInt(6), 0, 4).forEach(number -> command.add("s" + number));
    return command.toArray();
  }

  private static String key(Random random) {
    return "s" + random.nextInt(4);
  }

  private static Object member(Random random) {
    return switch (random.nextInt(60)) {
      case 0 -> "longer than the limit";
      case 1 -> 1L << 40;
      case 2, 3 -> new byte[] {(byte) 0xff, 0};
      case 4, 5 -> "-0";
      default -> random.nextInt(12) - 2;
    };
  }

  @Test
  void aScanSeesEveryMemberWhileTheSetGrows() {
    try (TestEngine engine = new TestEngine()) {
      fill(engine, "s", 2000);
      Set<String> missed = new HashSet<>(engine.call("SMEMBERS", "s").texts());
      String cursor = "0";
      do {
        Resp page = engine.call("SSCAN", "s", cursor, "COUNT", 50);
        page.get(1).texts().forEach(missed::remove);
        page.get(1).texts().forEach(member -> engine.call("SADD", "s", member + "+"));
        cursor = page.get(0).text();
      } while (!cursor.equals("0"));
      assertThat(missed).isEmpty();
    }
  }

  @Test
  void aReplayPopsTheSameMembers() {
    try (TestEngine engine = new TestEngine();
        TestEngine restarted = new TestEngine(options -> options.seed(2))) {
      Replica replica = new Replica(engine.engine());
      fill(engine, "large", 3000);
      fill(engine, "emptied", 5);
      engine.run("SPOP large");
      assertThat(engine.call("SPOP", "large", 2500).texts()).hasSize(2500).doesNotHaveDuplicates();
      engine.run("SPOP emptied 5");
      replica.replayInto(restarted.engine());
      assertThat(restarted.call("SMEMBERS", "large").texts())
          .hasSize(499)
          .containsExactlyInAnyOrderElementsOf(engine.call("SMEMBERS", "large").texts());
      assertThat(restarted.run("EXISTS emptied")).isEqualTo(":0");
    }
  }

  @Test
  void aUnionTooLargeForTheHeapIsRefusedAndLeavesItsTarget() {
    try (TestEngine engine = new TestEngine(options -> options.budget(new HeapBudget(1 << 20)))) {
      engine.run("CONFIG SET maxmemory 768kb");
      fill(engine, "large", 12_000);
      engine.run("SADD target 1");
      assertThat(engine.run("SUNIONSTORE target large target")).startsWith("-OOM");
      assertThat(engine.run("SMEMBERS target")).isEqualTo("[\"1\"]");
    }
  }

  private static void fill(TestEngine engine, String key, int members) {
    for (int i = 0; i < members; i++) {
      engine.call("SADD", key, "member" + i);
    }
  }
}
