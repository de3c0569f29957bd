package dev.cinnabar.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.support.Store;
import dev.cinnabar.time.Time;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SequenceTest {
  private static long[] draw(Cinnabar cinnabar, int count) {
    return LongStream.generate(Sequence.of(cinnabar, "orders")::next).limit(count).toArray();
  }

  private static String onlyKey(Store store) {
    assertThat(store.keys()).hasSize(1);
    return store.keys().firstKey();
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    long id = Sequence.of(cinnabar, "orders").next();

    assertThat(Sequence.of(cinnabar, "orders").next()).isEqualTo(id + 1);
  }

  @OnEveryBackend
  void idsOfAFleetAreDistinctAndGrowInEachThread(Store store) {
    List<Cinnabar> fleet = List.of(store.open(), store.open(), store.open());
    List<long[]> drawn = Crowd.run(12, thread -> draw(fleet.get(thread % 3), 10_000));

    assertThat(drawn).allSatisfy(ids -> assertThat(ids).isSorted());
    assertThat(drawn.stream().flatMapToLong(Arrays::stream).distinct().count()).isEqualTo(120_000);
  }

  @OnEveryBackend(realTime = true)
  void noIdRepeatsAfterTheStoreLosesWritesThatWereDrawnAtFullSpeed(Store store) {
    Cinnabar before = store.open();
    Cinnabar afterRollback = store.open();
    Cinnabar afterTotalLoss = store.open();
    draw(before, 1);
    String key = onlyKey(store);
    String replicated = before.call("GET", key).asString();

    long greatest = draw(before, 200_000)[199_999];
    before.call("SET", key, replicated);
    long[] next = draw(afterRollback, 200_000);
    assertThat(next[0]).isGreaterThan(greatest);

    before.call("DEL", key);
    assertThat(draw(afterTotalLoss, 1)[0]).isGreaterThan(next[199_999]);
  }

  @OnEveryBackend
  void idsGoOnGrowingWhenTheStoresClockIsBehindThem(Store store) {
    Cinnabar cinnabar = store.open();
    draw(store.open(), 1);
    long tomorrow = store.now().plus(Duration.ofDays(1)).toEpochMilli() * 1000;
    cinnabar.call("SET", onlyKey(store), tomorrow);

    assertThat(draw(cinnabar, 1)).containsExactly((tomorrow + 1) * 1000);
    cinnabar.call("DEL", onlyKey(store));
    assertThat(draw(cinnabar, 1000)[999]).isEqualTo((tomorrow + 2) * 1000);
  }

  @OnEveryBackend
  void nextBatchIsFetchedBeforeItIsNeeded(Store store) {
    MeterRegistry meters = new SimpleMeterRegistry();
    draw(store.open(builder -> builder.meters(meters)), 600);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> meters.get("cinnabar.sequence.batches").counter().count() == 2);
  }

  @Test
  void callersWhoKeepWaitingGetMoreBatchesAtATime() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      MeterRegistry meters = new SimpleMeterRegistry();
      ManualClock clock = new ManualClock(Instant.EPOCH);
      Cinnabar cinnabar = redis.open(builder -> builder.meters(meters).clock(clock));
      Sequence orders = Sequence.of(cinnabar, "orders");
      Counter fetches = meters.get("cinnabar.sequence.batches").counter();
      // With every worker taken, no fetch is ever made ahead of its need.
      Semaphore gate = new Semaphore(0);
      Time time = cinnabar.kit("sequence", "orders").time();
      IntStream.range(0, 64).forEach(i -> time.execute(gate::acquireUninterruptibly));

      long[] ids = LongStream.generate(orders::next).limit((1 + 1 + 2 + 4 + 8) * 1000).toArray();
      assertThat(ids).isSorted().doesNotHaveDuplicates();
      assertThat(fetches.count()).isEqualTo(5);

      clock.advance(Duration.ofSeconds(2));
      draw(cinnabar, (16 + 8) * 1000);
      assertThat(fetches.count()).isEqualTo(7);
      orders.next();
      assertThat(fetches.count()).isEqualTo(8);
      gate.release(64);
    }
  }

  @OnEveryBackend
  void awkwardNamesDoNotCollide(Store store) {
    Cinnabar cinnabar = store.open();
    AwkwardIds.ALL.forEach(name -> Sequence.of(cinnabar, name).next());
    assertThat(store.keys()).hasSameSizeAs(AwkwardIds.ALL);
  }
}
