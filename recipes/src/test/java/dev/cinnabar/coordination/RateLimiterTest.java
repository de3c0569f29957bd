package dev.cinnabar.coordination;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.RateLimiter.Decision;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every algorithm promises on every backend. */
class RateLimiterTest {
  private static final Duration LONG = Duration.ofDays(1000);

  private static List<RateLimiter> everyAlgorithm(Cinnabar cinnabar, long limit, Duration period) {
    return List.of(
        RateLimiter.of(cinnabar, "api", limit, period),
        RateLimiter.builder(cinnabar, "api", limit, period).fixedWindow().build(),
        RateLimiter.builder(cinnabar, "api", limit, period).tokenBucket(limit).build());
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    var api = RateLimiter.of(cinnabar, "api", 100, Duration.ofMinutes(1));
    RateLimiter.Decision decision = api.tryAcquire("ann"); // allowed(), remaining(), retryAfter()

    var uploads =
        RateLimiter.builder(cinnabar, "upload-bytes", 1_000_000, Duration.ofSeconds(1))
            .tokenBucket(5_000_000)
            .onOutage(RateLimiter.Outage.ALLOW)
            .build();
    uploads.acquire("ann", 64_000); // waits until that many permits are free

    assertThat(decision).isEqualTo(new Decision(true, 99, Duration.ZERO));
  }

