package dev.cinnabar.engine.command.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.TwinEvents;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HashCommandsTest {
  private static final int SEEDS = 3;

  private static final String WRITES =
      """
      HSET h a 1 b 2
      HSET h a 3 c 4 c 5
      HSET h a 1 b
      HMSET h d 6
      HMSET h d 6 e
      HSETNX h a 9
      HSETNX h e 9
      HSETNX fresh a 1
      EXPIRE h 1000
      HINCRBY h a 5
      HINCRBY h new -5
      HINCRBY h a x
      HINCRBY h a 9223372036854775807
      HINCRBY h least -9223372036854775808
      HINCRBY h least 1
      HINCRBY h least -2
      HSET h text x padded 01 infinite inf
      HINCRBY h text 1
      HINCRBY h padded 1
      HINCRBYFLOAT h a 0.5
      HINCRBYFLOAT h float 1e3
      HINCRBYFLOAT h a x
      HINCRBYFLOAT h a nan
      HINCRBYFLOAT h text 1
      HINCRBYFLOAT h infinite 1
      HINCRBYFLOAT none a inf
      HINCRBY none a x
      HDEL h b absent b
      HDEL h absent
      HDEL none a
      HDEL fresh a
      EXISTS none fresh
      PERSIST h
      HGETALL h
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
  void readsAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run("HSET h b 22 a 1 ab \nHSET one a 1\nSET string x");
      for (String key : new String[] {"h", "none", "string"}) {
        twins.run(
            """
            HGET $ b
            HGET $ absent
            HMGET $ a absent ab a
            HLEN $
            HSTRLEN $ b
            HSTRLEN $ absent
            HEXISTS $ ab
            HEXISTS $ absent
            HKEYS $
            HVALS $
            HGETALL $
            HRANDFIELD $ 0
            HRANDFIELD $ 0 WITHVALUES
            HRANDFIELD $ 3
            HRANDFIELD $ 9223372036854775807
            HRANDFIELD $ 9 withvalues
            HRANDFIELD $ x
            HRANDFIELD $ 1 WITHSCORES
            HRANDFIELD $ 1 WITHVALUES extra
            HRANDFIELD $ -9223372036854775808
            HRANDFIELD $ -4611686018427387904 WITHVALUES
            HRANDFIELD $ 4611686018427387904 WITHVALUES
            HSCAN $ 0
            HSCAN $ 7 COUNT 1
            HSCAN $ 0 MATCH a*
            HSCAN $ 0 MATCH 22
            HSCAN $ 0 COUNT 0
            HSCAN $ 0 COUNT
            HSCAN $ 0 TYPE hash
            HSCAN $ x
            """
                .replace("$", key));
      }
      twins.run(
          """
          HRANDFIELD one
          HRANDFIELD one -3
          HRANDFIELD one -2 WITHVALUES
          HRANDFIELD none
          HRANDFIELD none -2
          HRANDFIELD string
          HSET string a 1
          HSET string a 1 b
          HSETNX string a 1
          HINCRBY string a 1
          HINCRBY string a x
          HINCRBYFLOAT string a 1
          HINCRBYFLOAT string a x
          HDEL string a
          """);
    }
  }

  @InBothProtocols
  void randomCommandsAgreeAcrossTheThresholds(int protocol) {
    for (int seed = 0; seed < SEEDS; seed++) {
      try (Twins twins = new Twins(protocol)) {
        twins.configure("hash-max-listpack-entries", 6);
        twins.configure("hash-max-listpack-value", 8);
        Random random = new Random(seed * 2L + protocol);
        for (int step = 0; step < 600; step++) {
          runAny(twins, random);
        }
      }
    }
  }

  private static void runAny(Twins twins, Random random) {
    String key = "h" + random.nextInt(3);
    Object name = word(random);
    switch (random.nextInt(14)) {
      case 0, 1 -> twins.same("HSET", key, name, word(random));
      case 2 -> twins.same("HMSET", key, name, word(random), word(random), word(random));
      case 3 -> twins.same("HSETNX", key, name, word(random));
      case 4 -> twins.same("HINCRBY", key, name, random.nextInt(200) - 100);
      case 5 -> twins.same("HINCRBYFLOAT", key, name, random.nextInt(40) / 4.0);
      case 6, 7 -> twins.same("HDEL", key, name, word(random), word(random));
      case 8 -> twins.same("HMGET", key, name, word(random));
      case 9 -> twins.same("HSTRLEN", key, name);
      case 10 -> twins.sameInAnyOrder(2, "HGETALL", key);
      case 11 -> twins.sameInAnyOrder(1, "HRANDFIELD", key, 100);
      case 12 -> twins.same("OBJECT", "ENCODING", key);
      default -> twins.same(random.nextBoolean() ? "DEL" : "HLEN", key);
    }
  }

  private static Object word(Random random) {
    return switch (random.nextInt(40)) {
      case 0 -> "longer than the limit";
      case 1, 2 -> new byte[] {(byte) 0xff, 0};
      case 3, 4 -> "";
      default -> random.nextInt(10);
    };
  }

  @Test
  void aScanSeesEveryFieldThoughEachPageIsDeleted() {
    try (TestEngine engine = new TestEngine()) {
      for (int i = 0; i < 3000; i++) {
        engine.call("HSET", "h", "name" + i, "value");
      }
      Set<String> seen = new HashSet<>();
      String cursor = "0";
      do {
        Resp page = engine.call(Wire.words("HSCAN h " + cursor + " NOVALUES COUNT 50"));
        assertThat(page.get(1).texts()).hasSizeLessThan(60).doesNotContain("value");
        page.get(1).texts().forEach(name -> engine.call("HDEL", "h", name));
        seen.addAll(page.get(1).texts());
        cursor = page.get(0).text();
      } while (!cursor.equals("0"));
      assertThat(seen).hasSize(3000);
    }
  }
}
