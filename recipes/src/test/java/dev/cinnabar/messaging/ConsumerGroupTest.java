package dev.cinnabar.messaging;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Reply;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.support.Store;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConsumerGroupTest {
  private static final Duration PATIENCE = Crowd.PATIENCE;

  private final List<Integer> handled = new CopyOnWriteArrayList<>();

  private void handle(Event<Integer> event) {
    handled.add(event.payload());
  }

  private static EventLogBuilder<Integer> builder(Store store) {
    return EventLog.builder(store.open(), "orders", Integer.class);
  }

  private static List<DeadEvent<Integer>> dead(ConsumerGroup<Integer> group) {
    return Page.stream(group::deadLetters).toList();
  }

  /** Claims as a worker does that then dies. Returns the payloads. */
  private static List<String> claimAndDie(Store store, int most, int maxAttempts) {
    Kit kit = store.open().kit("log", "orders");
    GroupSteps steps = new GroupSteps(kit.home().common("events"), "billing");
    Reply claimed = kit.run(steps.claim("0", most, ofMillis(1), maxAttempts, true)).get(0);
    store.pass(ofMillis(2));
    return claimed.asList().stream().map(event -> event.get(1).asString()).toList();
  }

  @OnEveryBackend
  void everyGroupGetsEveryEventAndItsWorkersShareThem(Store store) {
    EventLog<Integer> log = builder(store).build();
    List<Integer> all = IntStream.range(0, 600).boxed().toList();
    log.appendAll(all.subList(0, 300));
    List<Integer> inOrder = new CopyOnWriteArrayList<>();
    List<Integer> late = new CopyOnWriteArrayList<>();
    log.group("billing").work(4, this::handle);
    builder(store).build().group("billing").work(4, this::handle);
    log.group("audit").work(1, event -> inOrder.add(event.payload()));
    log.groupFromNow("late").work(1, event -> late.add(event.payload()));

    log.appendAll(all.subList(300, 600));

    await().atMost(PATIENCE).until(() -> log.groups().stream().allMatch(it -> it.lag() == 0));
    assertThat(handled.stream().sorted()).isEqualTo(all);
    assertThat(inOrder).isEqualTo(all);
    assertThat(late).isEqualTo(all.subList(300, 600));
    assertThat(store.keys()).hasSize(1);
  }

  @OnEveryBackend
  void failingEventBlocksNoOtherAndEndsAsADeadLetterThatOutlivesTheRetention(Store store) {
    EventLog<Integer> log =
        builder(store).attempts(3).backoff(Backoff.fixed(ofMillis(10))).maxLength(1).build();
    ConsumerGroup<Integer> billing = log.group("billing");
    AtomicInteger failuresLeft = new AtomicInteger(6);
    log.appendAll(List.of(-1, -2, 3));
    billing.work(
        1,
        event -> {
          if (event.payload() < 0 && failuresLeft.getAndDecrement() > 0) {
            throw new AssertionError("no such order");
          }
          handle(event);
        });

    store.eventually(
        () -> assertThat(billing.status()).isEqualTo(new GroupStatus("billing", 0, 0, 2)));
    assertThat(handled).containsExactly(3);
    assertThat(dead(billing)).extracting(DeadEvent::version).containsExactly(1L, 2L);
    assertThat(dead(billing).get(0))
        .returns(Optional.of(-1), DeadEvent::payload)
        .returns(3, DeadEvent::attempts)
        .returns("java.lang.AssertionError: no such order", DeadEvent::cause);

    assertThat(log.trim()).isEqualTo(2);
    assertThat(billing.removeDeadLetter(2)).isTrue();
    assertThat(billing.retryDeadLetter(2)).isFalse();
    assertThat(billing.retryDeadLetter(1)).isTrue();
    store.eventually(() -> assertThat(billing.status().lag()).isZero());
    assertThat(handled).containsExactly(3, -1);
    assertThat(store.keys()).hasSize(1);
  }

  @OnEveryBackend
  void unreadableEventIsADeadLetterAtOnce(Store store) {
    EventLog.of(store.open(), "orders", String.class).append("garbage");
    EventLog<Integer> log = builder(store).build();
    log.append(2);
    ConsumerGroup<Integer> billing = log.group("billing");

    assertThat(billing.work(1, this::handle).awaitIdle(PATIENCE)).isTrue();

    assertThat(handled).containsExactly(2);
    assertThat(dead(billing)).singleElement().returns(1, DeadEvent::attempts);
    assertThat(dead(billing).get(0).payload()).isEmpty();
    assertThat(dead(billing).get(0).cause()).contains("CodecException");
  }

  @OnEveryBackend
  void eventThatKillsItsWorkersIsBuriedWithoutItsNeighbours(Store store) {
    EventLog<Integer> log = builder(store).attempts(3).build();
    log.appendAll(List.of(666, 2, 3));

    assertThat(claimAndDie(store, 10, 3)).containsExactly("666", "2", "3");
    assertThat(claimAndDie(store, 10, 3)).containsExactly("666", "2", "3");
    assertThat(claimAndDie(store, 10, 3)).containsExactly("666");
    ConsumerGroup<Integer> billing = log.group("billing");
    assertThat(billing.work(4, this::handle).awaitIdle(PATIENCE)).isTrue();

    assertThat(handled).containsExactly(2, 3);
    assertThat(dead(billing)).singleElement().returns(Optional.of(666), DeadEvent::payload);
    assertThat(dead(billing).get(0).cause()).contains("lease lapsed");
  }

  @OnEveryBackend
  void trimmedPendingEventIsReportedAndTheRestAreHandled(Store store) {
    EventLog<Integer> log = builder(store).maxLength(2).build();
    ConsumerGroup<Integer> billing = log.group("billing");
    log.appendAll(List.of(1, 2, 3));
    claimAndDie(store, 2, 10);

    assertThat(log.trim()).isZero();
    assertThat(builder(store).maxLength(2).dropUnacknowledged().build().trim()).isOne();
    assertThat(billing.work(1, this::handle).awaitIdle(PATIENCE)).isTrue();

    assertThat(handled).containsExactly(2, 3);
    assertThat(billing.status()).isEqualTo(new GroupStatus("billing", 0, 0, 1));
    assertThat(dead(billing).get(0).cause()).contains("retention");
    assertThat(billing.retryDeadLetter(1)).isFalse();
  }

  @OnEveryBackend
  void staleAttemptCannotBuryWhatAnotherWorkerHas(Store store) {
    EventLog<Integer> log = builder(store).build();
    log.append(1);
    Kit kit = store.open().kit("log", "orders");
    GroupSteps steps = new GroupSteps(kit.home().common("events"), "billing");
    Reply claimed = kit.run(steps.claim("0", 1, ofMillis(1), 10, true)).get(0).get(0);
    var stale = new GroupSteps.Attempt(claimed.get(0).asString(), 1, false);
    store.pass(ofMillis(2));
    claimAndDie(store, 1, 10);

    assertThat(kit.run(steps.bury(stale, "late")).asBoolean()).isFalse();
    assertThat(kit.run(steps.renew(ofHours(1), List.of(stale))).size()).isOne();
    assertThat(log.groups()).containsExactly(new GroupStatus("billing", 0, 1, 0));
  }

  @OnEveryBackend
  void stoppedWorkerGivesBackWhatItClaimedAheadInOrder(Store store) {
    EventLog<Integer> log = builder(store).attempts(1).build();
    List<Integer> all = IntStream.range(0, 1200).boxed().toList();
    ConsumerGroup<Integer> billing = log.group("billing");
    CompletableFuture<Worker> first = new CompletableFuture<>();
    first.complete(
        billing.work(
            1,
            event -> {
              handle(event);
              if (event.version() == 995) {
                first.join().close();
              }
            }));
    log.appendAll(all);
    await().atMost(PATIENCE).until(() -> handled.size() >= 995);
    assertThat(first.join().stop(PATIENCE)).isTrue();
    assertThat(billing.status().lag()).isEqualTo(205);

    assertThat(billing.work(1, this::handle).awaitIdle(PATIENCE)).isTrue();
    assertThat(handled).isEqualTo(all);
  }

  @OnEveryBackend
  void stuckHandlerKeepsOnlyItsOwnEvent(Store store) {
    EventLog<Integer> log = builder(store).build();
    log.appendAll(IntStream.range(0, 1000).boxed().toList());
    ConsumerGroup<Integer> billing = log.group("billing");
    CountDownLatch finish = new CountDownLatch(1);
    billing.work(
        1,
        event -> {
          handle(event);
          if (event.version() == 900) {
            finish.await();
          }
        });
    await().atMost(PATIENCE).until(() -> handled.size() == 900);

    billing.work(1, this::handle);

    store.eventually(() -> assertThat(billing.status().lag()).isOne());
    finish.countDown();
    assertThat(handled).hasSize(1000).doesNotHaveDuplicates();
  }

  @Test
  void retriesFollowTheClockAndARunningHandlerKeepsItsLease() {
    ManualClock clock = new ManualClock(Instant.parse("2026-01-15T12:00:00Z"));
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      var options = EventLog.builder(cinnabar, "orders", Integer.class);
      EventLog<Integer> log = options.backoff(Backoff.fixed(ofMinutes(30))).build();
      CountDownLatch finish = new CountDownLatch(1);
      log.append(1);
      Worker worker =
          log.group("billing")
              .work(
                  2,
                  event -> {
                    handle(event);
                    if (handled.size() == 1) {
                      throw new IOException("not yet");
                    }
                    finish.await();
                  });
      assertThat(worker.awaitIdle(PATIENCE)).isTrue();

      clock.advance(ofMinutes(30).minusMillis(1));
      assertThat(handled).hasSize(1);
      clock.advance(ofMinutes(10));
      finish.countDown();

      assertThat(worker.awaitIdle(PATIENCE)).isTrue();
      assertThat(handled).hasSize(2);
      assertThat(log.groups()).containsExactly(new GroupStatus("billing", 0, 0, 0));
    }
  }

  @Test
  void lostRepliesDoubleNothingAndAnEmptiedStoreStopsNoWorker() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      EventLog<Integer> log = builder(redis).build();
      ConsumerGroup<Integer> billing = log.group("billing");
      log.append(1);
      redis.proxy().dropNextReplyTo("424242");
      assertThat(log.append(424242)).isEqualTo(2);
      billing.work(1, this::handle);
      redis.eventually(() -> assertThat(billing.status().lag()).isZero());
      assertThat(redis.proxy().droppedReplies()).isOne();

      redis.openDirect().call("FLUSHALL");
      redis.proxy().cutSubscribers();
      log.append(3);

      redis.eventually(() -> assertThat(handled).containsExactly(1, 424242, 3));
    }
  }
}
