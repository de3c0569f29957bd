package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.recipes.Callers;
import dev.cinnabar.benchmarks.recipes.Job;
import dev.cinnabar.benchmarks.recipes.Library;
import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Table;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.ServerProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Calls a second of the recipes beside Redisson: on one Redis, on a Cluster, and in the process.
 */
final class RecipesSuite implements Suite {
  private static final int MANY_THREADS = 64;

  /** A library's call for each chosen job, set up and warm. */
  private record Side(Map<Job, Consumer<String>> calls) {
    double time(Job job, int threads, Duration time) throws InterruptedException {
      return Callers.time(Objects.requireNonNull(calls.get(job)), threads, time);
    }
  }

  @Override
  public List<String> rowNames() {
    return Job.ALL.stream().map(Job::name).toList();
  }

  @Override
  public void run(Run run) throws InterruptedException {
    try (ServerProcess redis = ServerProcess.redis();
        Library redisson = Library.redisson(redis.port())) {
      Side peer = warm(run, redisson, MANY_THREADS);
      compareOnServers(run, "one Redis", "redis://127.0.0.1:" + redis.port(), peer);
      try (Library inProcess = Library.cinnabar("mem:")) {
        compare(run, "mem:, beside Redisson on one Redis", 1, warm(run, inProcess, 1), peer);
      }
    }
    try (RedisCluster cluster = RedisCluster.start();
        Library redisson = Library.redissonOnCluster(cluster.primaries().get(0).port())) {
      compareOnServers(run, "a Cluster of three", cluster.uri(), warm(run, redisson, MANY_THREADS));
    }
  }

  private static void compareOnServers(Run run, String place, String uri, Side peer)
      throws InterruptedException {
    try (Library cinnabar = Library.cinnabar(uri)) {
      Side subject = warm(run, cinnabar, MANY_THREADS);
      compare(run, place, MANY_THREADS, subject, peer);
      compare(run, place, 1, subject, peer);
    }
  }

  /** Warms all jobs before any is timed, since they share most of the code that gets compiled. */
  private static Side warm(Run run, Library library, int threads) throws InterruptedException {
    Side side = new Side(new LinkedHashMap<>());
    for (Job job : Job.ALL) {
      if (run.options().selects(job.name())) {
        side.calls().put(job, job.call().apply(library));
        side.time(job, threads, run.options().warmupTime());
      }
    }
    return side;
  }

  private static void compare(Run run, String place, int threads, Side subject, Side peer)
      throws InterruptedException {
    Table table = new Table(List.of("Cinnabar", "Redisson"), List.of("k calls/s"));
    for (Job job : subject.calls().keySet()) {
      run.progress().printf("%s: ", job.name()).flush();
      List<List<Double>> rates = interleave(run.options(), job, threads, List.of(subject, peer));
      Comparison comparison = Comparison.ofRate(rates, Double::doubleValue);
      table.add(job.name(), job.data(), comparison);
      run.progress().println(Table.times(comparison.ratio()));
    }
    table.addMean();
    run.print("Recipes on %s: threads %s".formatted(place, threads), table);
  }

  /** The sides share each round's time, and take turns to go first. */
  private static List<List<Double>> interleave(
      Options options, Job job, int threads, List<Side> sides) throws InterruptedException {
    List<List<Double>> rates = List.of(new ArrayList<>(), new ArrayList<>());
    Duration share = options.roundTime().dividedBy(sides.size());
    for (int round = 0; round < options.rounds; round++) {
      for (int turn = 0; turn < sides.size(); turn++) {
        int side = (round + turn) % sides.size();
        rates.get(side).add(sides.get(side).time(job, threads, share));
      }
    }
    return rates;
  }
}
