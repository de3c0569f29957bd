package dev.cinnabar.cache;

import static dev.cinnabar.cache.CacheTest.NO_LOAD;
import static dev.cinnabar.cache.CacheTest.await;
import static dev.cinnabar.cache.CacheTest.texts;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What only a manual clock can show: that something has not happened yet. */
class CacheTimingTest {
  private final ManualClock clock = new ManualClock(Instant.parse("2026-01-15T12:00:00Z"));
  private final MeterRegistry meters = new SimpleMeterRegistry();

  @AutoClose
  private final Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).meters(meters).open();

  @Test
  void aLivingLoaderKeepsItsLeaseHoweverLongItTakes() {
    Cache<String> cache = texts(cinnabar).build();
    SlowLoad slow = new SlowLoad(cache, "a");

    clock.advance(ofMinutes(10));
    slow.finish("v1");

    assertThat(cache.get("a", NO_LOAD)).contains("v1");
  }

  @Test
  void aShortLivedEntryDoesNotEndItsShardsOtherEntries() {
    Cache<String> cache = texts(cinnabar).build();
    cache.put("a", "v1");
    CacheTest.MANY_IDS.subList(0, 100).forEach(id -> cache.get(id, same -> Optional.empty()));

    clock.advance(ofMinutes(53));

    assertThat(cache.get("a", NO_LOAD)).contains("v1");
    assertThat(cache.get("0", Optional::of)).contains("0");
  }

  @Test
  void aFailedRefreshLeavesTheEntryAndIsTriedAgain() {
    Cache<String> cache = texts(cinnabar).refreshAhead(ofMinutes(30)).build();
    cache.put("a", "v1");
    clock.advance(ofMinutes(31));

    Function<String, Optional<String>> failing =
        id -> {
          throw new IllegalStateException("the database is down");
        };
    assertThat(cache.get("a", failing)).contains("v1");
    await().until(() -> meters.get("cinnabar.cache.refresh.failures").counter().count() == 1);
    assertThat(cache.get("a", NO_LOAD)).contains("v1");

    clock.advance(ofMinutes(4));
    assertThat(cache.get("a", id -> Optional.of("v2"))).contains("v1");
    await().untilAsserted(() -> assertThat(cache.getIfPresent("a")).contains("v2"));
  }

  @Test
  void aNearCopyGivesWayWhenItsEntryIsDueForRefresh() {
    Cache<String> cache =
        texts(cinnabar).refreshAhead(ofMinutes(30)).nearCache(10, ofHours(1)).build();
    NearCacheTest.loadAndCopy(cache, "a", "v1");
    clock.advance(ofMinutes(31));

    assertThat(cache.get("a", id -> Optional.of("v2"))).contains("v1");

    await().untilAsserted(() -> assertThat(cache.getIfPresent("a")).contains("v2"));
  }
}
