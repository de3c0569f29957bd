package dev.cinnabar.cache;

import static dev.cinnabar.cache.CacheTest.MANY_IDS;
import static dev.cinnabar.cache.CacheTest.NO_LOAD;
import static dev.cinnabar.cache.CacheTest.await;
import static dev.cinnabar.cache.CacheTest.echo;
import static dev.cinnabar.cache.CacheTest.keyOf;
import static dev.cinnabar.cache.CacheTest.texts;
import static dev.cinnabar.cache.SlowLoad.inBackground;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The part of the contract of {@link Cache} that concerns several callers at once. */
class CacheLoadingTest {
  private final MeterRegistry meters = new SimpleMeterRegistry();

  /** Its lease is so long that no stall of the machine lets it lapse. */
  private static Cache<String> open(Store store) {
    return texts(store.open()).loadLease(ofHours(1)).build();
  }

  @OnEveryBackend(realTime = true)
  void aCrowdOnManyClientsLoadsEachIdOnce(Store store) {
    List<Cache<String>> clients = List.of(open(store), open(store), open(store));
    List<String> ids = MANY_IDS.subList(0, 30);
    List<String> loaded = new CopyOnWriteArrayList<>();
    Function<Set<String>, Map<String, String>> loader =
        missing -> {
          loaded.addAll(missing);
          return echo(missing);
        };

    List<CompletableFuture<Map<String, String>>> crowd = new ArrayList<>();
    for (int seed = 0; seed < 18; seed++) {
      Cache<String> cache = clients.get(seed % clients.size());
      List<String> shuffled = new ArrayList<>(ids);
      Collections.shuffle(shuffled, new Random(seed));
      crowd.add(inBackground(() -> cache.getAll(shuffled, loader)));
    }

    crowd.forEach(read -> assertThat(read.join()).isEqualTo(echo(Set.copyOf(ids))));
    assertThat(loaded).containsExactlyInAnyOrderElementsOf(ids);
  }

  @OnEveryBackend(realTime = true)
  void aReadIsNeverOlderThanTheLastInvalidationThatHadReturned(Store store) {
    Cache<Long> writer = Cache.of(store.open(), "versions", Long.class, ofHours(1));
    Cache<Long> reader = Cache.of(store.open(), "versions", Long.class, ofHours(1));
    AtomicLong database = new AtomicLong();
    AtomicLong invalidated = new AtomicLong();
    long last = 200;
    Supplier<Long> reads =
        () -> {
          long least;
          do {
            least = invalidated.get();
            assertThat(reader.get("a", id -> Optional.of(database.get())).orElseThrow())
                .isGreaterThanOrEqualTo(least);
          } while (least < last);
          return least;
        };
    List<CompletableFuture<Long>> readers = List.of(inBackground(reads), inBackground(reads));

    for (long version = 1; version <= last; version++) {
      database.set(version);
      if (version % 20 == 0) {
        writer.clear();
      } else {
        writer.invalidate("a");
      }
      invalidated.set(version);
      assertThat(writer.get("a", id -> Optional.of(database.get()))).contains(version);
    }
    readers.forEach(CompletableFuture::join);
  }

  @OnEveryBackend
  void aSlowLoadHoldsUpItsOwnIdAlone(Store store) {
    Cache<String> cache = open(store);
    SlowLoad slow = new SlowLoad(cache, "a");
    CompletableFuture<Optional<String>> waiter = waitFor(store.open(), "a", NO_LOAD);

    for (String id : MANY_IDS.subList(0, 50)) {
      assertThat(cache.get(id, Optional::of)).contains(id);
    }
    assertThat(waiter).isNotDone();
    assertThat(store.keysWithoutTtl()).isEmpty();

    // A manual clock stands still, so it is the message that wakes the waiter.
    slow.finish("v1");
    assertThat(waiter.join()).contains("v1");
  }

  @OnEveryBackend
  void aWaiterLoadsWhenTheLoadThatItAwaitedFails(Store store) {
    SlowLoad slow = new SlowLoad(open(store), "a");
    CompletableFuture<Optional<String>> waiter = waitFor(store.open(), "a", Optional::of);

    slow.fail();

    assertThat(waiter.join()).contains("a");
  }

