package dev.cinnabar.cache;

import static dev.cinnabar.cache.CacheTest.AWKWARD_IDS;
import static dev.cinnabar.cache.CacheTest.MANY_IDS;
import static dev.cinnabar.cache.CacheTest.await;
import static dev.cinnabar.cache.CacheTest.echo;
import static dev.cinnabar.cache.CacheTest.keyOf;
import static dev.cinnabar.cache.CacheTest.texts;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.Codec;
import dev.cinnabar.codec.Format;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.Keys;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

class NearCacheTest {
  static Cache<String> near(Cinnabar cinnabar) {
    return texts(cinnabar).nearCache(100, ofHours(1)).build();
  }

  /** Only a copy gives the same object twice. */
  static void awaitCopy(Cache<String> cache, String id) {
    await()
        .untilAsserted(
            () ->
                assertThat(cache.getIfPresent(id))
                    .containsSame(cache.getIfPresent(id).orElseThrow()));
  }

  /** A load sends no message, which could remove the copy later. */
  static void loadAndCopy(Cache<String> cache, String id, String value) {
    cache.get(id, same -> Optional.of(value));
    awaitCopy(cache, id);
  }

  @OnEveryBackend
  void aCopyIsServedWithoutTheStore(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> cache = near(cinnabar);
    loadAndCopy(cache, "a", "v1");

    cinnabar.call("DEL", keyOf(cinnabar, "a"));

    assertThat(cache.getIfPresent("a")).contains("v1");
    assertThat(cache.getAll(List.of("b", "a"), CacheTest::echo))
        .containsExactly(Map.entry("b", "b"), Map.entry("a", "v1"));
  }

  @OnEveryBackend
  void aWriteThroughTheSameCinnabarIsSeenAtOnce(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> cache = near(cinnabar);
    Cache<String> writer = texts(cinnabar).build();
    List.of("a", "b", "c").forEach(id -> loadAndCopy(cache, id, "v1"));

    writer.put("a", "v2");
    assertThat(cache.getIfPresent("a")).contains("v2");
    writer.invalidate("b");
    assertThat(cache.getIfPresent("b")).isEmpty();
    writer.clear();
    assertThat(cache.getIfPresent("c")).isEmpty();
  }

  @OnEveryBackend
  void writesOfAClientWithoutANearCacheArrive(Store store) {
    Cache<String> cache = near(store.open());
    Cache<String> writer = texts(store.open()).build();
    AWKWARD_IDS.forEach(id -> loadAndCopy(cache, id, "v1"));

    for (String id : AWKWARD_IDS) {
      writer.put(id, "v2");
      await().untilAsserted(() -> assertThat(cache.getIfPresent(id)).contains("v2"));
    }
    writer.invalidate("a");
    await().until(() -> cache.getIfPresent("a").isEmpty());
    awaitCopy(cache, "a:b");
    writer.clear();
    await().until(() -> cache.getIfPresent("a:b").isEmpty());
  }

  @OnEveryBackend
  void aReplyThatAnInvalidationOvertookIsNotKept(Store store) {
    AtomicReference<Runnable> onNextReply = new AtomicReference<>(() -> {});
    Cache<String> cache = near(store.open(options -> options.codec(decodingAfter(onNextReply))));
    Cache<String> writer = texts(store.open()).build();
    String marker = sameShardAs("a", store.open());
    loadAndCopy(cache, marker, "v1");
    writer.get("a", id -> Optional.of("v1"));

    onNextReply.set(
        () -> {
          writer.put("a", "v2");
          writer.invalidate(marker);
          await().until(() -> cache.getIfPresent(marker).isEmpty());
        });

    assertThat(cache.getIfPresent("a")).contains("v1");
    assertThat(cache.getIfPresent("a")).contains("v2");
  }

  /** Messages about one shard come from one node, and so in order. */
  private static String sameShardAs(String id, Cinnabar cinnabar) {
    Keys keys = cinnabar.kit("cache", "texts").keys();
    return MANY_IDS.stream()
        .filter(other -> keys.shardOf(other).equals(keys.shardOf(id)))
        .findFirst()
        .orElseThrow();
  }

  private static Codec decodingAfter(AtomicReference<Runnable> once) {
    return new Codec() {
      @Override
      public <T> Format<T> format(TypeOf<T> type) {
        Format<T> json = Codec.json().format(type);
        return new Format<>() {
          @Override
          public byte[] encode(T value) {
            return json.encode(value);
          }

          @Override
          public T decode(byte[] bytes) {
            once.getAndSet(() -> {}).run();
            return json.decode(bytes);
          }
        };
      }
    };
  }

  @OnEveryBackend
  void noCopyOutlivesItsEntryOrItsGreatestAge(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> lasting = near(cinnabar);
    Cache<String> brief = texts(cinnabar).nearCache(100, ofMillis(100)).build();
    loadAndCopy(lasting, "listening", "v1");
    Cache.of(cinnabar, "texts", String.class, ofMillis(100)).get("expiring", Optional::of);
    lasting.getIfPresent("expiring");
    loadAndCopy(brief, "unannounced", "v1");
    cinnabar.call("DEL", keyOf(cinnabar, "unannounced"));

    store.pass(ofMillis(110));

    assertThat(lasting.getIfPresent("expiring")).isEmpty();
    assertThat(brief.getIfPresent("unannounced")).isEmpty();
  }

  @OnEveryBackend
  void theNumberOfCopiesIsBounded(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> cache = texts(cinnabar).nearCache(10, ofHours(1)).build();
    List<String> ids = MANY_IDS.subList(0, 100);
    loadAndCopy(cache, "listening", "v1");
    for (int round = 0; round < 2; round++) {
      assertThat(cache.getAll(ids, CacheTest::echo)).isEqualTo(echo(Set.copyOf(ids)));
    }

    ids.forEach(id -> cinnabar.call("DEL", keyOf(cinnabar, id)));

    assertThat(ids)
        .filteredOn(id -> cache.getIfPresent(id).isPresent())
        .hasSizeLessThanOrEqualTo(10);
  }
}
