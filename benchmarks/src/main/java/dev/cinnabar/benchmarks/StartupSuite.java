package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Table;
import dev.cinnabar.benchmarks.startup.Fixture;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How soon a test's engine answers, beside jedis-mock, and a server, beside its peers. */
final class StartupSuite implements Suite {
  private record Start(boolean warm, Fixture fixture, String use) {
    String name() {
      return (warm ? "Warm JVM, " : "Cold JVM, ") + use;
    }

    String span() {
      return warm ? "start, reply and close" : "start and reply";
    }
  }

  private static final String SERVER = "Server process";
  private static final List<Start> STARTS =
      Stream.of(true, false)
          .flatMap(
              warm ->
                  Stream.of(
                      new Start(warm, Fixture.CINNABAR, "a Cinnabar"),
                      new Start(warm, Fixture.RECIPE, "a Cinnabar and a recipe"),
                      new Start(warm, Fixture.PORT, "a port")))
          .toList();

  /** As many as a modest suite of tests makes. More would only flatter the compiler. */
  private static final int WARM_UP_USES = 200;

  private static final int USES_PER_ROUND = 100;

  @Override
  public List<String> rowNames() {
    return Stream.concat(STARTS.stream().map(Start::name), Stream.of(SERVER)).toList();
  }

  @Override
  public void run(Run run) throws IOException, InterruptedException {
    List<Start> chosen = STARTS.stream().filter(it -> run.options().selects(it.name())).toList();
    if (!chosen.isEmpty()) {
      Table table = new Table(List.of("Cinnabar", "jedis-mock"), List.of("ms"));
      for (Start start : chosen) {
        run.progress().println(start.name());
        table.add(start.name(), start.span(), compare(start, run.options()));
      }
      run.print("A fresh store for a test", table);
    }
    if (run.options().selects(SERVER)) {
      run.progress().println(SERVER);
      timeServers(run);
    }
  }

  private static Comparison compare(Start start, Options options)
      throws IOException, InterruptedException {
    List<Fixture> rivals = List.of(start.fixture(), Fixture.JEDIS_MOCK);
    List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>());
    if (start.warm() && options.warmup > 0) {
      for (Fixture rival : rivals) {
        meanMillis(rival, WARM_UP_USES);
      }
    }
    for (int round = 0; round < options.rounds; round++) {
      for (int i = 0; i < rivals.size(); i++) {
        Fixture rival = rivals.get(i);
        millis.get(i).add(start.warm() ? meanMillis(rival, USES_PER_ROUND) : rival.coldMillis());
      }
    }
    return Comparison.ofCost(millis, Double::doubleValue);
  }

  private static double meanMillis(Fixture fixture, int uses) throws IOException {
    double total = 0;
    for (int use = 0; use < uses; use++) {
      total += fixture.wholeMillis();
    }
    return total / uses;
  }

  private static void timeServers(Run run) throws IOException, InterruptedException {
    Table table = new Table(run.names(), List.of("ms"));
    try (Lineup servers = run.start(Server.MEMORY_ONLY)) {
      List<List<Duration>> times = servers.interleave(run.options().rounds, StartupSuite::restart);
      table.add(SERVER, "empty", Comparison.ofCost(times, time -> time.toNanos() / 1e6));
    }
    run.print("From the command to the first reply", table);
  }

  private static Duration restart(Server server) throws InterruptedException {
    Duration time = server.restart();
    // The compiler's work after a start must not slow the next server's.
    server.usage().settledCpu();
    return time;
  }
}
