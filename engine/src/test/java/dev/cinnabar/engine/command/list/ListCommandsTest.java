package dev.cinnabar.engine.command.list;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListCommandsTest {
  /** K stands for a key, V for a value, I for an index, N for a count and E for an end. */
  private static final List<String> SHAPES =
      """
      LPUSH K V V V
      RPUSH K V V V V V
      LPUSHX K V
      RPUSHX K V V
      LPOP K
      RPOP K
      LPOP K N
      RPOP K N
      LINSERT K BEFORE V V
      LINSERT K AFTER V V
      LSET K I V
      LREM K I V
      LTRIM K N I
      LLEN K
      LINDEX K I
      LRANGE K I I
      LRANGE K 0 -1
      LPOS K V RANK I COUNT N MAXLEN N
      LPOS K V RANK I
      LMOVE K K E E
      RPOPLPUSH K K
      LMPOP 2 K K E COUNT N
      BLPOP K K 0
      BRPOP K K 0
      BLMOVE K K E E 0
      BRPOPLPUSH K K 0
      BLMPOP 0 2 K K E COUNT N
      """
          .lines()
          .toList();

  @InBothProtocols
  void pushesReadsAndChangesAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          LPUSHX l a
          RPUSHX l a
          LINSERT l BEFORE a b
          LINSERT l BESIDE a b
          LSET l x a
          LINDEX l x
          LRANGE l 0 -1
          LRANGE l x 1
          LTRIM l 0 1
          LTRIM l 0 x
          LREM l 0 a
          LREM l x a
          LPOS l a
          LPOS l a COUNT 0
          RPUSH l a b c a b c a
          LPUSH l 1 2
          LINSERT l before c x
          LINSERT l after c y
          LINSERT l after absent y
          LSET l -1 last
          LSET l 99 x
          LSET l x x
          LINDEX l x
          LINDEX l -9223372036854775808
          LRANGE l -9223372036854775808 9223372036854775807
          LRANGE l 5 2
          LRANGE l -100 -99
          LPOS l c RANK -1
          LPOS l c RANK 3
          LPOS l c COUNT 0 MAXLEN 7
          LPOS l c RANK 0
          LPOS l c RANK x
          LPOS l c COUNT -1
          LPOS l c COUNT x
          LPOS l c MAXLEN -1
          LPOS l c RANK
          LPOS l c FIRST 1
          LREM l -1 b
          LRANGE l 0 -1
          LTRIM l 1 0
          LLEN l
          """);
      // Redis 7.0 takes the lowest long, which has no opposite.
      if (Twins.REDIS_IS_CURRENT) {
        twins.run("LPOS l c RANK -9223372036854775808\nLREM l -9223372036854775808 a");
      }
    }
  }

  @InBothProtocols
  void popsAndMovesAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          LPOP l
          LPOP l 0
          RPOP l 2
          LMPOP 1 l LEFT
          RPOPLPUSH l m
          RPUSH l a b c d e f g h i j
          LPOP l 0
          LPOP l -1
          LPOP l x
          LPOP l 1 2
          LMPOP 0 l LEFT
          LMPOP x l LEFT
          LMPOP 2 l LEFT
          LMPOP 9223372036854775807 l LEFT
          LMPOP 1 l UP
          LMPOP 1 l LEFT COUNT
          LMPOP 1 l LEFT COUNT 0
          LMPOP 1 l LEFT COUNT 1 COUNT 1
          LMPOP 2 m l right count 2
          BLMPOP x 0 l LEFT
          BLMPOP x 1 l LEFT
          BLMPOP -1 1 l LEFT
          BLMPOP 0 1 l LEFT
          BLPOP l x
          BLPOP l -1
          BRPOP m l 0.5
          LMOVE l m UP LEFT
          BLMOVE l m LEFT UP x
          BLMOVE l m LEFT LEFT x
          BRPOPLPUSH l m -1
          BLMOVE l m left right 0
          LMOVE m m LEFT RIGHT
          LMOVE l l LEFT LEFT
          BRPOPLPUSH l l 0
          RPOP l 9223372036854775807
          LRANGE m 0 -1
          """);
    }
  }

  @Test
  void everyCommandTreatsOtherTypesAndDeadlinesAsRedisDoes() {
    try (Twins twins = new Twins(2)) {
      twins.run("SET text a\nRPUSH l 1\nLMOVE l text LEFT LEFT\nLMOVE absent text LEFT LEFT");
      for (String shape : SHAPES) {
        String line = shape.replaceAll("\\b[VIN]\\b", "1").replaceAll("\\bE\\b", "LEFT");
        twins.run(line.replaceAll("\\bK\\b", "text"));
        twins.run("RPUSH l 1 1 1\nPEXPIREAT l 4000000000000");
        twins.run(line.replaceAll("\\bK\\b", "l") + "\nPEXPIRETIME l");
      }
    }
  }

  @Test
  void aGrowingListChangesItsEncodingWhenRedisDoes() {
    Random random = new Random(1);
    try (Twins twins = new Twins(2)) {
      // Redis 7.0 calls every list a quicklist.
      UnaryOperator<Resp> since72 =
          reply -> Twins.REDIS_IS_CURRENT ? reply : Resp.scalar(reply.type(), "");
      for (int nodeSize : new int[] {-1, -2, 0, 60, 5000}) {
        twins.configure("list-max-listpack-size", nodeSize);
        twins.same("DEL", "l");
        for (int i = 1; i <= 300; i++) {
          twins.same("RPUSH", "l", random.nextLong() >> random.nextInt(64));
          twins.same("RPUSH", "l", "x".repeat(random.nextInt(70)));
          // Redis goes by an estimate for the newest element, so the very step may differ.
          if (i % 10 == 0) {
            twins.sameAfter(since72, "OBJECT", "ENCODING", "l");
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"2, -2", "3, -1", "2, 1", "3, 4"})
  void randomCommandsAnswerAsRedisDoes(int protocol, int nodeSize) {
    Random random = new Random(Long.getLong("seed", 0) + nodeSize);
    try (Twins twins = new Twins(protocol)) {
      twins.configure("list-max-listpack-size", nodeSize);
      for (int round = 0; round < Integer.getInteger("rounds", 60); round++) {
        // Inside a transaction the blocking forms answer at once.
        twins.same("MULTI");
        for (int i = 0; i < 25; i++) {
          twins.same(randomCommand(random));
        }
        twins.same("EXEC");
      }
    }
  }

  @Test
  void theJournalRebuildsTheSameLists() {
    Random random = new Random(1);
    try (TestEngine source = new TestEngine();
        TestEngine target = new TestEngine()) {
      Replica replica = new Replica(source.engine());
      source.run("MULTI");
      for (int i = 0; i < 2000; i++) {
        source.call(randomCommand(random));
      }
      source.run("EXEC");
      assertThat(source.run("EXISTS k0 k1 k2")).isNotEqualTo(":0");
      replica.replayInto(target.engine());
      for (int key = 0; key < 3; key++) {
        String read = "LRANGE k" + key + " 0 -1";
        assertThat(target.run(read)).isEqualTo(source.run(read));
      }
    }
  }

  private static Object[] randomCommand(Random random) {
    Object[] words = Wire.words(SHAPES.get(random.nextInt(SHAPES.size())));
    for (int i = 1; i < words.length; i++) {
      words[i] =
          switch (words[i].toString()) {
            case "K" -> "k" + random.nextInt(3);
            case "V" -> ("" + random.nextInt(6)).repeat(random.nextInt(6) == 0 ? 700 : 1);
            case "I" -> String.valueOf(random.nextInt(10) - 7);
            case "N" -> String.valueOf(random.nextInt(3));
            case "E" -> random.nextBoolean() ? "LEFT" : "RIGHT";
            default -> words[i];
          };
    }
    return words;
  }
}
