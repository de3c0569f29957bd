package dev.cinnabar.benchmarks;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.benchmarks.queue.Backlog;
import dev.cinnabar.benchmarks.queue.Flow;
import dev.cinnabar.benchmarks.queue.Lateness;
import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Markdown;
import dev.cinnabar.benchmarks.report.Table;
import dev.cinnabar.testing.ServerProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/** The job queue on one Redis and in the process: its rate, its punctuality and its growth. */
final class QueueSuite implements Suite {
  private static final String FLOW = "Add, run and acknowledge";
  private static final String LATENESS = "Delayed jobs";
  private static final String BACKLOG = "Backlog";
  private static final String IN_PROCESS = "mem:";
  private static final int SHORT_BACKLOG = 1000;
  private static final int LONG_BACKLOG = 1_000_000;

  @Override
  public List<String> rowNames() {
    return List.of(FLOW, LATENESS, BACKLOG);
  }

  @Override
  public void run(Run run) throws InterruptedException {
    try (ServerProcess redis = ServerProcess.redis()) {
      String uri = "redis://127.0.0.1:" + redis.port();
      if (run.options().selects(FLOW)) {
        flow(run, uri, redis.port());
      }
      if (run.options().selects(LATENESS)) {
        lateness(run, uri);
      }
      if (run.options().selects(BACKLOG)) {
        backlog(run, uri);
      }
    }
  }

  private static String place(String uri) {
    return uri.equals(IN_PROCESS) ? uri : "one Redis";
  }

  private static void flow(Run run, String redis, int port) throws InterruptedException {
    Table table = new Table(List.of("Cinnabar", "Redisson on one Redis"), List.of("k jobs/s"));
    // So many busy threads leave the compiler little of the processors.
    Duration warmup = run.options().warmupTime().multipliedBy(2).plusMillis(1);
    try (Flow peer = Flow.redisson(port)) {
      peer.time(warmup);
      for (String uri : List.of(redis, IN_PROCESS)) {
        try (Flow subject = Flow.cinnabar(uri)) {
          subject.time(warmup);
          Comparison rates = interleave(run.options(), List.of(subject, peer));
          table.add(FLOW, place(uri), rates);
          run.progress().printf("%s: %s%n", FLOW, Table.times(rates.ratio())).flush();
        }
      }
    }
    run.print(
        "Job queue beside an unacknowledged one: producers %d, consumers %d"
            .formatted(Flow.PRODUCERS, Flow.CONSUMERS),
        table);
  }

  /** The sides take turns to go first. */
  private static Comparison interleave(Options options, List<Flow> sides)
      throws InterruptedException {
    List<List<Double>> rates = List.of(new ArrayList<>(), new ArrayList<>());
    for (int turn = 0; turn < 2 * options.rounds; turn++) {
      int side = (turn / 2 + turn) % 2;
      rates.get(side).add(sides.get(side).time(options.roundTime().dividedBy(2)));
    }
    return Comparison.ofRate(rates, Double::doubleValue);
  }

  private static void lateness(Run run, String redis) throws InterruptedException {
    Markdown table = new Markdown(List.of("Row", "Data", "p50, ms", "p99", "Most"));
    try (Cinnabar producer = Cinnabar.open(redis);
        Cinnabar consumer = Cinnabar.open(redis);
        Cinnabar inProcess = Cinnabar.open(IN_PROCESS)) {
      table.add(lateness(run.options(), place(redis), producer, consumer));
      table.add(lateness(run.options(), IN_PROCESS, inProcess, inProcess));
    }
    run.print(
        "Lateness of %,d delayed jobs a second, due within %d ms"
            .formatted(Lateness.JOBS_A_SECOND, Lateness.LONGEST_DELAY_MILLIS),
        table.toString());
  }

  private static List<String> lateness(
      Options options, String place, Cinnabar producer, Cinnabar consumer)
      throws InterruptedException {
    Lateness.measure(producer, consumer, options.warmupTime().dividedBy(2));
    Histogram micros =
        Lateness.measure(producer, consumer, options.roundTime().multipliedBy(options.rounds));
    List<String> cells = new ArrayList<>(List.of(LATENESS, place));
    for (int percentile : new int[] {50, 99, 100}) {
      cells.add(String.format(Locale.ROOT, "%.1f", micros.getValueAtPercentile(percentile) / 1e3));
    }
    return cells;
  }

  private static void backlog(Run run, String redis) {
    int size = run.options().scaled(LONG_BACKLOG);
    List<String> sizes = List.of("%,d waiting".formatted(size), "%,d".formatted(SHORT_BACKLOG));
    Table table = new Table(sizes, List.of("us a job"));
    for (String uri : List.of(redis, IN_PROCESS)) {
      try (Cinnabar cinnabar = Cinnabar.open(uri)) {
        List<Backlog> queues =
            List.of(
                new Backlog(cinnabar, "long", size), new Backlog(cinnabar, "short", SHORT_BACKLOG));
        laps(queues, run.options().warmupTime().dividedBy(2));
        List<List<Backlog.Costs>> costs = laps(queues, run.options().roundTime());
        table.add("Add", place(uri), Comparison.ofCost(costs, Backlog.Costs::add));
        table.add("Cancel", place(uri), Comparison.ofCost(costs, Backlog.Costs::cancel));
        table.add("Claim", place(uri), Comparison.ofCost(costs, Backlog.Costs::claim));
      }
    }
    run.print("Job queue with a long backlog beside a short one: threads 1", table);
  }

  private static List<List<Backlog.Costs>> laps(List<Backlog> queues, Duration time) {
    List<List<Backlog.Costs>> costs = List.of(new ArrayList<>(), new ArrayList<>());
    int calls = Math.min(queues.get(0).calls(), queues.get(1).calls());
    long end = System.nanoTime() + time.toNanos();
    do {
      for (int i = 0; i < queues.size(); i++) {
        costs.get(i).add(queues.get(i).time(calls));
      }
    } while (System.nanoTime() < end);
    return costs;
  }
}
