package dev.cinnabar.messaging;

import static dev.cinnabar.messaging.Jobs.HOUR;
import static dev.cinnabar.messaging.Jobs.drain;
import static dev.cinnabar.messaging.Jobs.numbers;
import static dev.cinnabar.messaging.Jobs.patiently;
import static dev.cinnabar.messaging.Jobs.settle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.messaging.Jobs.Gate;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.testing.RedisCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A queue whose store or link misbehaves. */
class JobFaultsTest {
  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final List<String> seen = new CopyOnWriteArrayList<>();

  private static JobQueue<String> queue(Cinnabar cinnabar) {
    return JobQueue.of(cinnabar, "work", String.class);
  }

  private Worker note(JobQueue<String> queue) {
    return queue.work(1, job -> seen.add(job.payload() + job.attempt()));
  }

  @Test
  void addClaimAndAcknowledgementApplyOnceWhenTheirRepliesAreLost() {
    JobQueue<String> queue = queue(redis.open(options -> options.timeout(Crowd.PATIENCE)));
    queue.add("scripts are loaded");
    drain(queue);

    redis.proxy().dropNextReplyTo("only");
    assertThat(queue.submit(NewJob.of("only").id("job-7"))).contains("job-7");
    redis.proxy().dropNextReplyTo("timetable");
    Gate gate = new Gate();
    Worker worker = queue.work(1, gate);
    assertThat(gate.next().attempt()).isOne();
    redis.proxy().dropNextReplyTo("job-7");
    gate.open();
    settle(worker);

    assertThat(redis.proxy().droppedReplies()).isEqualTo(3);
    assertThat(redis.keys()).isEmpty();
  }

  @Test
  void pollingFindsAJobWhoseWakeUpIsLost() {
    Cinnabar cinnabar = redis.open();
    cinnabar.call("ACL", "SETUSER", "default", "-publish");
    settle(note(queue(cinnabar)));

    queue(redis.open()).add("unannounced", Duration.ofMillis(10));

    patiently().until(() -> seen.contains("unannounced1"));
  }

  @Test
  void wakeUpAloneStartsAJobAlsoAfterTheSubscriptionIsCut() {
    settle(note(queue(redis.open(options -> options.clock(new ManualClock(Instant.EPOCH))))));
    JobQueue<String> producer = queue(redis.openDirect());
    producer.add("before");
    patiently().until(() -> seen.contains("before1"));

    patiently().until(() -> redis.proxy().cutSubscribers() > 0);
    redis.openDirect().call("SCRIPT", "FLUSH");
    producer.add("after");

    patiently().until(() -> seen.contains("after1"));
  }

  @Test
  void handlerThatGivesUpALostLeaseDoesNotFinishItsJob() {
    JobQueue<String> queue =
        JobQueue.builder(redis.open(), "work", String.class).lease(Duration.ofMillis(300)).build();
    JobAdmin admin = JobAdmin.of(redis.openDirect(), "work");
    queue.add("mail");
    Gate gate = new Gate();
    queue.work(1, gate);
    Job<String> first = gate.next();

    redis.proxy().goDown();
    patiently().until(first::isLeaseLost);
    gate.open();
    redis.proxy().heal();

    assertThat(gate.next().attempt()).isGreaterThan(1);
    patiently().until(() -> admin.counts().total() == 0);
  }

  @Test
  void jobThatEndsDuringAnOutageIsAcknowledgedAfterIt() {
    JobQueue<String> queue =
        JobQueue.builder(redis.open(), "work", String.class).lease(HOUR).build();
    queue.add("mail");
    Gate gate = new Gate();
    Worker worker = queue.work(1, gate);
    gate.next();

    redis.proxy().goDown();
    gate.open();
    assertThat(worker.awaitIdle(Duration.ofMillis(200))).isFalse();
    redis.proxy().heal();

    settle(worker);
    assertThat(redis.keys()).isEmpty();
  }

