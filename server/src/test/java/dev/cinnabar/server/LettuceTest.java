package dev.cinnabar.server;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.Consumer;
import io.lettuce.core.GeoArgs;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.ScoredValue;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.TrackingArgs;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Lettuce on its default settings. */
class LettuceTest {
  @RegisterExtension final TestServer server = new TestServer();
  private final RedisClient client = RedisClient.create("redis://127.0.0.1:" + server.port());
  private final StatefulRedisConnection<String, String> connection = client.connect();
  private final RedisCommands<String, String> redis = connection.sync();

  @AfterEach
  void disconnect() {
    client.close();
  }

  @Test
  void usesEveryDataType() {
    redis.set("name", "张三", SetArgs.Builder.ex(60));
    assertThat(redis.get("name")).isEqualTo("张三");
    redis.hset("user", Map.of("age", "7"));
    assertThat(redis.hexpire("user", 60, "age")).containsExactly(1L);
    assertThat(redis.hgetall("user")).isEqualTo(Map.of("age", "7"));
    redis.rpush("list", "a", "b");
    assertThat(redis.blpop(1, "list").getValue()).isEqualTo("a");
    redis.sadd("set", "a");
    assertThat(redis.smembers("set")).containsExactly("a");
    redis.zadd("board", 1.5, "ann");
    assertThat(redis.zrangeWithScores("board", 0, -1))
        .containsExactly(ScoredValue.just(1.5, "ann"));
    redis.setbit("bits", 9, 1);
    assertThat(redis.bitcount("bits")).isOne();
    redis.pfadd("visitors", "a", "b", "a");
    assertThat(redis.pfcount("visitors")).isEqualTo(2);
    redis.geoadd("shops", 13.4, 52.5, "berlin");
    assertThat(redis.georadius("shops", 13, 52, 100, GeoArgs.Unit.km)).containsExactly("berlin");
    assertThat(ScanIterator.scan(redis).stream()).hasSize(8);
  }

  @Test
  @SuppressWarnings("unchecked") // Lettuce takes a generic array.
  void consumesAStreamInAGroup() {
    redis.xgroupCreate(StreamOffset.latest("log"), "g", XGroupCreateArgs.Builder.mkstream());
    String id = redis.xadd("log", "event", "paid");
    assertThat(redis.xreadgroup(Consumer.from("g", "c"), StreamOffset.lastConsumed("log")))
        .singleElement()
        .satisfies(message -> assertThat(message.getBody()).isEqualTo(Map.of("event", "paid")));
    assertThat(redis.xack("log", "g", id)).isOne();
  }

  @Test
  void runsTransactionsAndScripts() {
    redis.watch("n");
    client.connect().sync().incr("n");
    redis.multi();
    redis.incr("n");
    assertThat(redis.exec().wasDiscarded()).isTrue();
    String sha = redis.scriptLoad("return redis.call('INCRBY', KEYS[1], ARGV[1])");
    assertThat(redis.<Long>evalsha(sha, ScriptOutputType.INTEGER, new String[] {"n"}, "4"))
        .isEqualTo(5);
  }

  @Test
  void hearsMessagesAndInvalidations() throws Exception {
    CompletableFuture<String> heard = new CompletableFuture<>();
    StatefulRedisPubSubConnection<String, String> subscriber = client.connectPubSub();
    subscriber.addListener(
        new RedisPubSubAdapter<>() {
          @Override
          public void message(String channel, String message) {
            heard.complete(message);
          }
        });
    subscriber.sync().subscribe("news");
    redis.publish("news", "hello");
    assertThat(heard.get(30, SECONDS)).isEqualTo("hello");

    CompletableFuture<String> pushed = new CompletableFuture<>();
    connection.addListener(message -> pushed.complete(message.getType()));
    redis.clientTracking(TrackingArgs.Builder.enabled());
    redis.get("cached");
    client.connect().sync().set("cached", "new");
    assertThat(pushed.get(30, SECONDS)).isEqualTo("invalidate");
  }
}
