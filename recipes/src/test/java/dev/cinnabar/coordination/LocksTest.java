package dev.cinnabar.coordination;

import static dev.cinnabar.coordination.Contender.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LocksTest {
  private static final Duration SHORT = Duration.ofMillis(100);
  private static final List<String> AWKWARD =
      List.of("a", "{a}b", "a}b", "{}", "a:b", "a:line", "dead:order", "张三", ".token");

  private static Locks orders(Store store) {
    return Locks.of(store.open(), "orders");
  }

  /** A client whose clock stands still, so that it renews nothing and notices nothing. */
  static Cinnabar paused(Store store) {
    return store.open(options -> options.clock(new ManualClock(store.now())));
  }

  private static String keyEndingWith(Store store, String end) {
    return store.keys().keySet().stream().filter(key -> key.endsWith(end)).findAny().orElseThrow();
  }

  @OnEveryBackend
  void heldLockKeepsEveryoneElseOutUntilItIsReleased(Store store) {
    Locks mine = orders(store);
    Locks theirs = orders(store);

    Lease lease = mine.acquire("7");
    assertThat(lease.isHeld()).isTrue();
    assertThat(theirs.isLocked("7")).isTrue();
    assertThat(theirs.tryAcquire("7")).isEmpty();
    assertThat(mine.tryAcquire("7")).isEmpty();
    assertThat(theirs.tryAcquire("8")).isPresent();

    assertThat(lease.release()).isTrue();
    assertThat(lease.isHeld()).isFalse();
    assertThat(theirs.isLocked("7")).isFalse();
    assertThat(theirs.acquire("7").token()).isGreaterThan(lease.token());

    lease.close();
    assertThat(lease.release()).isTrue();
    assertThat(mine.isLocked("7")).isTrue();
  }

  @OnEveryBackend
  void threadsOfSeveralClientsHoldOneAtATimeWithGrowingTokens(Store store) {
    List<Locks> clients = List.of(orders(store), orders(store), orders(store));
    AtomicInteger inside = new AtomicInteger();
    List<Long> tokens = new ArrayList<>();
    List<Contender<Void>> threads = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      Locks locks = clients.get(i % clients.size());
      threads.add(
          Contender.start(
              () -> {
                for (int hold = 0; hold < 50; hold++) {
                  try (Lease lease = locks.acquire("7")) {
                    assertThat(inside.incrementAndGet()).isOne();
                    synchronized (tokens) {
                      tokens.add(lease.token());
                    }
                    inside.decrementAndGet();
                  }
                }
                return null;
              }));
    }
    threads.forEach(Contender::result);

    assertThat(tokens).hasSize(600).isSorted().doesNotHaveDuplicates();
  }

  @OnEveryBackend
  void busyProcessStarvesNoOther(Store store) {
    Locks busy = orders(store);
    AtomicBoolean stop = new AtomicBoolean();
    AtomicInteger holds = new AtomicInteger();
    List<Contender<Void>> threads = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      threads.add(
          Contender.start(
              () -> {
                while (!stop.get()) {
                  busy.acquire("7").close();
                  holds.incrementAndGet();
                }
                return null;
              }));
    }
    patiently().until(() -> holds.get() > 50);

    Locks other = orders(store);
    try {
      assertThat(Contender.start(() -> other.acquire("7").release()).result()).isTrue();
    } finally {
      stop.set(true);
    }
    threads.forEach(Contender::result);
  }

  @OnEveryBackend
  void lapsedLeaseCannotReleaseTheNextHolder(Store store) {
    Lease lapsed = Locks.builder(paused(store), "orders").lease(SHORT).build().acquire("7");
    store.pass(SHORT.multipliedBy(2));
    Lease next = orders(store).tryAcquire("7").orElseThrow();

    assertThatThrownBy(lapsed::close)
        .isInstanceOf(LeaseLostException.class)
        .hasMessageContainingAll("'7'", "'orders'", "no longer had it");
    assertThat(lapsed.release()).isFalse();
    assertThat(next.token()).isGreaterThan(lapsed.token());
    assertThat(next.release()).isTrue();
  }

  @OnEveryBackend
  void waiterGetsADeadHoldersLockByPolling(Store store) {
    Lease dead = Locks.builder(paused(store), "orders").lease(SHORT).build().acquire("7");
    Locks locks = orders(store);
    Contender<Lease> waiter = Contender.start(() -> locks.acquire("7"));

    store.eventually(() -> assertThat(waiter.isDone()).isTrue());
    assertThat(waiter.result().token()).isGreaterThan(dead.token());
  }

  @OnEveryBackend
  void manyLeasesRenewThemselvesForLongerThanTheirLength(Store store) {
    ManualClock clock = store.manualClock().orElseGet(() -> new ManualClock(store.now()));
    Cinnabar client = store.open(options -> options.clock(clock));
    Locks locks = Locks.builder(client, "orders").lease(Duration.ofMinutes(5)).build();
    List<Lease> leases = IntStream.range(0, 100).mapToObj(i -> locks.acquire("o" + i)).toList();
    Object[] readEnd = {"ZRANGE", keyEndingWith(store, ":o7"), 0, 0, "WITHSCORES"};
    double firstEnd = client.call(readEnd).get(1).asDouble();

    store.pass(Duration.ofMillis(2));
    clock.advance(Duration.ofMinutes(11));

    assertThat(client.call(readEnd).get(1).asDouble()).isGreaterThan(firstEnd);
    assertThat(leases).allMatch(Lease::isHeld).allMatch(Lease::release);
  }

  @OnEveryBackend
  void holderIsToldWhenTheStoreHasLostItsLease(Store store) {
    ManualClock clock = store.manualClock().orElseGet(() -> new ManualClock(store.now()));
    Cinnabar client = store.open(options -> options.clock(clock));
    Locks locks = Locks.of(client, "orders");
    Lease lease = locks.acquire("7");
    AtomicInteger told = new AtomicInteger();
    lease.onLost(told::incrementAndGet);
    Contender<Lease> sameProcess = Contender.waiting(() -> locks.acquire("7"));

    client.call("DEL", keyEndingWith(store, ":7"));
    clock.advance(Duration.ofSeconds(12));

    patiently().until(() -> told.get() == 1);
    assertThat(lease.isHeld()).isFalse();
    lease.onLost(told::incrementAndGet);
    assertThat(told).hasValue(2);
    assertThat(lease.release()).isFalse();
    assertThat(sameProcess.result().release()).isTrue();
  }

  @OnEveryBackend
  void tokensFollowTheClockOrTheLastTokenWhicheverIsGreater(Store store) {
    Cinnabar client = store.open();
    Locks locks = Locks.of(client, "orders");
    Lease first = locks.acquire("7");
    first.close();
    String lastToken = keyEndingWith(store, ".token");

    client.call("DEL", lastToken);
    store.pass(Duration.ofMillis(2));
    try (Lease afterALoss = locks.acquire("7")) {
      assertThat(afterALoss.token()).isGreaterThan(first.token());
    }

    long aheadOfTheClock = 8_000_000_000_000_001L;
    client.call("SET", lastToken, aheadOfTheClock);
    locks.acquire("7").close();
    assertThat(locks.acquire("7").token()).isEqualTo(aheadOfTheClock + 2);
  }

  @OnEveryBackend
  void idleSubjectsLeaveNoKeyAndBusyOnesExpire(Store store) {
    Locks locks = orders(store);
    Locks others = orders(store);
    IntStream.range(0, 100).forEach(i -> locks.acquire("o" + i).close());
    Lease lease = locks.acquire("7");
    Contender<Boolean> waiter = Contender.waiting(() -> others.acquire("7").release());
    assertThat(store.keysWithoutTtl()).allMatch(key -> key.endsWith(".token"));

    lease.close();
    assertThat(waiter.result()).isTrue();
    assertThat(store.keys().keySet())
        .hasSizeBetween(1, 16)
        .allMatch(key -> key.matches(store.namespace() + ":lock:orders:\\{.+}\\.token"));
  }

  @OnEveryBackend
  void timedWaitEndsEmptyAndLeavesTheLine(Store store) {
    MeterRegistry meters = new SimpleMeterRegistry();
    Locks locks = Locks.of(store.open(options -> options.meters(meters)), "orders");
    Lease lease = orders(store).acquire("7");

    for (int i = 0; i < 2; i++) {
      Contender<Optional<Lease>> waiter = Contender.start(() -> locks.tryAcquire("7", SHORT));
      store.eventually(() -> assertThat(waiter.isDone()).isTrue());
      assertThat(waiter.result()).isEmpty();
    }

    assertThat(meters.get("cinnabar.lock.timeouts").counter().count()).isEqualTo(2);
    lease.close();
    assertThat(orders(store).tryAcquire("7")).isPresent();
  }

  @OnEveryBackend
  void interruptEndsAWaitAndStaysSet(Store store) {
    Locks holder = orders(store);
    Lease lease = holder.acquire("7");
    for (Locks locks : List.of(holder, orders(store))) {
      Contender<Boolean> waiter =
          Contender.waiting(
              () ->
                  catchThrowable(() -> locks.acquire("7")) instanceof CancellationException
                      && Thread.interrupted());
      waiter.interrupt();
      assertThat(waiter.result()).isTrue();
    }

    lease.close();
    assertThat(holder.tryAcquire("7")).isPresent();
  }

  @OnEveryBackend
  void anyThreadMayReleaseEvenAnInterruptedOne(Store store) {
    Lease lease = orders(store).acquire("7");
    Contender<Boolean> releaser =
        Contender.start(
            () -> {
              Thread.currentThread().interrupt();
              return lease.release() && Thread.interrupted();
            });

    assertThat(releaser.result()).isTrue();
    assertThat(orders(store).tryAcquire("7")).isPresent();
  }

  @OnEveryBackend
  void acquiringAgainOnTheHoldingThreadThrows(Store store) {
    Cinnabar client = store.open();
    try (Lease lease = Locks.of(client, "orders").acquire("7")) {
      assertThatIllegalStateException()
          .isThrownBy(() -> Locks.of(client, "orders").acquire("7"))
          .withMessageContainingAll("'7'", "not reentrant");
      assertThat(lease.isHeld()).isTrue();
    }
    assertThat(Locks.of(client, "orders").acquire("7").release()).isTrue();
  }

  @OnEveryBackend
  void closingTellsHoldersEndsWaitsAndFreesTheLocks(Store store) {
    Cinnabar closing = store.open(options -> options.timeout(Duration.ofHours(1)));
    Locks locks = Locks.of(closing, "orders");
    Locks others = orders(store);
    Lease lease = locks.acquire("7");
    AtomicBoolean toldWhileLocked = new AtomicBoolean();
    lease.onLost(() -> toldWhileLocked.set(others.isLocked("7")));
    others.acquire("8");
    var waiters =
        List.of(
            Contender.waiting(() -> locks.acquire("7")),
            Contender.waiting(() -> locks.acquire("8")));

    closing.close();
    closing.close();

    assertThat(toldWhileLocked).isTrue();
    assertThat(lease.release()).isFalse();
    for (Contender<Lease> waiter : waiters) {
      assertThatIllegalStateException().isThrownBy(waiter::result).withMessageContaining("closed");
    }
    assertThatIllegalStateException().isThrownBy(() -> locks.acquire("9"));
    assertThat(others.tryAcquire("7")).isPresent();
  }

  @OnEveryBackend
  void awkwardNamesAndIdsNeverCollide(Store store) {
    Cinnabar mine = store.open();
    Cinnabar theirs = store.open();
    for (String name : AWKWARD) {
      Locks locks = Locks.of(mine, name);
      Locks others = Locks.of(theirs, name);
      Lease first = locks.acquire(name);
      Contender<Boolean> waiter = Contender.waiting(() -> others.acquire(name).release());
      first.close();
      assertThat(waiter.result()).isTrue();
      for (String id : AWKWARD) {
        assertThat(locks.tryAcquire(id)).as("%s of %s", id, name).isPresent();
        assertThat(others.tryAcquire(id)).as("%s of %s", id, name).isEmpty();
      }
    }
  }

  @Test
  void badOptionsAreRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      LeaseBuilder<Locks> builder = Locks.builder(cinnabar, "orders");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.lease(Duration.ofMillis(99)))
          .withMessageStartingWith("lease is PT0.099S");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.build().tryAcquire("7", Duration.ofSeconds(-1)))
          .withMessageStartingWith("wait is PT-1S");
    }
  }
}
