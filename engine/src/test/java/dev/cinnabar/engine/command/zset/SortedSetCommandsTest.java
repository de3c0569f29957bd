package dev.cinnabar.engine.command.zset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortedSetCommandsTest {
  private static final String CASES =
      """
      ZADD z 1 a 2 b 2 c 3.5 d -inf e inf f
      ZADD lex 0 a 0 aa 0 b 0 c 0 d
      SADD set a b x
      SET text v
      ZADD z 1
      ZADD z NX XX
      ZADD z 1 a 2
      ZADD z NX XX 1 a
      ZADD z GT LT 1 a
      ZADD z NX GT 1 a
      ZADD z INCR 1 a 2 b
      ZADD z 9 a x b
      ZADD text x a
      ZADD none XX 1 a
      ZADD none XX INCR 1 a
      EXISTS none
      ZINCRBY z -inf f
      ZINCRBY z NX a
      ZADD z CH GT 0 a 5 b 7 g
      ZMSCORE z a nobody b
      ZMSCORE none a b
      ZRANGE z 0 -1 WITHSCORES
      ZRANGE z 0 -1 LIMIT 1 1
      ZRANGE z 0 -1 LIMIT 1 -1
      ZRANGE z 0 -1 REV REV
      ZRANGE z 0 1 BYSCORE BYLEX
      ZRANGE z 0 1 BYSCORE LIMIT 1
      ZRANGE z 0 1 BYSCORE LIMIT x 1
      ZRANGE z a 1
      ZRANGE z a 1 BYSCORE
      ZRANGE lex a b BYLEX
      ZRANGE lex - + BYLEX WITHSCORES
      ZRANGEBYLEX lex -a +
      ZRANGEBYLEX lex + -
      ZRANGEBYLEX z - +
      ZREVRANGE z 0 1 REV
      ZRANGEBYSCORE z 0 1 BYSCORE
      ZRANGEBYSCORE z (-inf (inf
      ZRANGEBYSCORE z (inf inf
      ZRANGESTORE out z 0 -1 WITHSCORES
      ZRANGESTORE out z 0 2
      ZRANGESTORE out none 0 2
      EXISTS out
      ZCOUNT text x 1
      ZREMRANGEBYRANK none x 1
      ZPOPMIN z -1
      ZPOPMIN z x
      ZPOPMIN z 0
      ZPOPMIN z 1 2
      ZPOPMIN text 0
      ZMPOP 0 z MIN
      ZMPOP 2 z MIN
      ZMPOP 1 z UP
      ZMPOP 1 z MIN COUNT 0
      ZMPOP 2 none text MIN
      BZMPOP x 1 z MIN
      BZMPOP 0 2 none z MAX COUNT 2
      BZPOPMIN z -1
      BZPOPMIN none z 0
      BZPOPMAX text z 0
      MULTI
      BZPOPMIN none 0
      BZMPOP 0 1 none MIN
      EXEC
      ZUNION 0 z
      ZUNIONSTORE out -1 z
      ZUNION x z
      ZUNION 3 z set
      ZUNION 2 z text WEIGHTS x
      ZUNION 2 z set WEIGHTS 1
      ZUNION 2 z set WEIGHTS 1 x
      ZUNION 2 z set AGGREGATE MEAN
      ZUNIONSTORE out 2 z set WITHSCORES
      ZINTER 2 z set LIMIT 1
      ZDIFF 2 z set WEIGHTS 1 1
      ZDIFF 7 z none none none none none set WITHSCORES
      ZDIFF 2 set z WITHSCORES
      ZINTERCARD 2 z set LIMIT -1
      ZINTERCARD 2 z set LIMIT
      ZINTERCARD 2 z set WITHSCORES
      ZINTERSTORE text 2 z z
      TYPE text
      ZRANDMEMBER none
      ZRANDMEMBER none 2
      ZRANDMEMBER z 0
      ZRANDMEMBER z 1 SCORES
      ZADD one 0.5 a
      ZRANDMEMBER one
      ZRANDMEMBER one -3 WITHSCORES
      ZRANDMEMBER one 3 WITHSCORES
      ZSCAN none 0 NONSENSE
      ZSCAN z x
      ZSCAN z 0 COUNT 0
      ZSCAN set 0
      ZSCAN one 0 MATCH a*
      ZSCAN one 0 MATCH b*
      """;

  /** Redis 7.0 has no WITHSCORE. */
  private static final String CURRENT_CASES =
      """
      ZRANK z a WITHSCORE
      ZREVRANK z a WITHSCORE
      ZRANK z nobody WITHSCORE
      ZRANK none a WITHSCORE
      ZRANK z a WITHSCORES
      ZRANK z a WITHSCORE again
      """;

  /** Each %-word stands for a random argument. Only keys of %L have all scores equal. */
  private static final List<String> PATTERNS =
      """
      ZADD %K %S %M %S %M %S %M %S %M
      ZADD %K %S %M %S %M %S %M %S %M
      ZADD %K %O %O %S %M
      ZADD %L 0 %M 0 %M 0 %M 0 %M
      SADD s %M %M
      ZINCRBY %K %S %M
      ZREM %K %M %M
      ZCARD %A
      ZSCORE %A %M
      ZRANK %A %M
      ZREVRANK %A %M
      ZRANGE %A %I %I
      ZRANGE %A %I %I REV WITHSCORES
      ZREVRANGE %A %I %I
      ZRANGE %A %E %E BYSCORE REV LIMIT %N %I
      ZRANGEBYSCORE %A %E %E WITHSCORES LIMIT %N %I
      ZREVRANGEBYSCORE %A %E %E WITHSCORES
      ZRANGE %L %X %X BYLEX
      ZRANGEBYLEX %L %X %X LIMIT %N %I
      ZREVRANGEBYLEX %L %X %X LIMIT %N %I
      ZCOUNT %A %E %E
      ZLEXCOUNT %L %X %X
      ZRANGESTORE cut %A %E %E BYSCORE REV LIMIT %N %I
      ZRANGE cut 0 -1
      ZRANGESTORE out %A %I %I
      ZREMRANGEBYRANK %K %I %I
      ZREMRANGEBYSCORE %K %E %E
      ZREMRANGEBYLEX %L %X %X
      ZPOPMIN %K
      ZPOPMAX %K %N
      ZMPOP 2 out %K MAX COUNT %N
      ZUNION 3 %A %A %A WEIGHTS %S %S %S AGGREGATE %G WITHSCORES
      ZINTER 2 %A %A WEIGHTS %S %S AGGREGATE %G WITHSCORES
      ZDIFF 3 %A %A %A WITHSCORES
      ZINTERCARD 2 %A %A LIMIT %N
      ZUNIONSTORE %K 2 %A %A
      ZINTERSTORE out 3 %A %A %A AGGREGATE %G
      ZDIFFSTORE out 2 %A %A
      ZRANGE out 0 -1 WITHSCORES
      """
          .lines()
          .toList();

  @RegisterExtension final TestEngine engine = new TestEngine();

  private final Random random = new Random(5);

  @ParameterizedTest
  @CsvSource({"2, 128", "3, 128", "2, 0", "3, 0"})
  void answersOptionsAndErrorsAsRedisDoes(int protocol, int packedUpTo) {
    try (Twins twins = new Twins(protocol)) {
      twins.configure("zset-max-listpack-entries", packedUpTo);
      twins.run(CASES);
      if (Twins.REDIS_IS_CURRENT) {
        twins.run("ZADD z 1 a\n" + CURRENT_CASES);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 128", "3, 128", "2, 12", "3, 0"})
  void answersRandomCommandsAsRedisDoes(int protocol, int packedUpTo) {
    try (Twins twins = new Twins(protocol)) {
      twins.configure("zset-max-listpack-entries", packedUpTo);
      for (int i = 0; i < 4000; i++) {
        twins.run(randomCommand());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200, 400})
  void unitesLargeSetsAsRedisDoesHoweverTheyOverlap(int shift) {
    try (Twins twins = new Twins(2)) {
      for (int i = 0; i < 400; i++) {
        twins.same("ZADD", "a", random.nextInt(100), "m" + i);
        twins.same("ZADD", "b", random.nextInt(100), "m" + (i + shift));
        twins.same("SADD", "s", "m" + (i + shift));
      }
      twins.run("ZUNION 2 a b WITHSCORES\nZUNIONSTORE out 2 s a\nZREVRANGE out 0 -1 WITHSCORES");
    }
  }

  @Test
  void announcesTheEventsThatRedisDoes() {
    try (Twins twins = new Twins(2);
        Wire ours = new EngineWire(twins.engine());
        Wire theirs = twins.connectToRedis()) {
      twins.configure("notify-keyspace-events", "KA");
      assertThat(ours.call("PSUBSCRIBE", "*")).isEqualTo(theirs.call("PSUBSCRIBE", "*"));
      for (int i = 0; i < 1000; i++) {
        twins.run(randomCommand());
      }
      twins.same("PUBLISH", "end", "end");
      Resp expected;
      do {
        expected = theirs.read();
        assertThat(ours.read()).isEqualTo(expected);
      } while (!expected.get(2).text().equals("end"));
    }
  }

  @Test
  void servesBlockedClientsInTurnAndJournalsWhatTheyTook() {
    Replica replica = new Replica(engine.engine());
    try (EngineWire first = engine.connect();
        EngineWire second = engine.connect();
        EngineWire late = engine.connect();
        TestEngine restarted = new TestEngine()) {
      first.send("BZPOPMAX", "other", "z", 0);
      second.send("BZMPOP", 0, 1, "z", "MIN", "COUNT", 2);
      late.send("BZPOPMIN", "other", 1.5);
      engine.run("ZADD z 1 a 2 b 3 c 4 d");
      assertThat(first.read().texts()).containsExactly("z", "d", "4");
      assertThat(second.read().get(1).get(1).texts()).containsExactly("b", "2");
      engine.advance(1499);
      assertThat(late.isSilent()).isTrue();
      engine.advance(2);
      assertThat(late.read().isNil()).isTrue();
      replica.replayInto(restarted.engine());
      assertThat(restarted.call("ZRANGE", "z", 0, -1).texts()).containsExactly("c");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 600})
  void scansAndDrawsEveryMemberWithItsScore(int size) {
    IntStream.range(0, size).forEach(i -> engine.call("ZADD", "z", i, i));
    Set<String> scanned = new HashSet<>();
    String cursor = "0";
    do {
      Resp page = engine.call("ZSCAN", "z", cursor);
      scanned.addAll(membersThatEqualTheirScores(page.get(1)));
      cursor = page.get(0).text();
    } while (!cursor.equals("0"));
    assertThat(scanned).hasSize(size);
    assertThat(membersThatEqualTheirScores(engine.call("ZRANDMEMBER", "z", 15, "WITHSCORES")))
        .hasSize(15);
    Resp many = engine.call("ZRANDMEMBER", "z", -20 * size, "WITHSCORES");
    assertThat(membersThatEqualTheirScores(many)).isEqualTo(scanned);
  }

  private static Set<String> membersThatEqualTheirScores(Resp pairs) {
    List<String> texts = pairs.texts();
    for (int i = 0; i < texts.size(); i += 2) {
      assertThat(texts.get(i + 1)).isEqualTo(texts.get(i));
    }
    return new HashSet<>(texts);
  }

  private String randomCommand() {
    List<String> words = List.of(PATTERNS.get(random.nextInt(PATTERNS.size())).split(" ", -1));
    return words.stream().map(this::fillIn).collect(Collectors.joining(" "));
  }

  private String fillIn(String word) {
    return switch (word) {
      case "%K" -> oneOf("a", "b", "c");
      case "%L" -> "lex";
      case "%A" -> oneOf("a", "b", "c", "a", "b", "lex", "s", "none");
      case "%M" -> oneOf("", "m", "\u00e9") + random.nextInt(15);
      case "%S" -> oneOf("0", "-0", "1", "1", "2", "-3", "0.1", "2.5", "7", "1e20", "inf", "-inf");
      case "%E" -> oneOf("", "(") + fillIn("%S");
      case "%X" -> oneOf("-", "+", "[" + fillIn("%M"), "(" + fillIn("%M"), "[m", "(");
      case "%I" -> Integer.toString(random.nextInt(-20, 20));
      case "%N" -> Integer.toString(random.nextInt(4));
      case "%O" -> oneOf("NX", "XX", "GT", "LT", "CH", "INCR");
      case "%G" -> oneOf("SUM", "MIN", "MAX");
      default -> word;
    };
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @InBothProtocols
  void printsWholeScoresOfEveryLength(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      for (long power = 1; power < 1L << 53; power *= 10) {
        for (long score : new long[] {power - 1, power, power + 1, 7 * power, -power}) {
          twins.same("ZADD", "k", score, "m" + score);
        }
      }
      twins.run("ZRANGE k 0 -1 WITHSCORES");
    }
  }
}
