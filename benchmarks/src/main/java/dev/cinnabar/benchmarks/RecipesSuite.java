package dev.cinnabar.benchmarks;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.benchmarks.recipes.Annotated;
import dev.cinnabar.benchmarks.recipes.Job;
import dev.cinnabar.benchmarks.recipes.Race;
import dev.cinnabar.benchmarks.recipes.Race.Pair;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.ServerProcess;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Calls a second of the recipes beside Redisson, and of the Spring annotations beside the recipes.
 * Each table has servers and clients of its own, so its figures do not depend on the others' data.
 */
final class RecipesSuite implements Suite {
  /** A table, by its name in {@code --tables}. */
  enum Setting {
    REDIS_64("Recipes on one Redis", 64),
    REDIS_1("Recipes on one Redis", 1),
    MEM("Recipes on mem:, beside Redisson on one Redis", 1),
    CLUSTER_64("Recipes on a Cluster of three", 64),
    CLUSTER_1("Recipes on a Cluster of three", 1),
    SPRING_REDIS("Annotations on one Redis", 64),
    SPRING_MEM("Annotations in memory", 1);

    private final String title;
    private final int threads;

    Setting(String title, int threads) {
      this.title = title;
      this.threads = threads;
    }

    List<? extends Job<?>> jobs() {
      return this == SPRING_REDIS || this == SPRING_MEM ? Annotated.JOBS : Job.besideRedisson();
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private static final String MEMORY = "mem:";

  private final Options options;

  RecipesSuite(Options options) {
    this.options = options;
  }

  @Override
  public List<String> rowNames() {
    return options.tables.stream()
        .flatMap(setting -> setting.jobs().stream())
        .map(Job::name)
        .distinct()
        .toList();
  }

  @Override
  public void run(Run run) throws InterruptedException {
    for (Setting setting : options.tables) {
      if (setting.jobs().stream().map(Job::name).anyMatch(options::selects)) {
        run.progress().println(setting);
        switch (setting) {
          case CLUSTER_64, CLUSTER_1 -> onCluster(run, setting);
          case SPRING_MEM -> annotations(run, setting, MEMORY);
          default -> withOneRedis(run, setting);
        }
      }
    }
  }

  private void withOneRedis(Run run, Setting setting) throws InterruptedException {
    try (ServerProcess redis = ServerProcess.redis()) {
      String uri = address(redis);
      if (setting == Setting.SPRING_REDIS) {
        annotations(run, setting, uri);
      } else {
        Config config = new Config();
        config.useSingleServer().setAddress(uri);
        besideRedisson(run, setting, setting == Setting.MEM ? MEMORY : uri, config);
      }
    }
  }

  private void onCluster(Run run, Setting setting) throws InterruptedException {
    try (RedisCluster cluster = RedisCluster.start()) {
      Config config = new Config();
      config.useClusterServers().addNodeAddress(address(cluster.primaries().get(0)));
      besideRedisson(run, setting, cluster.uri(), config);
    }
  }

  private static String address(ServerProcess server) {
    return "redis://127.0.0.1:" + server.port();
  }

  private void besideRedisson(Run run, Setting setting, String uri, Config config)
      throws InterruptedException {
    RedissonClient redisson = Redisson.create(config);
    try (Cinnabar cinnabar = Cinnabar.open(uri)) {
      List<Pair> pairs =
          chosen(
              Job.besideRedisson(),
              job -> new Pair(job, job.recipe().apply(cinnabar), job.other().apply(redisson)));
      race(run, setting, List.of("Cinnabar", "Redisson"), pairs);
    } finally {
      redisson.shutdown(0, 10, TimeUnit.SECONDS);
    }
  }

  private void annotations(Run run, Setting setting, String uri) throws InterruptedException {
    try (Cinnabar cinnabar = Cinnabar.open(uri);
        ConfigurableApplicationContext application = Annotated.start(cinnabar)) {
      Annotated bean = application.getBean(Annotated.class);
      List<Pair> pairs =
          chosen(
              Annotated.JOBS,
              job -> new Pair(job, job.other().apply(bean), job.recipe().apply(cinnabar)));
      race(run, setting, List.of("Annotation", "Recipe"), pairs);
    }
  }

  private <T> List<Pair> chosen(List<Job<T>> jobs, Function<Job<T>, Pair> setUp) {
    return jobs.stream().filter(job -> options.selects(job.name())).map(setUp).toList();
  }

  private void race(Run run, Setting setting, List<String> sides, List<Pair> pairs)
      throws InterruptedException {
    Race race = new Race(pairs, setting.threads);
    race.warmUp(options.warmupTime());
    Race.Result result = race.run(sides, options.rounds, options.roundTime());
    run.print(
        "%s: threads %s".formatted(setting.title, setting.threads),
        "%s%nThe JVM was compiling for %s%% of the rounds' time.%n"
            .formatted(result.table(), Math.round(100 * result.compiling())));
  }
}
