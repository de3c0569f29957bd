package dev.cinnabar.cache;

import static dev.cinnabar.cache.CacheTest.MANY_IDS;
import static dev.cinnabar.cache.CacheTest.NO_LOAD;
import static dev.cinnabar.cache.CacheTest.await;
import static dev.cinnabar.cache.CacheTest.texts;
import static dev.cinnabar.cache.NearCacheTest.awaitCopy;
import static dev.cinnabar.cache.NearCacheTest.loadAndCopy;
import static dev.cinnabar.cache.NearCacheTest.near;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.support.ProxiedRedis;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The three recipes on a Redis whose links break. */
class CacheOutageTest {
  record Visitor(long visits) {}

  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final MeterRegistry meters = new SimpleMeterRegistry();

  private Cinnabar impatient() {
    return redis.open(options -> options.timeout(ofSeconds(1)).meters(meters));
  }

  @Test
  void readsCallTheirLoadersAndWritesThrow() {
    Cinnabar cinnabar = impatient();
    Cache<String> cache = texts(cinnabar).build();
    Records<Visitor> visitors = Records.of(cinnabar, "visitors", Visitor.class);
    await().until(() -> cache.get("a", id -> Optional.of("v1")).equals(cache.getIfPresent("a")));

    redis.proxy().goDown();

    assertThat(cache.get("a", id -> Optional.of("v2"))).contains("v2");
    assertThat(cache.getAll(MANY_IDS, CacheTest::echo)).hasSameSizeAs(MANY_IDS);
    assertThat(visitors.get("a", id -> Optional.of(new Visitor(1)))).contains(new Visitor(1));
    assertThatThrownBy(() -> visitors.get("a")).isInstanceOf(CinnabarException.class);
    assertThatThrownBy(() -> cache.invalidate("a")).isInstanceOf(CinnabarException.class);
    assertThat(meters.get("cinnabar.cache.store.failures").counter().count()).isPositive();

    redis.proxy().heal();
    await().untilAsserted(() -> assertThat(cache.getIfPresent("a")).contains("v1"));
  }

  @Test
  void aValueThatCannotBeStoredStillReachesItsCaller() {
    Cache<String> cache = texts(impatient()).build();

    Optional<String> value =
        cache.get(
            "a",
            id -> {
              redis.proxy().goDown();
              return Optional.of("v1");
            });

    assertThat(value).contains("v1");
  }

  @Test
  void aFullServerServesWhatItHasAndTheLoaderDoesTheRest() {
    Cinnabar cinnabar = redis.open();
    Cache<String> cache = texts(cinnabar).build();
    cache.put("a", "v1");

    cinnabar.call("CONFIG", "SET", "maxmemory", "1");

    assertThat(cache.get("a", NO_LOAD)).contains("v1");
    assertThat(cache.get("b", Optional::of)).contains("b");
    cache.invalidate("a");
    assertThat(cache.getIfPresent("a")).isEmpty();
  }

  @Test
  void aHitIsOnePlainRead() {
    Cache<String> cache = texts(redis.open()).build();
    Cinnabar admin = redis.openDirect();
    cache.put("a", "v1");
    admin.call("CONFIG", "RESETSTAT");

    assertThat(cache.get("a", NO_LOAD)).contains("v1");

    assertThat(admin.call("INFO", "commandstats").asString())
        .contains("cmdstat_mget:calls=1,")
        .doesNotContain("cmdstat_eval", "cmdstat_pttl");
  }

  @Test
  void aWriteThatTheNearCacheMissedInACutIsSeenDuringAndAfterIt() {
    Cache<String> cache = near(redis.open());
    Cache<String> writer = texts(redis.openDirect()).build();
    loadAndCopy(cache, "during", "v1");
    loadAndCopy(cache, "after", "v1");

    redis.proxy().refuseConnections();
    assertThat(redis.proxy().cutSubscribers()).isOne();
    writer.put("during", "v2");
    writer.put("after", "v2");

    await().untilAsserted(() -> assertThat(cache.getIfPresent("during")).contains("v2"));
    writer.put("during", "v3");
    assertThat(cache.getIfPresent("during")).contains("v3");

    redis.proxy().heal();
    awaitCopy(cache, "during");
    assertThat(cache.getIfPresent("after")).contains("v2");
  }

  @Test
  void aNearCacheNoticesALinkThatHasGoneSilent() {
    Cache<String> cache = near(impatient());
    await().ignoreExceptions().untilAsserted(() -> loadAndCopy(cache, "a", "v1"));

    redis.proxy().discardTrafficOfOpenConnections();
    texts(redis.openDirect()).build().put("a", "v2");

    await().untilAsserted(() -> assertThat(cache.getIfPresent("a")).contains("v2"));
  }

  @Test
  void aWriteWhoseReplyIsLostIsAppliedOnceAndAnswered() {
    Cinnabar cinnabar = redis.open();
    Cache<String> cache = texts(cinnabar).build();
    Records<Visitor> visitors = Records.of(cinnabar, "visitors", Visitor.class);
    Values<Long> values = Values.of(cinnabar, "values", Long.class);
    visitors.put("subject", new Visitor(0));

    redis.proxy().dropNextReplyTo("subject:load");
    assertThat(cache.get("subject", Optional::of)).contains("subject");
    for (long round = 1; round <= 2; round++) {
      redis.proxy().dropNextReplyTo("subject");
      assertThat(visitors.increment("subject", "visits", 1)).hasValue(round);
      redis.proxy().dropNextReplyTo("subject");
      assertThat(values.setIfAbsent("subject" + round, 0L)).isTrue();
      redis.proxy().dropNextReplyTo("subject");
      assertThat(values.compareAndSet("subject" + round, 0L, 1L)).isTrue();
    }

    assertThat(redis.proxy().droppedReplies()).isEqualTo(7);
    assertThat(cache.get("subject", NO_LOAD)).contains("subject");
  }
}
