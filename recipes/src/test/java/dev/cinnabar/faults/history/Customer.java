package dev.cinnabar.faults.history;

import static dev.cinnabar.faults.Promises.atLast;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.support.ChildJvm;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A process that runs every workload on two threads, and writes down what it was told. */
final class Customer {
  private static final int THREADS = 2;
  private static final long PAUSE_NANOS = 100_000_000;

  private final Path folder;
  private final int process;
  private final int processes;
  private final PrintStream history;
  private volatile boolean stopping;

  private Customer(Path folder, int process, int processes) throws IOException {
    this.folder = folder;
    this.process = process;
    this.processes = processes;
    history = new PrintStream(historyOf(folder, process).toFile(), StandardCharsets.UTF_8);
  }

  static Path historyOf(Path folder, int process) {
    return folder.resolve("history-" + process);
  }

  /** Takes the store's URI, a folder, its own number, and the number of customers. */
  public static void main(String[] args) throws IOException, InterruptedException {
    new Customer(Path.of(args[1]), Integer.parseInt(args[2]), Integer.parseInt(args[3]))
        .use(args[0]);
  }

  private void use(String uri) throws IOException, InterruptedException {
    MeterRegistry meters = new SimpleMeterRegistry();
    try (Cinnabar cinnabar = atLast(() -> Cinnabar.builder(uri).meters(meters).open())) {
      List<Thread> threads = new ArrayList<>();
      atLast(() -> Workload.all(cinnabar, meters, folder))
          .forEach(
              (name, workload) -> {
                AtomicLong ops = new AtomicLong();
                for (int i = 0; i < THREADS; i++) {
                  threads.add(new Thread(() -> repeat(name, workload, ops)));
                }
              });
      threads.forEach(Thread::start);
      ChildJvm.stayUntilTheTestEnds();
      stopping = true;
      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  /** The processes' numbers interleave, so that they contend for the same subjects. */
  private void repeat(String name, Workload workload, AtomicLong ops) {
    while (!stopping) {
      long number = ops.getAndIncrement() * processes + process;
      long start = System.nanoTime();
      Op.Outcome outcome = Op.Outcome.DONE;
      String result;
      try {
        result = workload.run(number);
      } catch (RuntimeException e) {
        outcome = outcomeOf(e);
        result = e.toString();
      }
      history.println(
          new Op(name, process, number, start, System.nanoTime(), outcome, result).line());
      // All wake at the same moments, so that calls race and travel together.
      LockSupport.parkNanos(PAUSE_NANOS - Math.floorMod(System.nanoTime(), PAUSE_NANOS));
    }
  }

  private static Op.Outcome outcomeOf(RuntimeException failure) {
    if (failure instanceof NotAppliedException) {
      return Op.Outcome.NOT_APPLIED;
    }
    return failure instanceof OutcomeUnknownException ? Op.Outcome.UNKNOWN : Op.Outcome.BROKEN;
  }
}
