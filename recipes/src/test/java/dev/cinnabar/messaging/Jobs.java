package dev.cinnabar.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.Crowd;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What the tests of the job queue share. */
final class Jobs {
  static final Duration HOUR = Duration.ofHours(1);

  private Jobs() {}

  static ConditionFactory patiently() {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Crowd.PATIENCE);
  }

  static void settle(Worker worker) {
    assertThat(worker.awaitIdle(Crowd.PATIENCE)).as("the worker came to rest").isTrue();
  }

  /** Runs all that is due on one thread, and gives the payloads in order. */
  static <T> List<T> drain(JobQueue<T> queue) {
    var seen = new ConcurrentLinkedQueue<T>();
    try (Worker worker = queue.work(1, job -> seen.add(job.payload()))) {
      settle(worker);
    }
    return List.copyOf(seen);
  }

  /** Ends all leases now, for tests that must choose the moment on a server's real clock. */
  static void lapseAll(Cinnabar cinnabar, JobAdmin queue) {
    for (String place : cinnabar.call("ZRANGE", queue.keys.running(), 0, -1).asStrings()) {
      cinnabar.call("ZADD", queue.keys.running(), 0, place);
    }
  }

  static List<JobInfo> all(JobAdmin queue, JobState state) {
    return Page.<JobInfo>stream(cursor -> queue.jobs(state, cursor)).toList();
  }

  static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  /** A handler that holds each job until it is opened. */
  static final class Gate implements JobHandler<String> {
    private final LinkedBlockingQueue<Job<String>> arrived = new LinkedBlockingQueue<>();
    private final CountDownLatch opened = new CountDownLatch(1);

    @Override
    public void handle(Job<String> job) throws InterruptedException {
      arrived.add(job);
      opened.await();
    }

    Job<String> next() {
      patiently().until(() -> !arrived.isEmpty());
      return arrived.remove();
    }

    void open() {
      opened.countDown();
    }
  }
}
