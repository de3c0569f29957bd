package dev.cinnabar.coordination;

import static dev.cinnabar.coordination.Contender.patiently;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.ManualClock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What can be told exactly only while time stands still, when no waiter polls or lapses. */
class LeaseTurnsTest {
  private final ManualClock clock = new ManualClock(Instant.parse("2026-01-15T12:00:00Z"));
  private final Engine engine = Engine.builder().clock(clock).start();
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final List<Cinnabar> clients = new ArrayList<>();
  private final Cinnabar admin = open(Cinnabar.builder(engine).meters(meters));
  private final Locks locks = Locks.of(admin, "orders");
  private final List<String> served = new CopyOnWriteArrayList<>();

  @AfterEach
  void close() {
    clients.forEach(Cinnabar::close);
    engine.close();
  }

  private Cinnabar open(Cinnabar.Builder builder) {
    Cinnabar client = builder.open();
    clients.add(client);
    return client;
  }

  private Locks anotherProcess() {
    return Locks.of(open(Cinnabar.builder(engine)), "orders");
  }

  private Contender<Boolean> queue(Locks process, String name) {
    return Contender.waiting(
        () -> {
          Lease lease = process.acquire("7");
          served.add(name);
          return lease.release();
        });
  }

  @Test
  void processesAreWokenInTheirOrderOfArrival() {
    Lease lease = locks.acquire("7");
    var waiters =
        List.of("a", "b", "c", "d").stream().map(n -> queue(anotherProcess(), n)).toList();

    lease.close();

    assertThat(waiters).allMatch(Contender::result);
    assertThat(served).containsExactly("a", "b", "c", "d");
  }

  @Test
  void processGivesWayAfterSixteenHolds() {
    Lease first = locks.acquire("7");
    Contender<Lease> second = Contender.waiting(() -> locks.acquire("7"));
    var threads = IntStream.range(0, 20).mapToObj(i -> queue(locks, "local")).toList();
    first.close();
    Lease startOfTheTurn = second.result();
    Contender<Boolean> other = queue(anotherProcess(), "other");

    startOfTheTurn.close();

    assertThat(threads).allMatch(Contender::result);
    assertThat(other.result()).isTrue();
    assertThat(served.indexOf("other")).isEqualTo(15);
  }

  @Test
  void processGivesWayAfterOneLongHold() {
    Lease first = locks.acquire("7");
    Contender<Lease> second = Contender.waiting(() -> locks.acquire("7"));
    Contender<Boolean> third = queue(locks, "local");
    first.close();
    Lease slow = second.result();
    clock.advance(Duration.ofSeconds(1));
    Contender<Boolean> other = queue(anotherProcess(), "other");

    slow.close();

    assertThat(List.of(third, other)).allMatch(Contender::result);
    assertThat(served).containsExactly("other", "local");
  }

  @Test
  void placesOfDeadWaitersHoldOthersBackAndLapseTogether() {
    Lease lease = locks.acquire("7");
    String line = admin.call("KEYS", "*:7").get(0).asString() + ":line";
    for (int ticket = 1; ticket <= 5; ticket++) {
      admin.call("ZADD", line, ticket, (clock.millis() + 3000) + " dead-" + ticket);
    }
    lease.close();
    assertThat(locks.tryAcquire("7")).isEmpty();

    clock.advance(Duration.ofSeconds(3));

    assertThat(locks.tryAcquire("7")).isPresent();
    assertThat(admin.call("EXISTS", line).asLong()).isZero();
  }

  @Test
  void uncontendedHoldsAreTwoCallsEachAndSubscribeToNothing() {
    locks.acquire("7").close();
    admin.call("CONFIG", "RESETSTAT");

    IntStream.range(0, 100).forEach(i -> locks.acquire("o" + i).close());

    assertThat(admin.call("INFO", "commandstats").asString())
        .contains("cmdstat_evalsha:calls=200,")
        .doesNotContain("subscribe", "publish");
  }

  @Test
  void tenThousandLeasesAreRenewedInBulk() {
    var leases = IntStream.range(0, 10_000).mapToObj(i -> locks.acquire("o" + i)).toList();
    clock.advance(Duration.ofSeconds(15));
    admin.call("CONFIG", "RESETSTAT");

    clock.advance(Duration.ofSeconds(20));

    // Two rounds, each of two calls for each of 16 shards.
    assertThat(admin.call("INFO", "commandstats").asString()).contains("cmdstat_evalsha:calls=64,");
    assertThat(leases).allMatch(Lease::release);
  }

  @Test
  void fullStoreStillRenewsAndReleases() {
    Lease lease = locks.acquire("7");
    admin.call("CONFIG", "SET", "maxmemory", 1);

    clock.advance(Duration.ofMinutes(1));

    assertThat(lease.release()).isTrue();
    assertThat(locks.isLocked("7")).isFalse();
  }

  @Test
  void metersCountWaitsAndLossesButNoSubject() {
    Lease lease = locks.acquire("7");
    Contender<Lease> waiter = Contender.waiting(() -> locks.acquire("7"));
    clock.advance(Duration.ofSeconds(2));
    assertThat(meters.get("cinnabar.lock.held").gauge().value()).isOne();
    admin.call("FLUSHALL");

    assertThat(lease.release()).isFalse();
    waiter.result().close();

    assertThat(meters.get("cinnabar.lock.waits").timer().totalTime(SECONDS)).isEqualTo(2);
    assertThat(meters.get("cinnabar.lock.lost").counter().count()).isOne();
    assertThat(meters.get("cinnabar.lock.held").gauge().value()).isZero();
    assertThat(meters.getMeters()).hasSize(4);
  }

  @Test
  void changeToAnEvictingPolicyIsNoticedAndSoIsItsRepair() {
    locks.acquire("7").close();
    admin.call("CONFIG", "SET", "maxmemory", "64mb", "maxmemory-policy", "volatile-ttl");
    clock.advance(Duration.ofMinutes(1));

    patiently()
        .untilAsserted(
            () ->
                assertThatIllegalStateException()
                    .isThrownBy(() -> locks.acquire("7").close())
                    .withMessageContaining("volatile-ttl"));

    admin.call("CONFIG", "SET", "maxmemory-policy", "noeviction");
    assertThat(locks.acquire("7").release()).isTrue();
  }
}
