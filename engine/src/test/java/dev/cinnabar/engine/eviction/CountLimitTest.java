package dev.cinnabar.engine.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.TestEngine;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountLimitTest {
  private static final int MOST = 2000;
  private static final String TOO_MANY_ELEMENTS = "a collection holds at most 2000 elements";
  private static final String TOO_MANY_KEYS = "holds at most 2000. Delete some";

  @RegisterExtension final TestEngine engine = new TestEngine();

  @BeforeEach
  void lowerTheLimit() {
    engine.engine().core().service(CountLimit.class).lowerTo(MOST);
  }

  /** Runs a command with one number after another until it is refused. Gives how often it ran. */
  private int fill(String adding, String refusal) {
    int added = 0;
    while (added <= MOST && !engine.run(adding.replace("#", "" + added)).contains(refusal)) {
      added++;
    }
    assertThat(added).isBetween(MOST - adding.split(" ", -1).length, MOST);
    return added;
  }

  @ParameterizedTest
  @CsvSource({
    "RPUSH k x, LLEN k, LPOP k",
    "SADD k #, SCARD k, SREM k 0",
    "HSET k # v, HLEN k, HDEL k 0",
    "ZADD k 1 #, ZCARD k, ZPOPMIN k",
    "GEOADD k 1 1 #, ZCARD k, ZREM k 0"
  })
  void fullCollectionRefusesToGrowUntilItHasShrunk(String adding, String count, String removing) {
    int added = fill(adding, TOO_MANY_ELEMENTS);
    String oneMore = adding.replace("#", "more");
    assertThat(engine.run(count)).isEqualTo(":" + added);
    engine.run(removing);
    assertThat(engine.run(oneMore)).startsWith(":");
    assertThat(engine.run(count)).isEqualTo(":" + added);
  }

  @Test
  void elementStaysWhereItIsIfItsTargetIsFull() {
    fill("RPUSH list x", TOO_MANY_ELEMENTS);
    fill("SADD set #", TOO_MANY_ELEMENTS);
    engine.run("RPUSH fewList a");
    engine.run("SADD fewSet a b c d e");
    for (String line :
        List.of(
            "LMOVE fewList list LEFT LEFT",
            "SMOVE fewSet set a",
            "SUNIONSTORE fewSet fewSet set",
            "ZUNIONSTORE fewList 2 fewSet set")) {
      assertThat(engine.run(line)).contains(TOO_MANY_ELEMENTS);
    }
    assertThat(engine.call("EVAL", "return redis.call('rpush', 'list', 1, 2, 3)", 0).text())
        .contains(TOO_MANY_ELEMENTS);
    assertThat(engine.run("LLEN fewList")).isEqualTo(":1");
    assertThat(engine.run("SCARD fewSet")).isEqualTo(":5");
    assertThat(engine.call("LMOVE", "list", "fewList", "LEFT", "LEFT").text()).isEqualTo("x");
  }

  @Test
  void fullDatabaseTakesNoKeyAndGivesThemUp() {
    int added = fill("SET # v", TOO_MANY_KEYS);
    assertThat(engine.run("MSET a 1 b 2 c 3")).contains(TOO_MANY_KEYS);
    engine.run("SELECT 1");
    assertThat(engine.run("SET other v")).isEqualTo("+OK");
    assertThat(engine.run("MOVE other 0")).contains(TOO_MANY_KEYS);
    assertThat(engine.run("COPY other other DB 0")).contains(TOO_MANY_KEYS);
    assertThat(engine.run("EXISTS other")).isEqualTo(":1");
    engine.run("SELECT 0");
    assertThat(engine.run("DBSIZE")).isEqualTo(":" + added);
    assertThat(engine.run("MOVE 0 1")).isEqualTo(":1");
    assertThat(engine.run("SET a v")).isEqualTo("+OK");
  }
}
