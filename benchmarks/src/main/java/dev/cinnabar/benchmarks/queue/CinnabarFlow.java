package dev.cinnabar.benchmarks.queue;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.Worker;
import java.time.Duration;

final class CinnabarFlow extends Flow {
  private final Cinnabar cinnabar;
  private final JobQueue<Mail> queue;
  private final Worker worker;

  CinnabarFlow(String uri) {
    cinnabar = Cinnabar.open(uri);
    queue = JobQueue.of(cinnabar, "mails", Mail.class);
    worker = queue.work(CONSUMERS, job -> consumed.increment());
  }

  @Override
  void add(Mail mail) {
    queue.add(mail);
  }

  @Override
  void awaitAcknowledgements() {
    if (!worker.awaitIdle(Duration.ofMinutes(1)) || queue.counts().total() > 0) {
      throw new IllegalStateException("Jobs are left: " + queue.counts());
    }
  }

  @Override
  public void close() {
    cinnabar.close();
  }
}
