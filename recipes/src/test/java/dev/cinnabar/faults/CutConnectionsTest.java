package dev.cinnabar.faults;

import static dev.cinnabar.faults.Promises.assertEachAppliedOnce;
import static dev.cinnabar.faults.Promises.assertOnlyGrows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.coordination.Lease;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.coordination.RateLimiter;
import dev.cinnabar.coordination.Sequence;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The server runs a write, and the connection breaks before the reply. */
class CutConnectionsTest {
  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final CuttingProxy proxy = redis.proxy();
  private final Cinnabar cinnabar = redis.open(Promises::patient);

  @Test
  void incrementWhoseReplyIsLostIsAnsweredOnce() {
    Counters views = Counters.of(cinnabar, "views");
    views.add("post", 1);
    proxy.dropNextReplyTo("post");

    assertThat(views.add("post", 10)).isEqualTo(11);
    assertThat(views.get("post")).isEqualTo(11);
    assertThat(proxy.droppedReplies()).isOne();
  }

  @Test
  void incrementsFromManyThreadsAreEachAppliedOnce() {
    Counters views = Counters.of(cinnabar, "views");
    views.get("post");
    proxy.dropRepliesAtRandom(1, 0.05, "post");

    List<Long> answers = Crowd.run(16, 250, () -> views.add("post", 1));

    assertEachAppliedOnce(answers, views.get("post"));
    assertThat(proxy.droppedReplies()).isGreaterThan(5);
  }

  @Test
  void permitsFromManyThreadsAreEachChargedOnce() {
    RateLimiter api = RateLimiter.of(cinnabar, "api", 3200, Duration.ofDays(1));
    proxy.dropRepliesAtRandom(2, 0.05, "ann");

    assertThat(Crowd.run(16, 200, () -> api.tryAcquire("ann").allowed())).containsOnly(true);
    assertThat(api.tryAcquire("ann").allowed()).isFalse();
    assertThat(proxy.droppedReplies()).isGreaterThan(5);
  }

  @Test
  void clientsNeverShareAnId() {
    List<Sequence> clients =
        List.of(Sequence.of(cinnabar, "ids"), Sequence.of(redis.open(Promises::patient), "ids"));
    AtomicInteger turn = new AtomicInteger();
    proxy.dropRepliesAtRandom(3, 0.3, "EVAL");

    List<Long> ids = Crowd.run(8, 5000, () -> clients.get(turn.getAndIncrement() % 2).next());

    assertThat(ids).doesNotHaveDuplicates();
    assertThat(proxy.droppedReplies()).isPositive();
  }

  @Test
  void lockHasOneHolderAtATimeAndItsTokensGrow() {
    List<Locks> clients =
        List.of(Locks.of(cinnabar, "orders"), Locks.of(redis.open(Promises::patient), "orders"));
    AtomicInteger turn = new AtomicInteger();
    AtomicInteger holders = new AtomicInteger();
    List<Long> tokens = Collections.synchronizedList(new ArrayList<>());
    proxy.dropRepliesAtRandom(4, 0.1, "EVAL");

    List<Integer> holdersSeen =
        Crowd.run(
            8,
            50,
            () -> {
              try (Lease lease = clients.get(turn.getAndIncrement() % 2).acquire("7")) {
                holders.incrementAndGet();
                tokens.add(lease.token());
                return holders.getAndDecrement();
              }
            });

    assertThat(holdersSeen).containsOnly(1);
    assertOnlyGrows(tokens);
    assertThat(proxy.droppedReplies()).isPositive();
  }

  @Test
  void flushingScriptsAmidCutsDoublesNothing() {
    Counters views = Counters.of(cinnabar, "views");
    views.get("post");
    proxy.dropRepliesAtRandom(5, 0.02, "post");

    try (Crowd<Long> crowd = Crowd.start(16, () -> views.add("post", 1));
        Wire operator = redis.server().connect()) {
      for (int flush = 0; flush < 20; flush++) {
        crowd.awaitCalls(100);
        assertThat(operator.run("SCRIPT FLUSH")).isEqualTo("+OK");
      }
      assertEachAppliedOnce(crowd.stop(), views.get("post"));
    }
  }
}
