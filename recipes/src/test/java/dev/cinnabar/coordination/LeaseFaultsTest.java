package dev.cinnabar.coordination;

import static dev.cinnabar.coordination.Contender.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.testing.CuttingProxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Leases on a real Redis, over a link that breaks. */
class LeaseFaultsTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(4);
  private static final Duration OUTLASTS_THE_TEST = Duration.ofHours(1);

  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final CuttingProxy proxy = redis.proxy();
  private final Cinnabar direct = redis.openDirect();
  private final Locks others = Locks.builder(direct, "orders").lease(OUTLASTS_THE_TEST).build();

  /** Has connected and loaded its scripts, so that a fault meets the call that it is meant for. */
  private static Locks ready(Cinnabar client, Duration lease) {
    Locks locks = Locks.builder(client, "orders").lease(lease).build();
    locks.acquire("first").close();
    return locks;
  }

  private Cinnabar impatient() {
    return redis.open(options -> options.timeout(TIMEOUT));
  }

  @Test
  void droppedRepliesToAcquireAndReleaseChangeNothing() {
    Cinnabar client = redis.open();
    Locks locks = ready(client, OUTLASTS_THE_TEST);
    Semaphores exports = Semaphores.of(client, "exports", 2);

    proxy.dropNextReplyTo("order-7");
    Lease lease = locks.acquire("order-7");
    assertThat(others.tryAcquire("order-7")).isEmpty();
    proxy.dropNextReplyTo("order-7");
    assertThat(lease.release()).isTrue();
    assertThat(others.tryAcquire("order-7")).isPresent();

    proxy.dropNextReplyTo("acme");
    exports.acquire("acme");
    assertThat(exports.available("acme")).isOne();
    assertThat(proxy.droppedReplies()).isEqualTo(3);
  }

  @Test
  void callerInterruptedInFlightOwnsItsLease() {
    Locks locks =
        ready(redis.open(options -> options.timeout(OUTLASTS_THE_TEST)), OUTLASTS_THE_TEST);
    proxy.delayReplies(OUTLASTS_THE_TEST);
    Contender<Boolean> caller =
        Contender.start(() -> locks.acquire("7").release() && Thread.interrupted());
    patiently().until(() -> others.isLocked("7"));

    caller.interrupt();
    proxy.heal();

    assertThat(caller.result()).isTrue();
    assertThat(others.isLocked("7")).isFalse();
  }

  @Test
  void grantThatWasNeverAnsweredIsReleasedInTheBackground() {
    Locks locks = ready(impatient(), OUTLASTS_THE_TEST);
    proxy.delayReplies(OUTLASTS_THE_TEST);

    assertThatThrownBy(() -> locks.acquire("7")).isInstanceOf(OutcomeUnknownException.class);
    proxy.heal();

    patiently().until(() -> !others.isLocked("7"));
  }

  @Test
  void grantThatArrivesAfterItsLeaseIsNotHandedOut() {
    ManualClock clock = new ManualClock(Instant.now());
    Cinnabar client = redis.open(options -> options.clock(clock).timeout(OUTLASTS_THE_TEST));
    Locks locks = ready(client, OUTLASTS_THE_TEST);
    proxy.delayReplies(OUTLASTS_THE_TEST);
    var caller = Contender.start(() -> locks.tryAcquire("7"));
    patiently().until(() -> others.isLocked("7"));

    clock.advance(OUTLASTS_THE_TEST);
    proxy.heal();

    assertThat(caller.result()).isEmpty();
    assertThat(others.isLocked("7")).isFalse();
  }

  @Test
  void outageFailsEveryWaiterAndDelaysARelease() {
    Locks locks = ready(impatient(), OUTLASTS_THE_TEST);
    Lease lease = locks.acquire("7");
    others.acquire("8");
    var waiters =
        IntStream.range(0, 50).mapToObj(i -> Contender.waiting(() -> locks.acquire("8"))).toList();

    proxy.goDown();
    assertThat(lease.release()).isTrue();
    waiters.forEach(
        waiter -> assertThatThrownBy(waiter::result).isInstanceOf(CinnabarException.class));
    assertThat(others.isLocked("7")).isTrue();

    proxy.heal();
    patiently().until(() -> !others.isLocked("7"));
  }

  @Test
  void lockSurvivesAFailedRenewalButNotALongOutage() {
    ManualClock clock = new ManualClock(Instant.now());
    Cinnabar client = redis.open(options -> options.clock(clock).timeout(TIMEOUT));
    Lease lease = ready(client, Duration.ofSeconds(30)).acquire("7");

    proxy.goDown();
    clock.advance(Duration.ofSeconds(10));
    proxy.heal();
    patiently().ignoreExceptions().until(() -> client.call("PING").asString().equals("PONG"));
    clock.advance(Duration.ofSeconds(21));
    assertThat(lease.isHeld()).isTrue();

    proxy.goDown();
    clock.advance(Duration.ofSeconds(27));
    assertThat(lease.isHeld()).isFalse();

    proxy.heal();
    patiently().ignoreExceptions().until(() -> client.call("PING").asString().equals("PONG"));
    clock.advance(Duration.ofSeconds(1));
    assertThat(others.acquire("7").token()).isGreaterThan(lease.token());
    assertThat(lease.release()).isFalse();
  }

  @Test
  void holderIsToldWhileItsRenewalStillWaitsForASilentServer() {
    Cinnabar client = redis.open(options -> options.timeout(OUTLASTS_THE_TEST));
    Lease lease =
        Locks.builder(client, "orders").lease(Duration.ofMillis(500)).build().acquire("7");
    AtomicBoolean told = new AtomicBoolean();
    lease.onLost(() -> told.set(true));

    proxy.discardTraffic();

    patiently().untilTrue(told);
    assertThat(others.acquire("7").token()).isGreaterThan(lease.token());
    assertThatThrownBy(lease::close).isInstanceOf(LeaseLostException.class);
  }

  @Test
  void fiveThousandContendedLocksProgressWhileTheSubscriptionIsCut() {
    Cinnabar client = redis.open();
    Locks locks = ready(client, OUTLASTS_THE_TEST);
    for (int wave = 0; wave < 10; wave++) {
      var ids = IntStream.range(wave * 500, wave * 500 + 500).mapToObj(i -> "o" + i).toList();
      var held = ids.stream().map(others::acquire).toList();
      var waiters =
          ids.stream().map(id -> Contender.start(() -> locks.acquire(id).release())).toList();
      patiently().until(() -> direct.call("KEYS", "*:line").size() == ids.size());
      patiently().until(() -> proxy.cutSubscribers() > 0);

      held.forEach(Lease::close);

      assertThat(waiters).allMatch(Contender::result);
    }

    patiently().until(() -> direct.call("PUBSUB", "CHANNELS").size() == 1);
    assertThat(direct.call("KEYS", "*}:o*").size()).isZero();
    client.close();
    patiently().until(() -> direct.call("PUBSUB", "CHANNELS").size() == 0);
  }

  @Test
  void waiterThatMayNotSubscribePolls() {
    direct.call("ACL", "SETUSER", "default", "resetchannels");
    Locks locks = Locks.of(redis.open(), "orders");
    Lease lease = others.acquire("7");
    Contender<Boolean> waiter = Contender.waiting(() -> locks.acquire("7").release());

    assertThat(lease.release()).isTrue();

    assertThat(waiter.result()).isTrue();
  }

  @Test
  void closingWithAHolderAndWaitersAndTheServerDownLeavesNoThread() {
    others.acquire("8");
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Cinnabar client = impatient();
    Locks locks = ready(client, OUTLASTS_THE_TEST);
    Lease lease = locks.acquire("7");
    AtomicBoolean told = new AtomicBoolean();
    lease.onLost(() -> told.set(true));
    var waiters =
        List.of(
            Contender.waiting(() -> locks.acquire("7")),
            Contender.waiting(() -> locks.acquire("8")));
    proxy.goDown();

    client.close();
    client.close();

    waiters.forEach(
        waiter ->
            assertThatThrownBy(waiter::result)
                .isInstanceOfAny(IllegalStateException.class, CinnabarException.class));
    patiently().untilTrue(told);
    patiently()
        .untilAsserted(
            () ->
                assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().startsWith("cinnabar"))
                    .isSubsetOf(before));
  }

  @Test
  void serverThatMayEvictIsRefusedUnlessTheRiskIsAccepted() {
    direct.call("CONFIG", "SET", "maxmemory", "64mb", "maxmemory-policy", "allkeys-lru");

    assertThatIllegalStateException()
        .isThrownBy(() -> others.acquire("7"))
        .withMessageContainingAll("allkeys-lru", "noeviction", "allowEviction()");
    assertThatIllegalStateException()
        .isThrownBy(() -> Semaphores.of(direct, "exports", 2).tryAcquire("acme"));
    assertThat(Locks.builder(direct, "orders").allowEviction().build().tryAcquire("7")).isPresent();
  }

  @Test
  void serverThatHidesItsPolicyIsRefused() {
    direct.call("ACL", "SETUSER", "default", "-info");

    assertThatIllegalStateException()
        .isThrownBy(() -> others.acquire("7"))
        .withMessageContainingAll("allow INFO", "allowEviction()");
  }
}
