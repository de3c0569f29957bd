package dev.cinnabar.junit;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import redis.clients.jedis.HostAndPort;

/** Each client is on its default settings. */
@WithCinnabar(cluster = true)
class ClusterClientsTest {
  @Test
  void lettuce(TestEngine engine) {
    RedisClusterClient client =
        RedisClusterClient.create(RedisURI.create(engine.host(), engine.port()));
    try (var connection = client.connect()) {
      var redis = connection.sync();
      redis.mset(Map.of("a", "1", "b", "2"));

      assertThat(redis.mget("a", "b")).map(KeyValue::getValue).containsExactly("1", "2");
      assertThat(ScanIterator.scan(redis).stream()).containsExactlyInAnyOrder("a", "b");
      assertThat(
              redis.<Long>eval("return redis.call('INCR', KEYS[1])", ScriptOutputType.INTEGER, "a"))
          .isEqualTo(2);
      assertThatThrownBy(() -> redis.rename("a", "b")).hasMessageStartingWith("CROSSSLOT");
      assertThat(ClusterPartitionParser.parse(redis.clusterShards()).getPartitionBySlot(16383))
          .satisfies(node -> assertThat(node.getUri().getPort()).isEqualTo(engine.port()));

      engine.restart();
      client.refreshPartitions();
      try (var afterwards = client.connect()) {
        assertThat(afterwards.sync().get("b")).isEqualTo("2");
      }
    } finally {
      client.shutdown(Duration.ZERO, Duration.ofSeconds(30));
    }
  }

  @Test
  void jedis(TestEngine engine) {
    HostAndPort node = new HostAndPort(engine.host(), engine.port());
    try (var jedis = redis.clients.jedis.RedisClusterClient.create(node)) {
      jedis.mset("{a}1", "1", "{a}2", "2");
      try (var pipeline = jedis.pipelined()) {
        pipeline.incr("b");
        pipeline.incr("c");
      }

      assertThat(jedis.mget("{a}1", "{a}2")).containsExactly("1", "2");
      assertThat(jedis.eval("return redis.call('INCR', KEYS[1])", List.of("b"), List.of()))
          .isEqualTo(2L);

      engine.restart();
      assertThat(jedis.get("c")).isEqualTo("1");
    }
  }

  @Test
  void redisson(TestEngine engine) throws Exception {
    Config config = new Config();
    config.useClusterServers().addNodeAddress("redis://" + engine.host() + ":" + engine.port());
    RedissonClient redisson = Redisson.create(config);
    try {
      RLock lock = redisson.getLock("order");
      assertThat(lock.tryLock()).isTrue();
      redisson.getMap("stock").put("tea", 3);
      assertThat(CompletableFuture.supplyAsync(lock::tryLock).get()).isFalse();
      lock.unlock();

      CompletableFuture<String> heard = new CompletableFuture<>();
      redisson.getShardedTopic("news").addListener(String.class, (topic, it) -> heard.complete(it));
      redisson.getShardedTopic("news").publish("hello");

      assertThat(heard.get(60, SECONDS)).isEqualTo("hello");
      assertThat(redisson.getMap("stock").get("tea")).isEqualTo(3);
      assertThat(redisson.getKeys().getKeys()).contains("stock").doesNotContain("order");
    } finally {
      redisson.shutdown(0, 30, SECONDS);
    }
  }

  @Test
  void cinnabarOverTheSocketMeetsTheOneInThisProcess(Cinnabar local, TestEngine engine) {
    try (Cinnabar remote = Cinnabar.open(engine.uri())) {
      Counters.of(remote, "views").addAll(Map.of("a", 1L, "b", 2L, "c", 3L));
      try (Lease held = Locks.of(remote, "orders").acquire("7")) {
        assertThat(held.token()).isPositive();
        assertThat(Locks.of(local, "orders").tryAcquire("7")).isEmpty();
      }

      assertThat(Counters.of(local, "views").get("c")).isEqualTo(3);
      assertThatThrownBy(() -> local.call("MGET", "a", "b")).hasMessageContaining("CROSSSLOT");
    }
  }
}
