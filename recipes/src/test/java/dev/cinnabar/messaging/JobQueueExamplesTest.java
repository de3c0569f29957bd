package dev.cinnabar.messaging;

import static dev.cinnabar.messaging.Jobs.settle;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples of the manual, and what a test can do with a manual clock. */
class JobQueueExamplesTest {
  private static final Instant START = Instant.parse("2026-01-15T12:00:00Z");

  record Mail(String to) {}

  private final ManualClock clock = new ManualClock(START);
  @AutoClose private final Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open();
  private final List<Mail> sent = new CopyOnWriteArrayList<>();
  private final Mail mail = new Mail("ann");

  private void send(Mail mail) {
    sent.add(mail);
  }

  @Test
  void addsAndWorks() {
    var mails = JobQueue.of(cinnabar, "mails", Mail.class);
    mails.add(mail);
    Worker worker = mails.work(8, job -> send(job.payload()));

    settle(worker);
    assertThat(sent).containsExactly(mail);
  }

  @Test
  void delaysAndCancels() {
    var mails = JobQueue.of(cinnabar, "mails", Mail.class);

    var reminder = NewJob.of(mail).id("order-7").delay(Duration.ofMinutes(30)).priority(5);
    boolean isNew = mails.submit(reminder).isPresent();
    mails.reschedule("order-7", Duration.ofHours(25));
    boolean inTime = mails.cancel("order-7");

    assertThat(List.of(isNew, inTime)).containsOnly(true);
  }

  @Test
  void schedules() {
    var mails = JobQueue.of(cinnabar, "mails", Mail.class);

    mails.schedule("digest", "30 7 * * MON-FRI", ZoneId.of("Europe/Berlin"), mail);

    Worker worker = mails.work(1, job -> send(job.payload()));
    clock.advance(Duration.ofDays(7));
    settle(worker);
    assertThat(sent).hasSize(5);
  }

  @Test
  void administers() {
    JobQueue.of(cinnabar, "mails", String.class).add("no mail");
    Jobs.drain(JobQueue.of(cinnabar, "mails", Mail.class));

    JobAdmin admin = JobAdmin.of(cinnabar, "mails");
    Page<JobInfo> dead = admin.jobs(JobState.DEAD, Cursor.first(50));
    dead.items().forEach(job -> admin.retry(job.id()));

    assertThat(admin.counts()).isEqualTo(new JobCounts(1, 0, 0, 0));
  }

  @Test
  void advancingThirtyMinutesFiresAThirtyMinuteJob() {
    var clock = new ManualClock(Instant.parse("2026-01-15T12:00:00Z"));
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      var mails = JobQueue.of(cinnabar, "mails", Mail.class);
      Worker worker = mails.work(1, job -> send(job.payload()));
      mails.add(mail, Duration.ofMinutes(30));

      clock.advance(Duration.ofMinutes(29));
      assertThat(sent).isEmpty();
      clock.advance(Duration.ofMinutes(1));
      worker.awaitIdle(Duration.ofMinutes(1));
      assertThat(sent).containsExactly(mail);
    }
  }

  @Test
  void oneAdvanceRunsEachRetryAtItsOwnTime() {
    var mails =
        JobQueue.builder(cinnabar, "mails", Mail.class)
            .attempts(5)
            .backoff(Backoff.doubling(Duration.ofSeconds(10), Duration.ofMinutes(1)))
            .build();
    List<Long> seconds = new CopyOnWriteArrayList<>();
    Worker worker =
        mails.work(
            1,
            job -> {
              seconds.add((clock.millis() - START.toEpochMilli()) / 1000);
              throw new IllegalStateException("down");
            });
    mails.add(mail);
    settle(worker);

    clock.advance(Duration.ofDays(365));

    assertThat(seconds).containsExactly(0L, 10L, 30L, 70L, 130L);
    assertThat(mails.counts().dead()).isOne();
  }

  @Test
  void longJobKeepsItsLeaseFromARival() {
    var queue = JobQueue.of(cinnabar, "work", String.class);
    Jobs.Gate gate = new Jobs.Gate();
    queue.add("long");
    Worker worker = queue.work(1, gate);
    Job<String> job = gate.next();
    queue.work(1, stolen -> send(mail));

    clock.advance(Duration.ofMinutes(30));

    assertThat(job.isLeaseLost()).isFalse();
    gate.open();
    settle(worker);
    assertThat(sent).isEmpty();
    assertThat(queue.counts().total()).isZero();
  }
}
