package dev.cinnabar.engine.command.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortTest {
  @InBothProtocols
  void readsOptionsAndPatternsAsRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.run(
          """
          SORT absent
          RPUSH l 3 1 2 10 -0 0
          MSET w1 9 w2 8 w3 x name1-> arrow
          HSET h1 f 5 a->b 6
          HSET h2 f 4
          SORT w1
          SORT w1 LIMIT x 1
          SORT l LIMIT 1
          SORT l BY
          SORT l UP
          SORT_RO l STORE out
          SORT l DESC ASC
          SORT l LIMIT -5 2
          SORT l LIMIT 2 9223372036854775807
          SORT l LIMIT 9223372036854775807 1
          SORT l LIMIT 1 -7
          SORT l BY w*
          SORT l BY w* ALPHA DESC
          SORT l BY constant BY w*
          SORT l BY h*->f GET h* GET w*->f GET h*->a->b GET name*-> GET w1 GET #
          SET out old EX 1000
          SORT l GET w* STORE other STORE out
          LRANGE out 0 -1
          TTL out
          SORT l STORE l
          LRANGE l 0 -1
          SORT absent STORE out
          EXISTS out other
          COMMAND GETKEYS SORT l BY store GET store LIMIT 0 1 STORE a STORE b ALPHA
          COMMAND GETKEYS SORT l STORE
          COMMAND GETKEYS SORT_RO l BY w*
          """);
    }
  }

  @Test
  void takesTheSameWeightsAsRedis() {
    try (Twins twins = new Twins(2)) {
      // Those out of range come last: after one, Redis refuses good weights for a while.
      String weights = "| | 7|7 |7\0x|0x10|-inf|nan|1d|+.5|1e400|1e-400|1e-310";
      for (String weight : weights.split("\\|", -1)) {
        twins.same("DEL", "l");
        twins.same("RPUSH", "l", 5, weight, -1);
        twins.same("SORT", "l");
      }
    }
  }

  @InBothProtocols
  void randomOptionsSortAsRedisDoes(int protocol) {
    Random random = new Random(Long.getLong("seed", 0) + protocol);
    try (Twins twins = new Twins(protocol)) {
      for (int i = 0; i < 200; i++) {
        int element = random.nextInt(150);
        twins.same("RPUSH", "list", element);
        twins.same("SADD", "set", element);
        twins.same("ZADD", "zset", random.nextInt(20), element);
        twins.same("SET", "w" + element, random.nextInt(1000) + "." + element + "1");
        twins.same("HSET", "h" + element, "f", random.nextLong());
      }
      for (int i = 0; i < Integer.getInteger("rounds", 300); i++) {
        twins.run(
            "SORT"
                + anyOf(random, " list", " set", " zset")
                + anyOf(random, "", " BY w*", " BY h*->f", " BY nosort")
                + anyOf(random, "", " DESC")
                + anyOf(random, "", " ALPHA")
                + anyOf(random, "", " LIMIT " + random.nextInt(9) + " " + random.nextInt(9))
                + anyOf(random, "", " GET #", " GET w* GET h*->f GET absent*")
                + anyOf(random, "", " STORE out\nLRANGE out 0 -1"));
      }
    }
  }

  private static String anyOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void theJournalKeepsTheOrderOfEqualWeights() {
    try (TestEngine source = new TestEngine();
        TestEngine target = new TestEngine(builder -> builder.seed(2))) {
      Replica replica = new Replica(source.engine());
      for (int i = 0; i < 300; i++) {
        source.call("SADD", "s", "member" + i);
      }
      for (String options : List.of("BY absent* ALPHA STORE a", "BY nosort STORE b")) {
        assertThat(source.run("SORT s " + options)).isEqualTo(":300");
      }
      replica.replayInto(target.engine());
      assertThat(target.run("LRANGE a 0 -1")).isEqualTo(source.run("LRANGE a 0 -1"));
      assertThat(target.run("LRANGE b 0 -1")).isEqualTo(source.run("LRANGE b 0 -1"));
    }
  }

  @Test
  void refusesAResultThatCannotFitTheHeap() {
    try (TestEngine engine = new TestEngine()) {
      engine.call("SET", "big:a", new byte[10_000_000]);
      engine.run("RPUSH l" + " a".repeat(100_000));
      assertThat(engine.run("SORT l BY big:* ALPHA LIMIT 0 0")).isEqualTo("[]");
      assertThat(engine.run("SORT l BY nosort GET big:* STORE out")).startsWith("-OOM");
      assertThat(engine.run("LLEN out")).isEqualTo(":0");
    }
  }

  @Test
  void patternsCanBeKeptFromACaller() {
    try (TestEngine engine = new TestEngine()) {
      engine.engine().core().service(SortCommands.class).allowPatternsFor(call -> false);
      assertThat(engine.run("SORT l BY nosort")).isEqualTo("[]");
      assertThat(engine.run("SORT l BY w*")).startsWith("-ERR BY option of SORT denied");
      assertThat(engine.run("SORT_RO l GET w*")).startsWith("-ERR GET option of SORT denied");
    }
  }
}
