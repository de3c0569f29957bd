package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.Throughput.Round;
import dev.cinnabar.benchmarks.load.LoadGenerator.Traffic;
import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.benchmarks.report.Comparison;
import dev.cinnabar.benchmarks.report.Table;
import java.io.IOException;
import java.util.List;

/** Operations per second of server CPU and of the wall clock, row by row. */
record ThroughputSuite(String title, List<Group> groups) implements Suite {
  /** Rows that run one after another in the same processes, started with these flags. */
  record Group(List<String> storage, List<Row> rows) {}

  static ThroughputSuite inMemory(String title, List<Row> rows) {
    return new ThroughputSuite(title, List.of(new Group(Server.MEMORY_ONLY, rows)));
  }

  static ThroughputSuite durableWrites(int keys) {
    return new ThroughputSuite(
        "Writes with the log", List.of(logged("always", keys), logged("everysec", keys)));
  }

  private static Group logged(String fsync, int keys) {
    return new Group(Server.logged(fsync), List.of(Rows.set("SET, appendfsync " + fsync, keys)));
  }

  @Override
  public List<String> rowNames() {
    return groups.stream().flatMap(group -> group.rows().stream()).map(Row::name).toList();
  }

  @Override
  public void run(Run run) throws IOException, InterruptedException {
    for (Traffic traffic : run.options().traffics()) {
      Table table = new Table(run.names(), List.of("k ops/CPU s", "k ops/s"));
      for (Group group : groups) {
        measure(run, group, traffic, table);
      }
      table.addMean();
      run.print(
          "%s: connections %s, pipeline %s"
              .formatted(title, traffic.connections(), traffic.pipeline()),
          table);
    }
  }

  private static void measure(Run run, Group group, Traffic traffic, Table table)
      throws IOException, InterruptedException {
    List<Row> rows =
        group.rows().stream().filter(row -> run.options().selects(row.name())).toList();
    if (rows.isEmpty()) {
      return;
    }
    try (Lineup servers = run.start(group.storage())) {
      for (Row row : rows) {
        run.progress().printf("%s: ", row.name()).flush();
        List<List<Round>> rounds = new Throughput(row, run.options()).measure(servers, traffic);
        Comparison perCpu = Comparison.ofRate(rounds, Round::thousandsPerCpuSecond);
        Comparison perSecond = Comparison.ofRate(rounds, Round::thousandsPerSecond);
        table.add(row.name(), row.data().shape(), perCpu, perSecond);
        run.progress().println(Table.times(perCpu.ratio()));
      }
    }
  }
}