  @Test
  void closingTwiceWithABusyWorkerAndTheStoreDownLeavesNoThread() {
    Cinnabar cinnabar = redis.open(options -> options.timeout(Duration.ofSeconds(1)));
    JobQueue.of(redis.openDirect(), "doomed", String.class).add("mail");
    Gate gate = new Gate();
    Worker worker =
        JobQueue.builder(cinnabar, "doomed", String.class)
            .lease(Duration.ofSeconds(5))
            .build()
            .work(4, gate);
    gate.next();
    redis.proxy().discardTraffic();

    cinnabar.close();
    cinnabar.close();
    worker.close();

    patiently()
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().endsWith("-doomed")));
    assertThat(JobAdmin.of(redis.openDirect(), "doomed").counts().total()).isOne();
  }

  @Test
  void fullStoreRefusesNewJobsButCanBeDrained() {
    try (Cinnabar engine = Cinnabar.open("mem:")) {
      for (Cinnabar cinnabar : List.of(redis.open(), engine)) {
        JobQueue<String> queue = queue(cinnabar);
        queue.addAll(numbers(3));
        queue.submit(NewJob.of("3").at(Instant.EPOCH).priority(-1));
        cinnabar.call("CONFIG", "SET", "maxmemory", 1);

        assertThatThrownBy(() -> queue.add("too many")).isInstanceOf(RefusedException.class);
        assertThat(drain(queue)).isEqualTo(numbers(4));
        assertThat(queue.counts().total()).isZero();
      }
    }
  }

  @Test
  void storeThatMayEvictJobsIsRefusedUnlessThatIsAllowed() {
    Cinnabar cinnabar = redis.open();
    cinnabar.call("CONFIG", "SET", "maxmemory", "1gb", "maxmemory-policy", "allkeys-lru");

    assertThatIllegalStateException()
        .isThrownBy(() -> queue(cinnabar).add("mail"))
        .withMessageContaining("allkeys-lru");
    JobQueue.builder(cinnabar, "work", String.class).allowEviction().build().add("risky");
    cinnabar.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru");
    queue(cinnabar).add("safe");

    assertThat(drain(queue(cinnabar))).containsExactly("risky", "safe");
  }

  @Test
  void jobsAndSchedulesOutliveAnEngineInFiles(@TempDir Path directory) {
    ManualClock clock = new ManualClock(Instant.parse("2026-01-15T12:00:00Z"));
    try (Cinnabar cinnabar = Cinnabar.builder("file:" + directory).clock(clock).open()) {
      queue(cinnabar).add("delayed", HOUR.dividedBy(2));
      queue(cinnabar).schedule("hourly", "@hourly", ZoneOffset.UTC, "cron");
    }
    clock.advance(HOUR.multipliedBy(5));

    try (Cinnabar cinnabar = Cinnabar.builder("file:" + directory).clock(clock).open()) {
      assertThat(drain(queue(cinnabar))).containsExactlyInAnyOrder("delayed", "cron");
    }
  }

  /**
   * With all its keys in place a step runs in a migrating slot, until it touches one it emptied.
   */
  @Test
  void eachJobRunsOnceThoughItsSlotMovesAsTheQueueEmpties() {
    try (RedisCluster cluster = RedisCluster.start();
        Cinnabar cinnabar = Cinnabar.builder(cluster.uri()).timeout(Crowd.PATIENCE).open()) {
      JobQueue<String> queue = queue(cinnabar);
      queue.add("unreadable");
      drain(JobQueue.of(cinnabar, "work", Integer.class));
      queue.schedule("yearly", "@yearly", ZoneOffset.UTC, "cron");
      queue.add("held");
      Gate gate = new Gate();
      Worker busy = queue.work(1, gate);
      gate.next();
      Shifts.of(cinnabar).of(queue.kit).forEach(Shift::beginStop);
      queue.add("ready");
      queue.submit(NewJob.of("due").at(Instant.EPOCH));

      RedisCluster.Migration migration = cluster.beginMigration(queue.keys.jobs().slot());
      Worker worker = queue.work(2, job -> seen.add(job.payload()));
      gate.open();
      worker.awaitIdle(Duration.ofMillis(200));
      migration.finish();

      settle(busy);
      settle(worker);
      assertThat(seen).containsExactlyInAnyOrder("due", "ready");
      assertThat(queue.counts()).isEqualTo(new JobCounts(0, 0, 0, 1));
    }
  }
}
