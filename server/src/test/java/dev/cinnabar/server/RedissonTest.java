package dev.cinnabar.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.redisson.Redisson;
import org.redisson.api.RBlockingQueue;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RMapCache;
import org.redisson.api.RRateLimiter;
import org.redisson.api.RTopic;
import org.redisson.api.RateType;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Redisson on its default settings. Nearly all that it does is a script. */
class RedissonTest {
  private static TestServer server;
  private static RedissonClient redisson;

  @BeforeAll
  static void connect() {
    server = new TestServer();
    Config config = new Config();
    config.useSingleServer().setAddress("redis://127.0.0.1:" + server.port());
    redisson = Redisson.create(config);
  }

  @AfterAll
  static void disconnect() {
    redisson.shutdown();
    server.close();
  }

  @Test
  void lockLetsOneThreadInAtATime() throws InterruptedException {
    RBucket<Integer> count = redisson.getBucket("count");
    count.set(0);
    Runnable work = () -> IntStream.range(0, 50).forEach(i -> incrementUnderLock(count));
    List<Thread> threads = Stream.generate(() -> new Thread(work)).limit(4).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(count.get()).isEqualTo(200);
  }

  private static void incrementUnderLock(RBucket<Integer> count) {
    RLock lock = redisson.getLock("lock");
    lock.lock();
    try {
      count.set(count.get() + 1);
    } finally {
      lock.unlock();
    }
  }

  @Test
  void rateLimiterAdmitsItsPermits() {
    RRateLimiter limiter = redisson.getRateLimiter("limiter");
    limiter.trySetRate(RateType.OVERALL, 5, Duration.ofMinutes(10));
    assertThat(IntStream.range(0, 12).filter(i -> limiter.tryAcquire()).count()).isEqualTo(5);
  }

  @Test
  void mapCacheExpiresSingleEntries() {
    RMapCache<String, String> cache = redisson.getMapCache("cache");
    cache.put("brief", "a", 100, MILLISECONDS);
    cache.put("lasting", "b", 600, SECONDS);
    await().until(() -> cache.get("brief") == null);
    assertThat(cache.get("lasting")).isEqualTo("b");
  }

  @Test
  @SuppressWarnings("deprecation") // Its successor is only in the paid edition.
  void delayedQueueDeliversInOrderOfTime() throws InterruptedException {
    RBlockingQueue<String> queue = redisson.getBlockingQueue("queue");
    var delayed = redisson.getDelayedQueue(queue);
    delayed.offer("never", 600, SECONDS);
    delayed.offer("soon", 100, MILLISECONDS);
    assertThat(queue.poll(30, SECONDS)).isEqualTo("soon");
    assertThat(delayed.readAll()).containsExactly("never");
    delayed.destroy();
  }

  @Test
  void topicDelivers() throws Exception {
    RTopic topic = redisson.getTopic("news");
    CompletableFuture<String> heard = new CompletableFuture<>();
    topic.addListener(String.class, (channel, message) -> heard.complete(message));
    assertThat(topic.publish("hello")).isOne();
    assertThat(heard.get(30, SECONDS)).isEqualTo("hello");
  }
}
