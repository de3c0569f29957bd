package dev.cinnabar.cache;

import static dev.cinnabar.cache.CacheTest.AWKWARD_IDS;
import static dev.cinnabar.cache.CacheTest.MANY_IDS;
import static dev.cinnabar.cache.SlowLoad.inBackground;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

class ValuesTest {
  private static Values<Long> numbers(Cinnabar cinnabar) {
    return Values.of(cinnabar, "numbers", Long.class);
  }

  @OnEveryBackend
  void aValueIsSetReadAndRemoved(Store store) {
    Values<Long> numbers = numbers(store.open());

    assertThat(numbers.get("a")).isEmpty();
    assertThat(numbers.setIfAbsent("a", 1L)).isTrue();
    assertThat(numbers.setIfAbsent("a", 2L, ofHours(1))).isFalse();
    assertThat(numbers.get("a")).contains(1L);
    assertThat(numbers.timeToLive("a")).isEmpty();
    numbers.set("a", Long.MIN_VALUE);
    assertThat(numbers(store.open()).get("a")).contains(Long.MIN_VALUE);
    assertThat(numbers.remove("a")).isTrue();
    assertThat(numbers.remove("a")).isFalse();
  }

  @OnEveryBackend
  void aTtlEndsTheValueUnlessAPlainSetReplacedIt(Store store) {
    Values<Long> numbers = numbers(store.open());
    numbers.set("set", 1L, ofMillis(20));
    numbers.setIfAbsent("absent", 1L, ofMillis(20));
    numbers.set("expired", 1L);
    assertThat(numbers.expire("expired", ofMillis(20))).isTrue();
    numbers.set("replaced", 1L, ofMillis(20));
    numbers.set("replaced", 2L);

    store.pass(ofMillis(30));

    assertThat(numbers.getAll(List.of("set", "absent", "expired", "replaced")))
        .isEqualTo(Map.of("replaced", 2L));
  }

  @OnEveryBackend
  void compareAndSetReplacesOnlyTheExpectedValueAndKeepsItsTtl(Store store) {
    Values<Long> numbers = numbers(store.open());
    assertThat(numbers.compareAndSet("a", 1L, 2L)).isFalse();
    numbers.set("a", 1L, ofHours(1));

    assertThat(numbers.compareAndSet("a", 7L, 2L)).isFalse();
    assertThat(numbers.compareAndSet("a", 1L, 2L)).isTrue();
    assertThat(numbers.get("a")).contains(2L);
    assertThat(numbers.timeToLive("a")).isPresent();
  }

  @OnEveryBackend
  void compareAndSetMatchesEqualValuesThatAreEncodedDifferently(Store store) {
    record Before(List<String> tags, int dropped) {}
    record After(Set<String> tags, String added) {}
    Cinnabar cinnabar = store.open();
    Values.of(cinnabar, "things", Before.class).set("a", new Before(List.of("y", "x", "y"), 1));
    Values<After> things = Values.of(cinnabar, "things", After.class);
    After next = new After(Set.of(), "new");

    assertThat(things.compareAndSet("a", new After(Set.of("x", "y"), null), next)).isTrue();
    assertThat(things.get("a")).contains(next);
  }

  @OnEveryBackend
  void racingClientsLoseNoUpdate(Store store) {
    numbers(store.open()).set("a", 0L);

    Stream.generate(() -> numbers(store.open()))
        .limit(4)
        .map(numbers -> inBackground(() -> addOneByOne(numbers, 25)))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(numbers(store.open()).get("a")).contains(100L);
  }

  private static int addOneByOne(Values<Long> numbers, int times) {
    int added = 0;
    while (added < times) {
      long seen = numbers.get("a").orElseThrow();
      added += numbers.compareAndSet("a", seen, seen + 1) ? 1 : 0;
    }
    return added;
  }

  @OnEveryBackend
  void garbageIsACountedMissThatOnlySetReplaces(Store store) {
    MeterRegistry meters = new SimpleMeterRegistry();
    Cinnabar cinnabar = store.open(options -> options.meters(meters));
    Values<Long> numbers = numbers(cinnabar);
    Values.of(cinnabar, "numbers", String.class).set("text", "many");
    cinnabar.call("RPUSH", cinnabar.kit("values", "numbers").keys().subject("list"), "x");

    assertThat(numbers.getAll(List.of("text", "list"))).isEmpty();
    assertThat(meters.get("cinnabar.values.undecodable").counter().count()).isEqualTo(2);
    for (String id : List.of("text", "list")) {
      assertThat(numbers.compareAndSet(id, 1L, 2L)).isFalse();
      assertThat(numbers.setIfAbsent(id, 2L)).isFalse();
      numbers.set(id, 3L);
      assertThat(numbers.get(id)).contains(3L);
    }
  }

  @OnEveryBackend
  void bulkCallsTakeTwentyThousandIdsOfAnyShape(Store store) {
    Values<List<Long>> lists = Values.of(store.open(), "{lists}", new TypeOf<List<Long>>() {});
    List<String> ids = Stream.concat(AWKWARD_IDS.stream(), MANY_IDS.stream()).toList();
    Map<String, List<Long>> all =
        ids.stream().collect(toMap(identity(), id -> List.of((long) id.hashCode())));

    lists.setAll(all);

    Map<String, List<Long>> read = lists.getAll(ids);
    assertThat(read).isEqualTo(all);
    assertThat(List.copyOf(read.keySet())).isEqualTo(ids);
  }
}
