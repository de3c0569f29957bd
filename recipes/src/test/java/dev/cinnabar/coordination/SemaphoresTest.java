package dev.cinnabar.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SemaphoresTest {
  private static Semaphores exports(Store store, int permits) {
    return Semaphores.of(store.open(), "exports", permits);
  }

  @OnEveryBackend
  void clientsShareThePermitsOfEachId(Store store) {
    Semaphores mine = exports(store, 3);
    Semaphores theirs = exports(store, 3);
    List<Lease> leases = List.of(mine.acquire("{a}"), theirs.acquire("{a}"), mine.acquire("{a}"));

    assertThat(leases.stream().map(Lease::token).toList()).isSorted().doesNotHaveDuplicates();
    assertThat(mine.available("{a}")).isZero();
    assertThat(mine.tryAcquire("{a}")).isEmpty();
    assertThat(theirs.available("a")).isEqualTo(3);

    leases.get(1).close();
    leases.get(1).close();
    assertThat(mine.available("{a}")).isOne();
    leases.forEach(Lease::close);
    assertThat(store.keys().keySet()).allMatch(key -> key.endsWith(".token"));
  }

  @OnEveryBackend
  void neverMoreHoldersThanPermits(Store store) {
    List<Semaphores> clients = List.of(exports(store, 3), exports(store, 3), exports(store, 3));
    AtomicInteger inside = new AtomicInteger();
    Set<Long> tokens = ConcurrentHashMap.newKeySet();
    List<Contender<Void>> threads = new ArrayList<>();
    for (int i = 0; i < 15; i++) {
      Semaphores exports = clients.get(i % clients.size());
      threads.add(
          Contender.start(
              () -> {
                for (int hold = 0; hold < 15; hold++) {
                  try (Lease permit = exports.acquire("acme")) {
                    assertThat(inside.incrementAndGet()).isLessThanOrEqualTo(3);
                    assertThat(exports.available("acme")).isLessThan(3);
                    tokens.add(permit.token());
                    inside.decrementAndGet();
                  }
                }
                return null;
              }));
    }
    threads.forEach(Contender::result);

    assertThat(tokens).hasSize(15 * 15);
  }

  @OnEveryBackend
  void simultaneousTriesTakeExactlyThePermits(Store store) {
    List<Semaphores> clients = List.of(exports(store, 10), exports(store, 10));
    var tries =
        IntStream.range(0, 40)
            .mapToObj(i -> Contender.start(() -> clients.get(i % 2).tryAcquire("acme")))
            .toList();

    assertThat(tries).filteredOn(attempt -> attempt.result().isPresent()).hasSize(10);
  }

  @OnEveryBackend
  void deadHoldersPermitComesBack(Store store) {
    Semaphores exports = exports(store, 2);
    Lease live = exports.acquire("acme");
    Lease dead =
        Semaphores.builder(LocksTest.paused(store), "exports", 2)
            .lease(Duration.ofMillis(100))
            .build()
            .acquire("acme");

    store.pass(Duration.ofMillis(200));

    assertThat(exports.tryAcquire("acme")).isPresent();
    assertThat(dead.release()).isFalse();
    assertThat(exports.available("acme")).isZero();
    assertThat(live.release()).isTrue();
  }

  @OnEveryBackend
  void eachReleaseWakesOneWaiter(Store store) {
    Semaphores mine = exports(store, 2);
    Semaphores theirs = exports(store, 2);
    List<Lease> held = List.of(mine.acquire("acme"), mine.acquire("acme"));
    var waiters =
        List.of(
            Contender.waiting(() -> theirs.acquire("acme")),
            Contender.waiting(() -> theirs.acquire("acme")));

    held.forEach(Lease::close);

    assertThat(waiters).allMatch(waiter -> waiter.result().isHeld());
  }

  @OnEveryBackend
  void loweredNumberAppliesWithoutTurningHoldersOut(Store store) {
    Semaphores before = exports(store, 3);
    Semaphores after = exports(store, 1);
    List<Lease> held = List.of(before.acquire("acme"), before.acquire("acme"));

    assertThat(after.available("acme")).isZero();
    assertThat(held.get(0).release()).isTrue();
    assertThat(after.tryAcquire("acme")).isEmpty();
    assertThat(held.get(1).release()).isTrue();
    assertThat(after.tryAcquire("acme")).isPresent();
  }

  @Test
  void noPermitsIsRefused() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Semaphores.of(cinnabar, "exports", 0))
          .withMessageStartingWith("permits is 0");
    }
  }
}