  @OnEveryBackend
  void takesAllOfACostOrNone(Store store) {
    for (RateLimiter limiter : everyAlgorithm(store.open(), 10, LONG)) {
      assertThat(limiter.tryAcquire("ann", 7)).isEqualTo(new Decision(true, 3, Duration.ZERO));
      Decision tooMuch = limiter.tryAcquire("ann", 4);
      assertThat(tooMuch.allowed()).isFalse();
      assertThat(tooMuch.remaining()).isEqualTo(3);
      assertThat(tooMuch.retryAfter()).isBetween(ofHours(1), LONG);
      assertThat(limiter.tryAcquire("ann", 3)).isEqualTo(new Decision(true, 0, Duration.ZERO));
      assertThat(limiter.remaining("bob")).isEqualTo(10);

      limiter.reset("ann");
      assertThat(limiter.remaining("ann")).isEqualTo(10);
    }
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void racingClientsGetExactlyTheLimit(Store store) {
    var clients =
        List.of(everyAlgorithm(store.open(), 100, LONG), everyAlgorithm(store.open(), 100, LONG));
    for (int i = 0; i < 3; i++) {
      int algorithm = i;
      List<Long> admitted =
          Crowd.run(
              16,
              thread -> {
                RateLimiter limiter = clients.get(thread % 2).get(algorithm);
                return IntStream.range(0, 20)
                    .filter(call -> limiter.tryAcquire("ann").allowed())
                    .count();
              });
      assertThat(admitted.stream().mapToLong(n -> n).sum()).isEqualTo(100);
    }
  }

  @OnEveryBackend
  void clientsWhoseClocksDifferShareOneLimit(Store store) {
    ManualClock ahead = new ManualClock(store.now().plus(ofHours(30)));
    ManualClock behind = new ManualClock(store.now().minus(ofMinutes(5)));
    var early = everyAlgorithm(store.open(builder -> builder.clock(ahead)), 2, ofHours(20));
    var late = everyAlgorithm(store.open(builder -> builder.clock(behind)), 2, ofHours(20));
    for (int i = 0; i < early.size(); i++) {
      assertThat(late.get(i).tryAcquire("ann").allowed()).isTrue();
      assertThat(early.get(i).tryAcquire("ann").allowed()).isTrue();
      assertThat(early.get(i).tryAcquire("ann").allowed()).isFalse();
      assertThat(late.get(i).tryAcquire("ann").allowed()).isFalse();
    }
  }

  @OnEveryBackend
  void changedLimitAppliesToWhatWasUsed(Store store) {
    Cinnabar cinnabar = store.open();
    everyAlgorithm(cinnabar, 100, LONG).forEach(limiter -> limiter.tryAcquire("ann", 8));

    for (RateLimiter lower : everyAlgorithm(cinnabar, 10, LONG)) {
      assertThat(lower.tryAcquire("ann").remaining()).isOne();
    }
    for (RateLimiter belowUse : everyAlgorithm(cinnabar, 5, LONG)) {
      Decision decision = belowUse.tryAcquire("ann");
      assertThat(decision.allowed()).isFalse();
      assertThat(decision.remaining()).isZero();
      assertThat(decision.retryAfter()).isBetween(ofHours(1), LONG.plusSeconds(1));
      assertThat(belowUse.remaining("ann")).isZero();
    }
    for (RateLimiter higher : everyAlgorithm(cinnabar, 200, LONG)) {
      assertThat(higher.remaining("ann")).isEqualTo(191);
    }
  }

  @OnEveryBackend
  void idleSubjectsLeaveNoKey(Store store) {
    everyAlgorithm(store.open(), 2, ofMillis(50)).forEach(limiter -> limiter.tryAcquire("ann"));
    store.pass(ofMillis(52));
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void largestLimitIsCountedExactly(Store store) {
    long limit = 1_000_000_000_000_000L;
    for (RateLimiter limiter : everyAlgorithm(store.open(), limit, LONG).subList(0, 2)) {
      assertThat(limiter.tryAcquire("ann").remaining()).isEqualTo(limit - 1);
      assertThat(limiter.tryAcquire("ann", limit).allowed()).isFalse();
      assertThat(limiter.tryAcquire("ann", limit - 1).allowed()).isTrue();
    }
  }

  @OnEveryBackend
  void awkwardNamesAndIdsDoNotCollide(Store store) {
    Cinnabar cinnabar = store.open();
    for (String name : AwkwardIds.ALL) {
      RateLimiter limiter = RateLimiter.of(cinnabar, name, 2, LONG);
      for (String id : AwkwardIds.ALL) {
        assertThat(limiter.tryAcquire(id).remaining()).as("%s in %s", id, name).isOne();
      }
    }
  }

  @OnEveryBackend(realTime = true)
  void waitingCallersGetTheirPermitsNoSoonerThanTheLimitAllows(Store store) {
    for (RateLimiter limiter : everyAlgorithm(store.open(), 1, ofMillis(30))) {
      var start = store.now();
      limiter.acquire("ann");
      limiter.acquire("ann");
      assertThat(limiter.tryAcquire("ann", ofMinutes(1)).allowed()).isTrue();
      assertThat(store.now()).isAfterOrEqualTo(start.plusMillis(59));
    }
  }

  @OnEveryBackend
  void waitEndsAtOnceIfItIsHopelessOrInterrupted(Store store) {
    MeterRegistry meters = new SimpleMeterRegistry();
    RateLimiter limiter = RateLimiter.of(store.open(b -> b.meters(meters)), "api", 1, LONG);
    limiter.acquire("ann");
    assertThat(limiter.tryAcquire("ann", ofHours(1)).allowed()).isFalse();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> limiter.acquire("ann")).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();

    assertThat(meters.get("cinnabar.limiter.admitted").counter().count()).isOne();
    assertThat(meters.get("cinnabar.limiter.rejected").counter().count()).isOne();
    assertThat(meters.get("cinnabar.limiter.waits").timer().count()).isOne();
  }

  @Test
  void badOptionsAreRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      var builder = RateLimiter.builder(cinnabar, "api", 5, LONG);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> RateLimiter.of(cinnabar, "api", 0, LONG))
          .withMessageStartingWith("limit is 0");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> RateLimiter.of(cinnabar, "api", 1, Duration.ZERO))
          .withMessageStartingWith("period is PT0S");
      for (long burst : new long[] {0, 1000}) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> builder.tokenBucket(burst))
            .withMessageStartingWith("burst is " + burst);
      }
      for (long cost : new long[] {-1, 0, 6}) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> builder.build().tryAcquire("ann", cost))
            .withMessageStartingWith("cost is " + cost);
      }
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.build().tryAcquire("ann", ofMillis(-1)))
          .withMessageStartingWith("maxWait is");
    }
  }
}
