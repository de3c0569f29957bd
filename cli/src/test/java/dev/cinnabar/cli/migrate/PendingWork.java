package dev.cinnabar.cli.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.Deques;
import dev.cinnabar.messaging.Event;
import dev.cinnabar.messaging.EventLog;
import dev.cinnabar.messaging.GroupStatus;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.JobSchedule;
import dev.cinnabar.messaging.NewJob;
import dev.cinnabar.messaging.Worker;
import dev.cinnabar.page.Page;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** The messaging recipes' share of {@link EveryRecipe}: jobs and events in every state. */
final class PendingWork {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Instant due;
  private final JobQueue<String> mails;
  private final EventLog<String> orders;
  private final Deques<Long> tickets;

  PendingWork(Cinnabar cinnabar, Instant written) {
    due = Instant.ofEpochSecond(written.plus(Duration.ofDays(1)).getEpochSecond());
    mails = JobQueue.builder(cinnabar, "mails", String.class).attempts(1).lease(HOUR).build();
    orders = EventLog.builder(cinnabar, "orders", String.class).attempts(1).lease(HOUR).build();
    tickets = Deques.of(cinnabar, "tickets", Long.class);
  }

  /** One job and one event stay in the hands of workers until the latch opens. */
  void write(CountDownLatch end) {
    mails.submit(NewJob.of("fails").id("dead"));
    orders.append("fails");
    mails.work(1, job -> handle(job.payload(), end));
    orders.group("billing").work(1, event -> handle(event.payload(), end));
    until(() -> mails.counts().dead() == 1 && orders.group("billing").status().dead() == 1);
    mails.submit(NewJob.of("hangs").id("running"));
    orders.append("hangs");
    until(() -> mails.counts().running() == 1 && orders.group("billing").status().pending() == 1);
    mails.pause();
    mails.addAll(List.of("first", "second"));
    mails.submit(NewJob.of("urgent").priority(5));
    mails.submit(NewJob.of("reminder").id("delayed").at(due));
    mails.schedule("leap", "0 0 29 2 *", ZoneOffset.UTC, "report");
    orders.subject("ann").appendAll(List.of("opened", "paid"));
    tickets.addLastAll("desk", List.of(7L, 8L));
  }

  private static void handle(String payload, CountDownLatch end) throws InterruptedException {
    if (payload.equals("fails")) {
      throw new IllegalStateException("no such address");
    }
    end.await();
  }

  private static void until(Callable<Boolean> condition) {
    await().pollInterval(Duration.ofMillis(10)).atMost(PATIENCE).until(condition);
  }

  void check() {
    assertThat(mails.isPaused()).isTrue();
    assertThat(mails.counts()).extracting("ready", "running", "dead").containsExactly(3L, 1L, 1L);
    assertThat(mails.find("delayed").orElseThrow().time()).contains(due);
    assertThat(mails.find("dead").orElseThrow().cause().orElseThrow()).contains("no such address");
    assertThat(Page.stream(mails::schedules)).map(JobSchedule::cron).containsExactly("0 0 29 2 *");
    assertThat(orders.groups()).containsExactly(new GroupStatus("billing", 0, 1, 1));
    assertThat(Page.stream(orders::events)).map(Event::payload).containsExactly("fails", "hangs");
    assertThat(orders.subject("ann").version()).isEqualTo(2);
    assertThat(tickets.range("desk", 0, 9)).containsExactly(7L, 8L);
  }

  void resume() {
    List<String> done = new CopyOnWriteArrayList<>();
    mails.resume();
    Worker worker = mails.work(1, job -> done.add(job.payload()));
    try (worker) {
      until(() -> done.size() == 3);
      assertThat(mails.reschedule("delayed", Duration.ZERO)).isTrue();
      until(() -> done.size() == 4);
    }
    assertThat(done).containsExactly("urgent", "first", "second", "reminder");
    assertThat(orders.append("shipped")).isEqualTo(3);
    assertThat(tickets.pollFirst("desk")).contains(7L);
  }
}
