package dev.cinnabar.faults;

import static dev.cinnabar.faults.Promises.atLast;
import static dev.cinnabar.support.Crowd.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The server is dead, silent or no longer the primary. */
class OutageTest {
  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final CuttingProxy proxy = redis.proxy();

  private Cinnabar openImpatient() {
    return atLast(() -> redis.open(builder -> builder.timeout(Duration.ofSeconds(1))));
  }

  @Test
  void silentConnectionIsReplacedWithinTheCall() {
    Counters views = Counters.of(redis.open(), "views");
    views.add("post", 1);
    proxy.discardTrafficOfOpenConnections();

    assertThat(views.add("post", 1)).isEqualTo(2);
  }

  @Test
  void silentNetworkFailsTheCallAndTheClientRecovers() {
    Counters views = Counters.of(openImpatient(), "views");
    atLast(() -> views.get("post"));
    proxy.discardTraffic();

    assertThatThrownBy(() -> views.add("post", 1))
        .isInstanceOfAny(OutcomeUnknownException.class, NotAppliedException.class);

    proxy.heal();
    assertThat(atLast(() -> views.get("post"))).isZero();
  }

  @Test
  void writesFollowAnAddressThatHasLeftADemotedPrimary() {
    Counters views = Counters.of(redis.open(Promises::patient), "views");
    views.add("post", 1);
    try (ServerProcess heir = ServerProcess.redis();
        Wire operator = redis.server().connect()) {
      proxy.redirectTo(heir.port());
      operator.call("REPLICAOF", "127.0.0.1", heir.port());

      assertThat(views.add("another post", 1)).isOne();
    }
  }

  @Test
  void callsToADeadServerFailAndLeaveNothingBehind() {
    Counters views = Counters.of(openImpatient(), "views");
    atLast(() -> views.get("post"));
    proxy.goDown();
    assertThatThrownBy(() -> views.add("post", 1)).isInstanceOf(CinnabarException.class);
    long heapBefore = liveHeap();

    // Were each call to wait for its timeout, this would take hours.
    List<Boolean> refused =
        Crowd.run(
            8,
            12_500,
            () -> catchThrowable(() -> views.add("post", 1)) instanceof NotAppliedException);

    assertThat(refused).hasSize(100_000).containsOnly(true);
    assertThat(liveHeap() - heapBefore).isLessThan(8 << 20);
    proxy.heal();
    assertThat(atLast(() -> views.get("post"))).isZero();
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  @Test
  void lockIsNotGrantedWithoutTheServer() {
    Locks orders = Locks.of(openImpatient(), "orders");
    proxy.goDown();

    assertThatThrownBy(() -> orders.acquire("7")).isInstanceOf(CinnabarException.class);
  }

  static Stream<Named<Consumer<CuttingProxy>>> outages() {
    return Stream.of(
        Named.of("dead", CuttingProxy::goDown), Named.of("silent", CuttingProxy::discardTraffic));
  }

  @ParameterizedTest
  @MethodSource("outages")
  void closingTwiceWithAHeldLockAndAWaiterLeavesNoThread(Consumer<CuttingProxy> outage) {
    Locks.of(redis.openDirect(), "orders").acquire("theirs");
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Cinnabar cinnabar = openImpatient();
    Locks orders = Locks.of(cinnabar, "orders");
    atLast(() -> orders.acquire("ours"));
    FutureTask<Throwable> waiter =
        new FutureTask<>(() -> catchThrowable(() -> orders.acquire("theirs")));
    new Thread(waiter).start();
    await().atMost(PATIENCE).until(() -> hasASubscriber() || waiter.isDone());
    outage.accept(proxy);

    cinnabar.close();
    cinnabar.close();

    assertThat(waiter)
        .succeedsWithin(PATIENCE)
        .isInstanceOfAny(IllegalStateException.class, CinnabarException.class);
    redis.close();
    await()
        .pollInSameThread()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() -> assertThat(threadsBesides(before)).isEmpty());
  }

  private boolean hasASubscriber() {
    try (Wire operator = redis.server().connect()) {
      return !operator.call("PUBSUB", "CHANNELS").items().isEmpty();
    }
  }

  /** Leaves out the JDK's own pools, which starting and killing a server use. */
  private static List<String> threadsBesides(Set<Thread> known) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !known.contains(thread))
        .map(Thread::getName)
        .filter(name -> !name.matches("(process reaper|ForkJoinPool.commonPool).*"))
        .toList();
  }
}
