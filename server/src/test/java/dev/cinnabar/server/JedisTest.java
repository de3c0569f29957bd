package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.AbstractTransaction;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.resps.Tuple;

/** Jedis on its default settings. */
class JedisTest {
  @RegisterExtension final TestServer server = new TestServer();
  @AutoClose private final RedisClient redis = RedisClient.create("127.0.0.1", server.port());

  @Test
  void usesTheDataTypes() {
    assertThat(redis.set("lock", "me", SetParams.setParams().nx().px(5000))).isEqualTo("OK");
    assertThat(redis.set("lock", "you", SetParams.setParams().nx())).isNull();
    redis.hset("user", "age", "7");
    assertThat(redis.hgetAll("user")).isEqualTo(Map.of("age", "7"));
    redis.zincrby("board", 2.5, "ann");
    assertThat(redis.zrangeWithScores("board", 0, -1)).containsExactly(new Tuple("ann", 2.5));
    redis.lpush("queue", "job");
    assertThat(redis.brpop(1, "queue")).containsExactly("queue", "job");
    StreamEntryID id = redis.xadd("log", StreamEntryID.NEW_ENTRY, Map.of("event", "paid"));
    assertThat(redis.xinfoStream("log").getLastGeneratedId()).isEqualTo(id);
  }

  @Test
  void runsPipelinesAndTransactions() {
    try (AbstractPipeline pipeline = redis.pipelined()) {
      for (int i = 0; i < 10_000; i++) {
        pipeline.incr("n");
      }
    }
    try (AbstractTransaction transaction = redis.multi()) {
      transaction.incr("n");
      assertThat(transaction.exec()).containsExactly(10_001L);
    }
  }

  @Test
  void runsScriptsAndFunctions() {
    assertThat(redis.eval("return cjson.encode({ARGV[1]})", List.of(), List.of("a")))
        .isEqualTo("[\"a\"]");
    redis.functionLoad(
        "#!lua name=demo\nredis.register_function('bump', function(keys)"
            + " return redis.call('INCR', keys[1]) end)");
    assertThat(redis.fcall("bump", List.of("n"), List.of())).isEqualTo(1L);
  }
}
