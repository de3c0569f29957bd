package dev.cinnabar.benchmarks.queue;

import static java.time.temporal.ChronoUnit.MICROS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** How long after their time delayed jobs start, counted from before they are added. */
public final class Lateness {
  public static final int JOBS_A_SECOND = 1000;
  public static final int LONGEST_DELAY_MILLIS = 500;

  private Lateness() {}

  /** Gives microseconds. The worker learns of the producer's jobs only through the store. */
  public static Histogram measure(Cinnabar producer, Cinnabar consumer, Duration time)
      throws InterruptedException {
    Histogram lateness = new ConcurrentHistogram(3);
    int jobs = (int) (time.toMillis() * JOBS_A_SECOND / 1000);
    CountDownLatch started = new CountDownLatch(jobs);
    try (Worker worker =
        JobQueue.of(consumer, "reminders", Instant.class)
            .work(
                Flow.CONSUMERS,
                job -> {
                  lateness.recordValue(Math.max(0, MICROS.between(job.payload(), Instant.now())));
                  started.countDown();
                })) {
      worker.awaitIdle(Duration.ofMinutes(1));
      produce(JobQueue.of(producer, "reminders", Instant.class), jobs);
      if (!started.await(60_000, MILLISECONDS)) {
        throw new IllegalStateException(started.getCount() + " delayed jobs never started");
      }
    }
    return lateness;
  }

  private static void produce(JobQueue<Instant> queue, int jobs) {
    Random random = new Random(1);
    long start = System.nanoTime();
    for (int i = 0; i < jobs; i++) {
      LockSupport.parkNanos(start + i * 1_000_000_000L / JOBS_A_SECOND - System.nanoTime());
      Duration delay = Duration.ofMillis(1 + random.nextInt(LONGEST_DELAY_MILLIS));
      queue.add(Instant.now().plus(delay), delay);
    }
  }
}
