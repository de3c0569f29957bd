package dev.cinnabar.coordination;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.RateLimiter.Decision;
import dev.cinnabar.engine.time.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When each algorithm gives permits back, on a manual clock. */
class RateLimiterTimingTest {
  private static final long PERIOD = 6400;

  private final ManualClock clock = new ManualClock(Instant.parse("2026-01-15T12:00:00.123Z"));
  @AutoClose private final Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open();

  private final NavigableMap<Long, Long> admitted = new TreeMap<>();

  private long admittedInLast(long millis) {
    return admitted.tailMap(clock.millis() - millis, false).values().stream()
        .mapToLong(cost -> cost)
        .sum();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 7, 64, 65, 1000, 1_000_000})
  void noWindowAdmitsMoreThanTheLimitAndNoPermitIsOverASliceLate(long limit) {
    RateLimiter limiter = RateLimiter.of(cinnabar, "api", limit, ofMillis(PERIOD));
    long lateness = limit <= 64 ? 0 : PERIOD / 64;
    Random random = new Random(limit);
    int rejections = 0;
    for (int call = 0; call < 10_000; call++) {
      clock.advance(ofMillis(random.nextLong(random.nextInt(500) == 0 ? 2 * PERIOD : 40)));
      long cost = 1 + random.nextLong(random.nextInt(200) == 0 ? limit : 1 + limit / 100);
      Decision decision = limiter.tryAcquire("ann", cost);
      if (!decision.allowed()) {
        rejections++;
        assertThat(admittedInLast(PERIOD + lateness) + cost).isGreaterThan(limit);
        if (random.nextInt(10) > 0) {
          continue;
        }
        clock.advance(decision.retryAfter().minusMillis(1));
        assertThat(limiter.tryAcquire("ann", cost).allowed()).isFalse();
        clock.advance(ofMillis(1));
        decision = limiter.tryAcquire("ann", cost);
        assertThat(decision.allowed()).isTrue();
      }
      admitted.merge(clock.millis(), cost, Long::sum);
      assertThat(admittedInLast(PERIOD)).isLessThanOrEqualTo(limit - decision.remaining());
      assertThat(decision.remaining()).isNotNegative();
    }
    assertThat(rejections).isGreaterThan(100);
  }

  @Test
  void stateStaysSmallForALimitOfAMillion() {
    RateLimiter limiter = RateLimiter.of(cinnabar, "api", 1_000_000, ofMinutes(1));
    limiter.tryAcquire("ann");
    String key = cinnabar.call("KEYS", "*:ann").get(0).asString();
    for (int call = 0; call < 30_000; call++) {
      clock.advance(ofMillis(5));
      assertThat(limiter.tryAcquire("ann", 80).allowed()).isTrue();
      assertThat(cinnabar.call("STRLEN", key).asLong()).isBetween(24L, 1100L);
    }
  }

  @Test
  void fixedWindowGivesAllBackOnePeriodAfterItsFirstAdmission() {
    var limiter = RateLimiter.builder(cinnabar, "api", 3, ofMinutes(1)).fixedWindow().build();
    limiter.tryAcquire("ann");
    clock.advance(ofSeconds(50));
    limiter.tryAcquire("ann", 2);
    assertThat(limiter.tryAcquire("ann")).isEqualTo(new Decision(false, 0, ofSeconds(10)));

    clock.advance(ofSeconds(10));
    assertThat(limiter.tryAcquire("ann", 3).allowed()).isTrue();
    assertThat(limiter.tryAcquire("ann").retryAfter()).isEqualTo(ofMinutes(1));
  }

  @Test
  void bucketRefillsEvenlyWithoutDriftUpToItsBurst() {
    var limiter = RateLimiter.builder(cinnabar, "api", 3, ofSeconds(1)).tokenBucket(10).build();
    limiter.tryAcquire("ann", 10);
    assertThat(limiter.tryAcquire("ann").retryAfter()).isEqualTo(Duration.ofNanos(333_334_000));

    int allowed = 0;
    for (int call = 0; call < 10_000; call++) {
      clock.advance(ofMillis(7));
      allowed += limiter.tryAcquire("ann").allowed() ? 1 : 0;
    }
    assertThat(allowed).isEqualTo(3 * 70);

    clock.advance(ofSeconds(3));
    assertThat(limiter.remaining("ann")).isEqualTo(9);
    clock.advance(ofMinutes(1));
    assertThat(limiter.remaining("ann")).isEqualTo(10);
  }

  @Test
  void lowerLimitWaitsUntilEnoughOfWhatWasUsedHasLapsed() {
    RateLimiter before = RateLimiter.of(cinnabar, "api", 10, ofMinutes(1));
    for (int call = 0; call < 10; call++) {
      before.tryAcquire("ann");
      clock.advance(ofSeconds(1));
    }
    assertThat(RateLimiter.of(cinnabar, "api", 3, ofMinutes(1)).tryAcquire("ann"))
        .isEqualTo(new Decision(false, 0, ofSeconds(57)));
  }
}
