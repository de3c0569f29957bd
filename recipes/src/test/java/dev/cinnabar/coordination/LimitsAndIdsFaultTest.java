package dev.cinnabar.coordination;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.RateLimiter.Decision;
import dev.cinnabar.coordination.RateLimiter.Outage;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.support.ProxiedRedis;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** {@link RateLimiter}, {@link Once} and {@link Sequence} on a Redis whose link breaks. */
class LimitsAndIdsFaultTest {
  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final AtomicInteger runs = new AtomicInteger();

  /** For a test that waits for calls to fail. */
  private Cinnabar impatientClient() {
    return redis.open(builder -> builder.timeout(ofSeconds(2)).meters(meters));
  }

  private static <T> T onceTheStoreAnswers(Callable<T> call) {
    return await()
        .atMost(ofMinutes(1))
        .ignoreExceptionsInstanceOf(CinnabarException.class)
        .until(call, result -> true);
  }

  private static Once.Builder<Integer> orders(Cinnabar cinnabar) {
    return Once.builder(cinnabar, "orders", Integer.class, ofDays(1));
  }

  @Test
  void permitWhoseReplyIsLostIsChargedOnce() {
    RateLimiter limiter = RateLimiter.of(redis.open(), "api", 10, ofDays(1));
    for (int remaining = 9; remaining >= 0; remaining--) {
      redis.proxy().dropNextReplyTo("}:ann");
      assertThat(limiter.tryAcquire("ann")).isEqualTo(new Decision(true, remaining, Duration.ZERO));
    }
    assertThat(redis.proxy().droppedReplies()).isEqualTo(10);
  }

  @Test
  void limiterFollowsItsPolicyInAnOutageAndThenItsLimit() {
    Cinnabar cinnabar = impatientClient();
    Function<Outage, RateLimiter> limiter =
        outage -> RateLimiter.builder(cinnabar, "api", 1, ofDays(1)).onOutage(outage).build();
    RateLimiter byDefault = RateLimiter.of(cinnabar, "api", 1, ofDays(1));
    RateLimiter.of(redis.openDirect(), "api", 1, ofDays(1)).tryAcquire("ann");
    redis.proxy().goDown();

    assertThatThrownBy(() -> byDefault.tryAcquire("ann")).isInstanceOf(CinnabarException.class);
    assertThat(limiter.apply(Outage.ALLOW).tryAcquire("ann").allowed()).isTrue();
    assertThat(limiter.apply(Outage.REJECT).tryAcquire("bob"))
        .isEqualTo(new Decision(false, 0, ofSeconds(1)));
    assertThat(meters.get("cinnabar.limiter.failures").counter().count()).isEqualTo(3);

    redis.proxy().heal();
    assertThat(onceTheStoreAnswers(() -> byDefault.tryAcquire("ann")).allowed()).isFalse();
  }

  @Test
  void sequenceUsesUpItsBatchInAnOutageThenFailsThenGoesOn() {
    Sequence orders = Sequence.of(impatientClient(), "orders");
    long last = onceTheStoreAnswers(orders::next);
    redis.proxy().goDown();

    for (int i = 1; i < 1000; i++) {
      assertThat(orders.next()).isEqualTo(last + i);
    }
    assertThatThrownBy(orders::next).isInstanceOf(CinnabarException.class);
    redis.proxy().heal();
    assertThat(onceTheStoreAnswers(orders::next)).isGreaterThan(last + 999);
  }

  @Test
  void lostRepliesRepeatNoIdAndNoAction() {
    Cinnabar cinnabar = redis.open();
    Once<Integer> orders = orders(cinnabar).build();
    Set<Long> ids = new HashSet<>();
    redis.proxy().dropRepliesAtRandom(3, 0.2, "EVAL");
    for (int order = 1; order <= 20; order++) {
      assertThat(orders.run("r" + order, runs::incrementAndGet)).isEqualTo(order);
      assertThat(orders.run("r" + order, runs::incrementAndGet)).isEqualTo(order);
      for (int i = 0; i < 1000; i++) {
        ids.add(Sequence.of(cinnabar, "orders").next());
      }
    }
    assertThat(ids).hasSize(20_000);
    assertThat(redis.proxy().droppedReplies()).isPositive();
  }

  @Test
  void resultIsReturnedInAnOutageAndStoredAfterIt() {
    Once<Integer> orders = orders(impatientClient()).lease(ofMinutes(10)).build();
    Once.Action<Integer, RuntimeException> cutOff =
        () -> {
          redis.proxy().goDown();
          return runs.incrementAndGet();
        };
    assertThat(orders.run("a", cutOff)).isOne();
    assertThat(meters.get("cinnabar.once.unsaved").counter().count()).isOne();
    assertThatThrownBy(() -> orders.run("b", runs::incrementAndGet))
        .isInstanceOf(CinnabarException.class);

    Cinnabar other = redis.openDirect();
    assertThatThrownBy(() -> orders(other).maxWait(Duration.ZERO).build().run("a", () -> 2))
        .isInstanceOf(InProgressException.class);
    redis.proxy().heal();
    assertThat(orders(other).build().run("a", runs::incrementAndGet)).isOne();
    assertThat(runs).hasValue(1);
  }

  @Test
  void onceRefusesAStoreThatMayEvictUnlessToldOtherwise() {
    Cinnabar cinnabar = redis.open();
    cinnabar.call("CONFIG", "SET", "maxmemory", "1gb", "maxmemory-policy", "volatile-lru");

    assertThatIllegalStateException()
        .isThrownBy(() -> orders(cinnabar).build().run("a", runs::incrementAndGet))
        .withMessageContaining("volatile-lru");
    assertThat(orders(cinnabar).allowEviction().build().run("a", runs::incrementAndGet)).isOne();
  }
}
