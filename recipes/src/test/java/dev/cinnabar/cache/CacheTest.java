package dev.cinnabar.cache;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

class CacheTest {
  static final List<String> AWKWARD_IDS =
      List.of(
          "a",
          "{a}b",
          "a}b",
          "{}",
          "a:b",
          "a%3Ab",
          "a:load",
          "dead:order",
          "张三",
          "",
          "*",
          "\uD83D",
          "?",
          "generation");
  static final List<String> MANY_IDS = IntStream.range(0, 20_000).mapToObj(i -> "" + i).toList();

  static final Function<String, Optional<String>> NO_LOAD =
      id -> {
        throw new AssertionError(id + " was loaded");
      };

  private final MeterRegistry meters = new SimpleMeterRegistry();

  static Cache.Builder<String> texts(Cinnabar cinnabar) {
    return Cache.builder(cinnabar, "texts", String.class, ofHours(1));
  }

  private Cache<String> open(Store store) {
    return texts(store.open(options -> options.meters(meters))).build();
  }

  private double count(String what) {
    return meters.get("cinnabar.cache." + what).counter().count();
  }

  static Map<String, String> echo(Set<String> ids) {
    return ids.stream().collect(toMap(identity(), identity()));
  }

  @OnEveryBackend
  void aLoadedValueServesEveryClientUntilItIsInvalidated(Store store) {
    Cache<String> one = open(store);
    Cache<String> other = open(store);

    assertThat(one.get("a", id -> Optional.of("v1"))).contains("v1");
    assertThat(other.get("a", NO_LOAD)).contains("v1");
    other.invalidate("a");
    assertThat(one.getIfPresent("a")).isEmpty();
    assertThat(one.get("a", id -> Optional.of("v2"))).contains("v2");

    assertThat(count("hits")).isEqualTo(1);
    assertThat(count("misses")).isEqualTo(3);
    assertThat(meters.get("cinnabar.cache.loads").timer().count()).isEqualTo(2);
    assertThat(count("store.failures")).isZero();
    assertThat(store.keys()).hasSize(2);
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void anExpiredCacheLeavesNoKey(Store store) {
    Cache<String> cache = Cache.of(store.open(), "texts", String.class, ofMillis(50));
    cache.put("a", "v1");
    store.pass(ofMillis(60));

    assertThat(cache.getIfPresent("a")).isEmpty();
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void notFoundIsRememberedForAShorterTime(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> cache = texts(cinnabar).build();

    assertThat(cache.get("a", id -> Optional.empty())).isEmpty();
    assertThat(cache.get("a", NO_LOAD)).isEmpty();
    assertThat(store.keys().get(keyOf(cinnabar, "a")).orElseThrow())
        .isLessThanOrEqualTo(ofMinutes(1));

    cache.invalidate("a");
    assertThat(cache.get("a", id -> Optional.of("new"))).contains("new");
  }

  @OnEveryBackend
  void notFoundNeedNotBeRemembered(Store store) {
    Cache<String> cache = texts(store.open()).notFoundTtl(ofMillis(0)).build();

    assertThat(cache.get("a", id -> Optional.empty())).isEmpty();
    assertThat(cache.get("a", id -> Optional.of("new"))).contains("new");
  }

  @OnEveryBackend
  void timesToLiveAreSpreadBelowTheTtl(Store store) {
    open(store).putAll(echo(Set.copyOf(MANY_IDS.subList(0, 200))));

    List<Long> minutes =
        store.keys().entrySet().stream()
            .filter(key -> !key.getKey().endsWith(".generation"))
            .map(key -> key.getValue().orElseThrow().toMinutes())
            .toList();
    assertThat(minutes).hasSize(200).allMatch(left -> left >= 50 && left <= 60);
    assertThat(Set.copyOf(minutes)).hasSizeGreaterThan(4);
  }

  @OnEveryBackend
  void whatWasLoadedBeforeAWriteIsNotStoredAfterIt(Store store) {
    Cache<String> reader = open(store);
    Cache<String> writer = open(store);

    assertThat(storedAfter(reader, "a", writer::invalidate)).isEmpty();
    assertThat(storedAfter(reader, "b", id -> writer.clear())).isEmpty();
    assertThat(storedAfter(reader, "c", id -> writer.put(id, "v2"))).contains("v2");
    assertThat(
            storedAfter(
                reader,
                "d",
                id -> {
                  writer.clear();
                  writer.get(id, same -> Optional.of("v2"));
                }))
        .contains("v2");
  }

  private static Optional<String> storedAfter(
      Cache<String> cache, String id, Consumer<String> duringLoad) {
    Optional<String> loaded =
        cache.get(
            id,
            same -> {
              duringLoad.accept(id);
              return Optional.of("v1");
            });
    assertThat(loaded).contains("v1");
    return cache.getIfPresent(id);
  }

  @OnEveryBackend
  void aLoadersExceptionReachesTheCallerAndIsNotCached(Store store) {
    Cache<String> cache = open(store);
    RuntimeException failure = new IllegalStateException("the database is down");

    assertThatThrownBy(
            () ->
                cache.get(
                    "a",
                    id -> {
                      throw failure;
                    }))
        .isSameAs(failure);

    assertThat(count("load.failures")).isEqualTo(1);
    assertThat(store.keys().keySet()).noneMatch(key -> key.endsWith(":load"));
    assertThat(cache.get("a", id -> Optional.of("v1"))).contains("v1");
  }

  @OnEveryBackend
  void aValueThatCannotBeEncodedIsRefusedAndFreesItsId(Store store) {
    Cache<Object> cache = Cache.of(store.open(), "things", Object.class, ofHours(1));

    assertThatThrownBy(() -> cache.get("a", id -> Optional.of(new Object())))
        .isInstanceOf(CodecException.class);
    assertThat(store.keys().keySet()).noneMatch(key -> key.endsWith(":load"));
  }

  @OnEveryBackend
  void aLoaderMayReadOtherIdsButNotItsOwn(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> cache = texts(cinnabar).build();
    Cache<String> twin = texts(cinnabar).build();

    assertThat(cache.get("a", a -> cache.get("b", b -> Optional.of("deep")))).contains("deep");
    assertThatThrownBy(() -> cache.get("x", x -> cache.get("y", y -> twin.get("x", NO_LOAD))))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("'x' in texts");
    assertThat(cache.get("x", Optional::of)).contains("x");
  }

  @OnEveryBackend
  void clearEmptiesOneCacheAlone(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> cache = texts(cinnabar).build();
    Cache<String> neighbour = Cache.of(cinnabar, "texts:2", String.class, ofHours(1));
    cache.putAll(echo(Set.copyOf(AWKWARD_IDS)));
    neighbour.put("a", "kept");

    open(store).clear();
    cache.put("a", "new");

    assertThat(cache.getAll(AWKWARD_IDS, ids -> Map.of())).isEqualTo(Map.of("a", "new"));
    assertThat(neighbour.getIfPresent("a")).contains("kept");
  }

  @OnEveryBackend
  void aBulkGetLoadsOnlyWhatIsMissingAndKeepsTheOrder(Store store) {
    Cache<String> cache = open(store);
    cache.put("b", "cached");
    List<Set<String>> asked = new ArrayList<>();
    Function<Set<String>, Map<String, String>> loader =
        ids -> {
          asked.add(ids);
          return Map.of("a", "1", "c", "3", "unasked", "4");
        };

    for (int round = 0; round < 2; round++) {
      assertThat(cache.getAll(List.of("c", "b", "none", "a", "c"), loader))
          .containsExactly(Map.entry("c", "3"), Map.entry("b", "cached"), Map.entry("a", "1"));
    }
    assertThat(cache.getAll(List.of(), loader)).isEmpty();
    assertThat(asked).containsExactly(Set.of("c", "none", "a"));
    assertThat(cache.getIfPresent("unasked")).isEmpty();
  }

  @OnEveryBackend
  void bulkCallsTakeTwentyThousandIds(Store store) {
    Cache<String> cache = texts(store.open()).loadLease(ofMinutes(5)).build();
    Map<String, String> all = echo(Set.copyOf(MANY_IDS));
    List<Integer> batches = new ArrayList<>();
    Function<Set<String>, Map<String, String>> loader =
        ids -> {
          batches.add(ids.size());
          return echo(ids);
        };

    cache.putAll(all);
    assertThat(cache.getAll(MANY_IDS, loader)).isEqualTo(all);
    assertThat(batches).isEmpty();
    cache.invalidateAll(MANY_IDS);
    assertThat(cache.getAll(MANY_IDS, loader)).isEqualTo(all);
    assertThat(cache.getAll(MANY_IDS, loader)).isEqualTo(all);
    assertThat(batches).hasSize(20).containsOnly(1_000);
  }

  @OnEveryBackend
  void noTwoNamesOrIdsCollide(Store store) {
    Cinnabar cinnabar = store.open();
    List<String> names = List.of("a", "{a}b", "a}b", "{}", "a:b", "张三");
    for (boolean stored : List.of(false, true)) {
      for (String name : names) {
        Cache<Integer> cache = Cache.of(cinnabar, name, Integer.class, ofHours(1));
        for (String id : AWKWARD_IDS) {
          int own = names.indexOf(name) * 100 + AWKWARD_IDS.indexOf(id);
          assertThat(cache.get(id, same -> Optional.of(stored ? -1 : own))).contains(own);
        }
      }
    }
  }

  record Order(long id, LocalDateTime placed, List<Long> items) {}

  record LaterOrder(long id, String note, int parcels) {}

  @OnEveryBackend
  void valuesComeBackEqualAndOfTheirTypes(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<List<Long>> lists = Cache.of(cinnabar, "lists", new TypeOf<List<Long>>() {}, ofHours(1));
    Cache<Order> orders = Cache.of(cinnabar, "orders", Order.class, ofHours(1));
    Order order = new Order(Long.MAX_VALUE, LocalDateTime.of(2026, 3, 8, 2, 30), List.of(1L));
    lists.putAll(Map.of("some", List.of(1L, Long.MIN_VALUE), "none", List.of()));
    orders.put("1", order);

    assertThat(lists.getIfPresent("some")).contains(List.of(1L, Long.MIN_VALUE));
    assertThat(lists.getIfPresent("none")).contains(List.of());
    assertThat(orders.getIfPresent("1")).contains(order);
    assertThat(Cache.of(cinnabar, "orders", LaterOrder.class, ofHours(1)).getIfPresent("1"))
        .contains(new LaterOrder(Long.MAX_VALUE, null, 0));
  }

  @OnEveryBackend
  void garbageIsACountedMissAndIsReplaced(Store store) {
    Cinnabar raw = store.open();
    Cache<String> cache = open(store);
    cache.put("tail", "v1");
    raw.call("APPEND", keyOf(raw, "tail"), "}");
    raw.call("SET", keyOf(raw, "bytes"), new byte[] {-1, 0});
    raw.call("RPUSH", keyOf(raw, "list"), "x");

    for (String id : List.of("tail", "bytes", "list")) {
      assertThat(cache.get(id, same -> Optional.of("v2"))).contains("v2");
      assertThat(cache.get(id, NO_LOAD)).contains("v2");
    }
    assertThat(count("misses")).isEqualTo(3);
    assertThat(count("undecodable")).isEqualTo(2);
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void anEvictedGenerationBringsNoClearedEntryBack(Store store) {
    Cinnabar raw = store.open();
    Cache<String> cache = open(store);
    cache.putAll(echo(Set.copyOf(MANY_IDS.subList(0, 100))));
    cache.clear();
    cache.putAll(echo(Set.copyOf(MANY_IDS.subList(100, 200))));
    store.keys().keySet().stream()
        .filter(key -> key.endsWith(".generation"))
        .forEach(key -> raw.call("DEL", key));
    cache.putAll(echo(Set.copyOf(MANY_IDS.subList(200, 300))));

    assertThat(cache.getAll(MANY_IDS.subList(0, 100), ids -> Map.of())).isEmpty();
  }

  static ConditionFactory await() {
    return Awaitility.await().pollInterval(ofMillis(5)).atMost(ofMinutes(1));
  }

  static String keyOf(Cinnabar cinnabar, String id) {
    return cinnabar.kit("cache", "texts").keys().subject(id).name();
  }
}
