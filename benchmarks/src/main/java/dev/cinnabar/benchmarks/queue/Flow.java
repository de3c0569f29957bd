package dev.cinnabar.benchmarks.queue;

import dev.cinnabar.benchmarks.recipes.Callers;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** A queue whose consumers are running, and do nothing with what they are given. */
public abstract class Flow implements AutoCloseable {
  public static final int PRODUCERS = 64;
  public static final int CONSUMERS = 8;

  final LongAdder consumed = new LongAdder();
  private final LongAdder produced = new LongAdder();

  Flow() {}

  /** Cinnabar's queue, which leases and acknowledges each job. */
  public static Flow cinnabar(String uri) {
    return new CinnabarFlow(uri);
  }

  /** Redisson's blocking queue, which forgets a message as it hands it over. */
  public static Flow redisson(int port) {
    return new RedissonFlow(port);
  }

  abstract void add(Mail mail);

  /** Waits for what follows the last delivery. */
  void awaitAcknowledgements() {}

  @Override
  public abstract void close();

  /** Produces for a time, and gives the thousands of jobs a second until all have gone through. */
  public double time(Duration time) throws InterruptedException {
    long before = produced.sum();
    double addRate = Callers.time(this::produce, PRODUCERS, time);
    long stopped = System.nanoTime();
    while (consumed.sum() < produced.sum()) {
      Thread.sleep(1);
    }
    awaitAcknowledgements();
    double jobs = (double) (produced.sum() - before);
    return jobs / (jobs / addRate + (System.nanoTime() - stopped) / 1e6);
  }

  private void produce(String id) {
    add(Mail.to(id));
    produced.increment();
  }
}
