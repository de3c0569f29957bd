package dev.cinnabar.benchmarks.queue;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.NewJob;
import dev.cinnabar.messaging.Worker;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A queue that is kept at one size, half ready and half delayed, while single calls are timed. */
public final class Backlog {
  private static final int FILL = 20_000;
  private static final int MOST_CALLS = 400;
  private static final Mail MAIL = Mail.to("ann");

  /** Microseconds for each job. A claim includes the run and the acknowledgement. */
  public record Costs(double add, double cancel, double claim) {}

  private final JobQueue<Mail> queue;
  private final int half;
  private final Random random = new Random(1);

  public Backlog(Cinnabar cinnabar, String name, int size) {
    queue = JobQueue.of(cinnabar, name, Mail.class);
    half = size / 2;
    for (int from = 0; from < half; from += FILL) {
      int to = Math.min(half, from + FILL);
      queue.submitAll(IntStream.range(from, to).mapToObj(this::delayed).toList());
      queue.addAll(Collections.nCopies(to - from, MAIL));
    }
  }

  private NewJob<Mail> delayed(int number) {
    return NewJob.of(MAIL)
        .id("order-" + number)
        .delay(Duration.ofSeconds(random.nextInt(3600, 90_000)));
  }

  /** Cancels jobs from all over the queue and adds them again, then runs some and replaces them. */
  public Costs time(int calls) {
    List<Integer> numbers = random.ints(0, half).distinct().limit(calls).boxed().toList();
    List<NewJob<Mail>> again = numbers.stream().map(this::delayed).toList();
    long start = System.nanoTime();
    long cancelled = numbers.stream().filter(number -> queue.cancel("order-" + number)).count();
    long between = System.nanoTime();
    long added = again.stream().filter(job -> queue.submit(job).isPresent()).count();
    long end = System.nanoTime();
    if (cancelled != calls || added != calls) {
      throw new IllegalStateException("Cancelled " + cancelled + " and added " + added);
    }
    return new Costs((end - between) / 1e3 / calls, (between - start) / 1e3 / calls, claim(calls));
  }

  /** How many calls a lap may make, if none is to find the queue empty. */
  public int calls() {
    return Math.min(MOST_CALLS, half);
  }

  private double claim(int calls) {
    AtomicInteger runs = new AtomicInteger();
    AtomicLong first = new AtomicLong();
    CompletableFuture<Worker> worker = new CompletableFuture<>();
    CompletableFuture<Long> nanos = new CompletableFuture<>();
    worker.complete(
        queue.work(
            1,
            job -> {
              int run = runs.incrementAndGet();
              if (run == 1) {
                first.set(System.nanoTime());
              } else if (run == calls) {
                long elapsed = System.nanoTime() - first.get();
                worker.join().close();
                nanos.complete(elapsed);
              }
            }));
    double micros = nanos.join() / 1e3 / (calls - 1);
    worker.join().close();
    queue.addAll(Collections.nCopies(runs.get(), MAIL));
    return micros;
  }
}
