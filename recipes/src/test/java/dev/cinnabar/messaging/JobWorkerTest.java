package dev.cinnabar.messaging;

import static dev.cinnabar.messaging.Jobs.HOUR;
import static dev.cinnabar.messaging.Jobs.all;
import static dev.cinnabar.messaging.Jobs.drain;
import static dev.cinnabar.messaging.Jobs.numbers;
import static dev.cinnabar.messaging.Jobs.patiently;
import static dev.cinnabar.messaging.Jobs.settle;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.messaging.Jobs.Gate;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** Failures, leases and stopping. */
class JobWorkerTest {
  private static final Duration LEASE = Duration.ofMillis(100);

  private static JobQueue.Builder<String> builder(Cinnabar cinnabar) {
    return JobQueue.builder(cinnabar, "work", String.class);
  }

  /** A client whose timers never run, as those of a process that hangs. */
  private static Cinnabar frozen(Store store, SimpleMeterRegistry meters) {
    return store.open(options -> options.clock(new ManualClock(Instant.EPOCH)).meters(meters));
  }

  @OnEveryBackend
  void jobThatKeepsFailingBecomesADeadLetterAndCanBeRetried(Store store) {
    var meters = new SimpleMeterRegistry();
    JobQueue<String> queue =
        builder(store.open(options -> options.meters(meters)))
            .attempts(3)
            .backoff(Backoff.fixed(Duration.ofMillis(5)))
            .build();
    List<Integer> attempts = new CopyOnWriteArrayList<>();
    queue.submit(NewJob.of("mail").id("7").priority(-3));
    JobHandler<String> failing =
        job -> {
          attempts.add(job.attempt());
          throw new AssertionError("no\nluck", new IOException("down"));
        };
    try (Worker worker = queue.work(1, failing)) {
      store.eventually(() -> assertThat(queue.counts().dead()).isOne());
      settle(worker);
    }

    JobAdmin admin = JobAdmin.of(store.open(), "work");
    JobInfo dead = all(admin, JobState.DEAD).get(0);
    assertThat(attempts).containsExactly(1, 2, 3);
    assertThat(dead).returns(3, JobInfo::attempts).returns(-3, JobInfo::priority);
    assertThat(dead.cause())
        .contains("java.lang.AssertionError: no luck; caused by java.io.IOException: down");
    assertThat(queue.payload("7")).contains("mail");
    assertThat(queue.submit(NewJob.of("again").id("7"))).isEmpty();
    assertThat(meters.get("cinnabar.jobs.failures").tag("outcome", "retried").counter().count())
        .isEqualTo(2);

    assertThat(admin.retry("7")).isTrue();
    assertThat(admin.retry("7")).isFalse();
    assertThat(admin.find("7").orElseThrow().attempts()).isZero();
    assertThat(drain(queue)).containsExactly("mail");
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void retryWaitsInTheStoreAndBlocksNoOtherJob(Store store) {
    JobQueue<String> queue = builder(store.open()).backoff(Backoff.fixed(HOUR)).build();
    List<String> ids = queue.addAll(List.of("bad", "1"));
    try (Worker worker = queue.work(1, job -> Integer.parseInt(job.payload()))) {
      settle(worker);
    }

    assertThat(queue.counts()).isEqualTo(new JobCounts(0, 1, 0, 0));
    assertThat(queue.find(ids.get(0)).flatMap(JobInfo::time).orElseThrow())
        .isAfter(store.now().plus(HOUR.dividedBy(2)));
    queue.reschedule(ids.get(0), Duration.ZERO);
    assertThat(drain(queue)).containsExactly("bad");
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void unreadablePayloadsAreDeadLettersAtOnce(Store store) {
    JobQueue<String> texts = builder(store.open()).build();
    JobQueue<Integer> integers = JobQueue.of(store.open(), "work", Integer.class);
    List<String> ids = texts.addAll(List.of("one", "two", "three"));
    integers.add(4);

    assertThat(drain(integers)).containsExactly(4);
    assertThat(all(texts, JobState.DEAD))
        .hasSize(3)
        .allMatch(job -> job.cause().orElseThrow().startsWith("The payload cannot be read"));
    assertThat(texts.remove(ids.get(1))).isTrue();
    assertThat(texts.retryAll()).isEqualTo(2);
    assertThat(drain(texts)).containsExactlyInAnyOrder("one", "three");
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void staleWorkerCannotFinishAJobThatAnotherHasTaken(Store store) {
    var meters = new SimpleMeterRegistry();
    JobQueue<String> queue = builder(store.open()).lease(HOUR).build();
    String id = queue.add("mail");
    Gate stale = new Gate();
    Worker hung = builder(frozen(store, meters)).lease(LEASE).build().work(1, stale);
    stale.next();
    store.pass(LEASE.multipliedBy(2));
    Gate fresh = new Gate();
    Worker next = queue.work(1, fresh);
    assertThat(fresh.next().attempt()).isEqualTo(2);

    stale.open();
    settle(hung);

    assertThat(queue.find(id).map(JobInfo::state)).contains(JobState.RUNNING);
    assertThat(meters.get("cinnabar.jobs.lost").counter().count()).isOne();
    fresh.open();
    settle(next);
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend(realTime = true)
  void handlerLearnsThatItsJobWasRemovedAndCannotFinishTheNextOfThatId(Store store) {
    JobQueue<String> queue = builder(store.open()).lease(LEASE.multipliedBy(3)).build();
    queue.submit(NewJob.of("old").id("7"));
    Gate gate = new Gate();
    Worker worker = queue.work(1, gate);
    Job<String> job = gate.next();

    assertThat(queue.remove("7")).isTrue();
    queue.submit(NewJob.of("new").id("7").delay(HOUR));
    patiently().until(job::isLeaseLost);
    gate.open();
    settle(worker);

    assertThat(queue.payload("7")).contains("new");
  }

  @OnEveryBackend
  void jobThatKillsEachWorkerDiesAloneAndItsNeighboursRun(Store store) {
    Cinnabar cinnabar = store.open();
    JobQueue<String> queue = builder(cinnabar).lease(HOUR).build();
    String killer = queue.add("killer");
    queue.addAll(List.of("a", "b"));
    Gate never = new Gate();

    for (int running : List.of(3, 3, 1, 1, 1)) {
      queue.work(3, never);
      for (int i = 0; i < running; i++) {
        never.next();
      }
      // It falls silent with its handlers running, as a process that dies does.
      Shifts.of(cinnabar).of(queue.kit).forEach(shift -> shift.finish(Crowd.PATIENCE));
      Jobs.lapseAll(cinnabar, queue);
    }

    assertThat(drain(queue)).containsExactly("a", "b");
    assertThat(queue.find(killer).orElseThrow())
        .returns(JobState.DEAD, JobInfo::state)
        .matches(job -> job.cause().orElseThrow().contains("lapsed 5 times"));
    never.open();
  }

  @OnEveryBackend
  void stoppingFinishesTheRunningJobAndTakesNoOther(Store store) throws Exception {
    JobQueue<String> queue = builder(store.open()).build();
    queue.addAll(List.of("running", "waiting"));
    Gate gate = new Gate();
    Worker worker = queue.work(1, gate);
    gate.next();

    var stopper = new CompletableFuture<Thread>();
    Future<Boolean> stopped =
        Crowd.start(() -> stopper.complete(Thread.currentThread()) && worker.stop(HOUR));
    patiently().until(() -> stopper.get().getState() == Thread.State.TIMED_WAITING);
    gate.open();

    assertThat(stopped.get()).isTrue();
    assertThat(queue.counts()).isEqualTo(new JobCounts(1, 0, 0, 0));
    assertThat(drain(queue)).containsExactly("waiting");
  }

  @OnEveryBackend
  void jobThatOutlastsTheGraceGoesBackAndLosesNoAttempt(Store store) {
    JobQueue<String> queue = builder(store.open()).attempts(1).build();
    String id = queue.add("slow");
    Gate gate = new Gate();
    Worker worker = queue.work(1, gate);
    gate.next();

    assertThat(worker.stop(Duration.ZERO)).isFalse();

    assertThat(queue.find(id).orElseThrow())
        .returns(JobState.READY, JobInfo::state)
        .returns(0, JobInfo::attempts);
  }

  @OnEveryBackend(realTime = true)
  void jobsClaimedAheadOfAHandlerThatHangsGoBackForOthers(Store store) {
    JobQueue<String> queue = builder(store.open()).lease(HOUR).build();
    queue.addAll(numbers(500));
    Gate gate = new Gate();
    queue.work(
        1,
        job -> {
          if (job.payload().equals("300")) {
            gate.handle(job);
          }
        });
    gate.next();

    patiently().until(() -> queue.counts().equals(new JobCounts(199, 0, 1, 0)));
    assertThat(drain(queue)).isEqualTo(numbers(500).subList(301, 500));
    gate.open();
  }

  @Test
  void handlerMayStopItsOwnWorker() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      JobQueue<String> queue = builder(cinnabar).build();
      var own = new CompletableFuture<Worker>();
      own.complete(queue.work(1, job -> own.get().close()));
      queue.addAll(List.of("last", "left"));

      patiently().until(() -> queue.counts().equals(new JobCounts(1, 0, 0, 0)));
      assertThat(own.join().stop(HOUR)).isTrue();
    }
  }
}
