package dev.cinnabar.messaging;

import static dev.cinnabar.messaging.Jobs.HOUR;
import static dev.cinnabar.messaging.Jobs.all;
import static dev.cinnabar.messaging.Jobs.drain;
import static dev.cinnabar.messaging.Jobs.numbers;
import static dev.cinnabar.messaging.Jobs.settle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.Jobs.Gate;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Adding, ordering, finding and changing jobs. */
class JobQueueTest {
  private static final Duration MOMENT = Duration.ofMillis(30);

  private static JobQueue<String> queue(Store store) {
    return JobQueue.of(store.open(), "work", String.class);
  }

  @OnEveryBackend
  void higherPriorityGoesFirstAndEqualOnesInOrderAndNothingIsLeft(Store store) {
    JobQueue<String> queue = queue(store);
    JobQueue<String> other = queue(store);
    queue.submit(NewJob.of("lowest").priority(-100));
    queue.submit(NewJob.of("1").id("z"));
    other.add("2");
    queue.submit(NewJob.of("3").id("a"));
    queue.submit(NewJob.of("high 1").id("y").priority(100));
    other.submit(NewJob.of("high 2").id("b").priority(100));

    assertThat(all(queue, JobState.READY).get(0).priority()).isEqualTo(100);
    assertThat(drain(queue)).containsExactly("high 1", "high 2", "1", "2", "3", "lowest");
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void delayedJobsOutliveTheirProducerAndRunByPriorityThenTime(Store store) {
    try (Cinnabar producer = store.open()) {
      JobQueue<String> queue = JobQueue.of(producer, "work", String.class);
      Instant due = store.now().plus(MOMENT);
      queue.submit(NewJob.of("later").at(due.plusMillis(1)));
      queue.submit(NewJob.of("first").id("z").at(due));
      queue.submit(NewJob.of("second").id("a").at(due));
      queue.submit(NewJob.of("urgent").at(due.plusMillis(2)).priority(1));
      queue.add("tomorrow", Duration.ofHours(25));
    }
    store.pass(MOMENT.multipliedBy(2));

    assertThat(queue(store).counts()).isEqualTo(new JobCounts(4, 1, 0, 0));
    assertThat(drain(queue(store))).containsExactly("urgent", "first", "second", "later");
  }

  @OnEveryBackend
  void sleepingWorkerStartsADelayedJobAndNotEarly(Store store) {
    List<Instant> starts = new CopyOnWriteArrayList<>();
    settle(queue(store).work(1, job -> starts.add(store.now())));
    JobQueue<String> queue = queue(store);
    Instant added = store.now();
    queue.add("soon", MOMENT);

    store.eventually(() -> assertThat(starts).hasSize(1));
    assertThat(starts.get(0)).isAfterOrEqualTo(added.plus(MOMENT));
  }

  @OnEveryBackend
  void waitingJobsAreCancelledAndRescheduledById(Store store) {
    JobQueue<String> queue = queue(store);
    String tomorrow = queue.add("tomorrow", Duration.ofHours(25));
    queue.submit(NewJob.of("sooner").id("sooner").delay(HOUR));
    String postponed = queue.add("postponed");
    Instant due = store.now().plus(HOUR).truncatedTo(ChronoUnit.SECONDS);

    assertThat(queue.cancel(tomorrow)).isTrue();
    assertThat(queue.cancel(tomorrow)).isFalse();
    assertThat(queue.reschedule(tomorrow, HOUR)).isFalse();
    assertThat(queue.reschedule("sooner", Duration.ZERO)).isTrue();
    assertThat(queue.reschedule(postponed, due)).isTrue();

    assertThat(drain(queue)).containsExactly("sooner");
    assertThat(queue.find(postponed).orElseThrow())
        .returns(JobState.DELAYED, JobInfo::state)
        .returns(Optional.of(due), JobInfo::time);
    assertThat(queue.cancelAll(List.of(postponed, "unknown"))).isOne();
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void oneIdIsOneJobWhileItIsDelayedReadyOrRunning(Store store) {
    JobQueue<String> queue = queue(store);
    NewJob<String> job = NewJob.of("first").id("order-7").delay(HOUR);
    NewJob<String> rival = NewJob.of("rival").id("order-7");

    assertThat(Crowd.run(20, thread -> queue.submit(job))).containsOnlyOnce(Optional.of("order-7"));
    queue.reschedule("order-7", Duration.ZERO);
    assertThat(Crowd.run(20, thread -> queue.submit(rival))).containsOnly(Optional.empty());
    Gate gate = new Gate();
    try (Worker worker = queue.work(4, gate)) {
      assertThat(gate.next().payload()).isEqualTo("first");
      assertThat(Crowd.run(20, thread -> queue.submit(rival))).containsOnly(Optional.empty());
      assertThat(queue.cancel("order-7")).isFalse();
      assertThat(queue.reschedule("order-7", HOUR)).isFalse();
      assertThat(queue.counts()).isEqualTo(new JobCounts(0, 0, 1, 0));
      gate.open();
      settle(worker);
    }
    assertThat(queue.submit(rival)).contains("order-7");
  }

  @OnEveryBackend
  void pausedQueueTakesJobsButGivesNone(Store store) {
    JobQueue<String> queue = queue(store);
    JobAdmin admin = JobAdmin.of(store.open(), "work");
    List<String> seen = new CopyOnWriteArrayList<>();
    admin.pause();
    Worker worker = queue.work(1, job -> seen.add(job.payload()));
    queue.add("held");
    settle(worker);
    assertThat(seen).isEmpty();
    assertThat(queue.isPaused()).isTrue();

    admin.resume();
    Jobs.patiently().until(() -> seen.contains("held"));
    settle(worker);
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void awkwardNamesAndIdsStayApart(Store store) {
    Cinnabar cinnabar = store.open();
    List<String> ids = new ArrayList<>(AwkwardIds.ALL);
    ids.addAll(List.of("", ":paused", "a:place", "a:cause", "\0"));
    for (String name : AwkwardIds.ALL) {
      JobQueue<Integer> queue = JobQueue.of(cinnabar, name, Integer.class);
      assertThat(queue.submitAll(ids.stream().map(id -> NewJob.of(1).id(id)).toList()))
          .doesNotContain(Optional.empty());
    }
    for (String name : AwkwardIds.ALL) {
      JobQueue<Integer> queue = JobQueue.of(cinnabar, name, Integer.class);
      assertThat(all(queue, JobState.READY)).map(JobInfo::id).isEqualTo(ids);
      List<String> seen = new CopyOnWriteArrayList<>();
      try (Worker worker = queue.work(1, job -> seen.add(job.id()))) {
        settle(worker);
      }
      assertThat(seen).isEqualTo(ids);
    }
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void pagesGiveEachJobOnceWhileOthersComeAndGo(Store store) {
    JobQueue<String> queue = queue(store);
    List<String> ids = new ArrayList<>(queue.addAll(numbers(20)));
    for (int i = 0; i < 5; i++) {
      ids.add(queue.submit(NewJob.of("overdue").at(store.now().minus(HOUR))).orElseThrow());
    }
    JobAdmin admin = JobAdmin.of(store.open(), "work");

    List<String> listed = new ArrayList<>();
    for (var next = Optional.of(Cursor.first(10)); next.isPresent(); ) {
      Page<JobInfo> page = admin.jobs(JobState.READY, next.get());
      page.items().forEach(job -> listed.add(job.id()));
      admin.remove(listed.get(listed.size() - 1));
      queue.add("not yet", HOUR);
      next = page.next();
    }

    assertThat(listed).isEqualTo(ids);
    assertThat(all(admin, JobState.DELAYED)).map(JobInfo::payload).containsOnly("\"not yet\"");
    Cursor foreign = admin.jobs(JobState.READY, Cursor.first(1)).next().orElseThrow();
    assertThatIllegalArgumentException().isThrownBy(() -> admin.jobs(JobState.DEAD, foreign));
  }

  @OnEveryBackend
  void largestPayloadsAreListedInShortPagesAndAllRun(Store store) {
    JobQueue<String> queue = queue(store);
    String largest = "x".repeat(JobQueue.MAX_PAYLOAD_BYTES - 2);
    queue.addAll(List.of(largest, largest, "small"));

    assertThat(queue.jobs(JobState.READY, Cursor.first(10)).items()).hasSize(2);
    assertThat(all(queue, JobState.READY)).hasSize(3);
    assertThat(drain(queue))
        .map(String::length)
        .containsExactly(largest.length(), largest.length(), 5);
  }

  @OnEveryBackend
  void twentyThousandJobsDueAtOnceEachRunOnceAndTheUrgentOneFirst(Store store) {
    JobQueue<String> queue = queue(store);
    Instant due = store.now().minus(HOUR);
    List<String> payloads = numbers(20_000);
    queue.submitAll(payloads.stream().map(payload -> NewJob.of(payload).at(due)).toList());
    queue.submit(NewJob.of("urgent").at(due.plusSeconds(1)).priority(1));

    List<String> seen = drain(queue);

    assertThat(seen.get(0)).isEqualTo("urgent");
    assertThat(seen.subList(1, seen.size())).isEqualTo(payloads);
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void workersOfSeveralClientsShareTheJobs(Store store) {
    var seen = new ConcurrentLinkedQueue<String>();
    for (int i = 0; i < 3; i++) {
      queue(store).work(4, job -> seen.add(job.id()));
    }
    JobQueue<String> queue = queue(store);

    List<String> ids = Crowd.run(8, 50, () -> queue.add("work"));

    Jobs.patiently().until(() -> queue.counts().total() == 0);
    assertThat(seen).containsExactlyInAnyOrderElementsOf(ids);
  }

  @Test
  void badInputIsRefusedByNameAndAddsNothing() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      var builder = JobQueue.builder(cinnabar, "work", String.class);
      JobQueue<String> queue = builder.build();
      String oversized = "x".repeat(JobQueue.MAX_PAYLOAD_BYTES - 1);

      refuses("payload is 524289 bytes", () -> queue.addAll(List.of("fine", oversized)));
      refuses("524289", () -> queue.schedule("a", "* * * * *", ZoneOffset.UTC, oversized));
      refuses("delay is PT-1S", () -> queue.add("a", Duration.ofSeconds(-1)));
      refuses("delay is PT-1S", () -> queue.reschedule("a", Duration.ofSeconds(-1)));
      refuses("100 years", () -> queue.add("a", Duration.ofSeconds(Long.MAX_VALUE)));
      refuses("1970 to 2200", () -> NewJob.of("a").at(Instant.MAX));
      refuses("priority is 101", () -> NewJob.of("a").priority(101));
      refuses("id is 257", () -> NewJob.of("a").id("x".repeat(257)));
      refuses("threads is 0", () -> queue.work(0, job -> {}));
      refuses("attempts is 0", () -> builder.attempts(0));
      refuses("lease is PT0.001S", () -> builder.lease(Duration.ofMillis(1)));
      refuses("longest backoff is PT0.03S", () -> Backoff.doubling(HOUR, MOMENT));
      for (String cron :
          List.of("", "soon", "* * * *", "60 * * * *", "*/0 * * * *", "0 0 30 2 *")) {
        refuses("'" + cron + "'", () -> queue.schedule("a", cron, ZoneOffset.UTC, "a"));
      }
      assertThat(cinnabar.call("DBSIZE").asLong()).isZero();
    }
  }

  private static void refuses(String message, Runnable call) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }
}
