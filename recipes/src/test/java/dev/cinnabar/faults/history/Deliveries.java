package dev.cinnabar.faults.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.EventLog;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.support.Crowd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Messages that must be handled at least once. Every process has a worker, also the one that
 * checks, and each handling adds a byte to the message's file.
 */
record Deliveries(LongConsumer send, Path folder, String kind) implements Workload {
  private static final Duration LEASE = Duration.ofSeconds(2);
  private static final int ATTEMPTS = 1_000;

  static Deliveries ofJobs(Cinnabar cinnabar, Path folder) {
    var jobs =
        JobQueue.builder(cinnabar, "worked", Long.class).lease(LEASE).attempts(ATTEMPTS).build();
    Deliveries deliveries =
        new Deliveries(number -> jobs.add(number, Duration.ofMillis(number % 3)), folder, "job");
    jobs.work(2, job -> deliveries.handle(job.payload()));
    return deliveries;
  }

  static Deliveries ofEvents(Cinnabar cinnabar, Path folder) {
    var log =
        EventLog.builder(cinnabar, "worked", Long.class).lease(LEASE).attempts(ATTEMPTS).build();
    Deliveries deliveries = new Deliveries(log::append, folder, "event");
    log.group("all").work(2, event -> deliveries.handle(event.payload()));
    return deliveries;
  }

  private void handle(long number) throws IOException {
    Files.write(file(number), new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private Path file(long number) {
    return folder.resolve(kind + "-" + number);
  }

  private long handlings(Op op) {
    return file(op.number()).toFile().length();
  }

  @Override
  public String run(long number) {
    send.accept(number);
    return "";
  }

  @Override
  public String check(List<Op> history, Losses losses) {
    List<Op> due = history.stream().filter(op -> op.isDone() && !losses.touch(op)).toList();
    await()
        .atMost(Crowd.PATIENCE)
        .untilAsserted(() -> assertThat(due).filteredOn(op -> handlings(op) == 0).isEmpty());
    assertThat(history)
        .noneMatch(op -> op.outcome() == Op.Outcome.NOT_APPLIED && handlings(op) > 0);
    return history.stream().filter(op -> handlings(op) > 1).count() + " handled more than once";
  }
}
