package dev.cinnabar.engine.workload;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.command.stream.RandomCommands;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.Soundness;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.FuzzTarget;
import dev.cinnabar.testing.Fuzzer;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArgumentsFuzzTest {
  @Test
  void survivesFuzzing() throws Exception {
    Fuzzer.check(Arguments.class);
  }

  /** Lines of commands on data. A transaction keeps them from blocking. */
  static final class Arguments implements FuzzTarget {
    private static final String DATA =
        """
        FLUSHALL
        MSET k 12 c abracadabra
        HSET h m 1 f v
        RPUSH l 3 1 2
        SADD s 1 2 m
        ZADD z 1 m 2 n
        GEOADD g 13 45 m 14 46 n
        PFADD p m
        XADD t 1-1 f v
        XGROUP CREATE t g 0
        XREADGROUP GROUP g ann STREAMS t >""";
    private static final String BY_CHANCE_OR_CLOCK =
        """
        SRANDMEMBER s -3
        HRANDFIELD h -9223372036854775807 WITHVALUES
        ZRANDMEMBER z 9223372036854775807 WITHSCORES
        SCAN 18446744073709551615 MATCH [a-z]*\\? COUNT 2147483647 TYPE set
        HSCAN h 0 MATCH ? NOVALUES
        SET k v EX 9223372036854775
        HEXPIRE h 2147483648 GT FIELDS 1 m
        SORT l BY h->* GET # GET *->f LIMIT -9223372036854775808 4294967296 DESC
        GEORADIUSBYMEMBER g m 1e308 km COUNT 1 ANY WITHCOORD WITHHASH
        INCRBYFLOAT k 1e-4000
        XCLAIM t g bob 0 1-1 IDLE -1 TIME 5 RETRYCOUNT 4294967296 FORCE""";

    private final TestEngine engine = new TestEngine(b -> b.budget(new HeapBudget(4 << 20)));

    @Override
    public List<byte[]> seeds() {
      Grammar grammar = new Grammar(1, Workload.rules("ebb"));
      RandomCommands streams = new RandomCommands(1, true);
      List<String> seeds = new ArrayList<>(BY_CHANCE_OR_CLOCK.lines().toList());
      for (int i = 0; i < 600; i++) {
        String line =
            Arrays.stream(grammar.next("queued")).map(Object::toString).collect(joining(" "));
        seeds.add(
            line.replaceAll(" ([kchlszgpm])\\d+", " $1").replaceAll("([a-z]{12})[a-z]+", "$1"));
      }
      Stream.generate(streams::next)
          .limit(100)
          .forEach(line -> seeds.add(line.replace(" s ", " t ")));
      return seeds.stream().map(Bytes::of).toList();
    }

    @Override
    public boolean accepts(byte[] input) {
      DATA.lines().forEach(engine::run);
      List<Resp> replies =
          Bytes.text(input).lines().map(Wire::words).filter(this::isOnData).map(this::run).toList();
      replies.forEach(Soundness::checkAnswer);
      Soundness.check(engine.engine().core());
      return !replies.isEmpty() && replies.stream().noneMatch(Resp::isError);
    }

    private boolean isOnData(Object[] words) {
      Command command = engine.engine().core().commands().find(Wire.encode(words));
      return command != null
          && (command.is(Flag.WRITE) || command.is(Flag.READONLY))
          && !command.group().equals("scripting");
    }

    private Resp run(Object[] words) {
      engine.run("MULTI");
      engine.call(words);
      Resp replies = engine.call("EXEC");
      return replies.isError() ? replies : replies.get(0);
    }

    @Override
    public void close() {
      engine.close();
    }
  }
}