  @OnEveryBackend
  void aReadAfterAnInvalidationDoesNotJoinAnOlderLoad(Store store) {
    Cache<String> cache = open(store);
    SlowLoad slow = new SlowLoad(cache, "a");

    cache.invalidate("a");

    assertThat(cache.get("a", id -> Optional.of("v2"))).contains("v2");
    assertThat(slow.finish("v1")).contains("v1");
    assertThat(cache.get("a", NO_LOAD)).contains("v2");
  }

  @OnEveryBackend
  void aWaiterTakesOverFromALoaderThatDied(Store store) {
    Cinnabar dying = store.open();
    SlowLoad slow = new SlowLoad(texts(dying).loadLease(ofMillis(300)).build(), "a");
    Cache<String> cache = texts(store.open()).maxWait(ofHours(1)).build();
    CompletableFuture<Optional<String>> waiter = inBackground(() -> cache.get("a", Optional::of));

    dying.close();

    store.eventually(() -> assertThat(waiter).isCompletedWithValue(Optional.of("a")));
    assertThat(cache.getIfPresent("a")).contains("a");
    slow.fail();
  }

  @OnEveryBackend
  void aWaiterFreesAnIdFromALoaderThatHangs(Store store) {
    SlowLoad hung = new SlowLoad(open(store), "a");
    Cache<String> cache =
        texts(store.open(options -> options.meters(meters))).maxWait(ofMillis(100)).build();
    CompletableFuture<Optional<String>> waiter = inBackground(() -> cache.get("a", Optional::of));

    store.eventually(() -> assertThat(waiter).isCompletedWithValue(Optional.of("a")));

    hung.finish("late");
    assertThat(cache.getIfPresent("a")).contains("a");
    assertThat(meters.get("cinnabar.cache.wait.timeouts").counter().count()).isEqualTo(1);
  }

  @OnEveryBackend
  void loadersThatNeedEachOtherOnTwoThreadsEndInAnError(Store store) {
    Cache<String> cache = texts(store.open()).maxWait(ofMillis(100)).build();
    Phaser bothLoading = new Phaser(2);
    class Cycle implements Function<String, Optional<String>> {
      @Override
      public Optional<String> apply(String id) {
        if (bothLoading.getPhase() == 0) {
          bothLoading.arriveAndAwaitAdvance();
        }
        return cache.get(id.equals("x") ? "y" : "x", this);
      }
    }

    for (var read :
        Stream.of("x", "y").map(id -> inBackground(() -> cache.get(id, new Cycle()))).toList()) {
      store.eventually(() -> assertThat(read).isDone());
      assertThatThrownBy(read::join).hasMessageContaining("could never end");
    }
  }

  @OnEveryBackend
  void anInterruptEndsAWaitAndStaysSet(Store store) {
    Cache<String> cache = open(store);
    SlowLoad slow = new SlowLoad(cache, "a");

    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> cache.get("a", Optional::of))
        .isInstanceOf(CancellationException.class);

    assertThat(Thread.interrupted()).isTrue();
    slow.finish("late");
    assertThat(cache.get("a", Optional::of)).contains("late");
  }

  @OnEveryBackend
  void anEntryThatIsReadNearItsEndIsRefreshedBehindTheReader(Store store) {
    Cinnabar cinnabar = store.open();
    Cache<String> cache = texts(cinnabar).refreshAhead(ofMinutes(30)).build();
    Cache.of(cinnabar, "texts", String.class, ofMinutes(20)).putAll(Map.of("a", "v1", "b", "v1"));

    assertThat(cache.get("a", id -> Optional.of("v2"))).contains("v1");
    assertThat(cache.getAll(List.of("b"), ids -> Map.of("b", "v2"))).containsEntry("b", "v1");

    for (String id : List.of("a", "b")) {
      await().untilAsserted(() -> assertThat(cache.getIfPresent(id)).contains("v2"));
      assertThat(store.keys().get(keyOf(cinnabar, id)).orElseThrow()).isGreaterThan(ofMinutes(30));
    }
  }

  /** Starts a read, and returns when it is waiting for another's load. */
  private static CompletableFuture<Optional<String>> waitFor(
      Cinnabar cinnabar, String id, Function<String, Optional<String>> loader) {
    Cache<String> cache = texts(cinnabar).maxWait(ofHours(1)).build();
    CompletableFuture<Optional<String>> read = inBackground(() -> cache.get(id, loader));
    await()
        .until(() -> cinnabar.call("GET", keyOf(cinnabar, id) + ":load").asString().endsWith("+"));
    return read;
  }
}
