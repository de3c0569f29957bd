package dev.cinnabar.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cinnabar.benchmarks.load.LoadGenerator;
import dev.cinnabar.benchmarks.process.Lineup;
import dev.cinnabar.benchmarks.process.Server;
import dev.cinnabar.benchmarks.report.Markdown;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The whole of {@code cinnabar migrate}, from the start of its JVM to the end of its verification.
 * Each row runs at two sizes, to show how its memory grows.
 */
final class MigrateSuite implements Suite {
  private static final String SERVER = "Server to Redis";
  private static final String FILE = "RDB file to Redis";
  private static final String DIRECTORY = "Directory to Cluster";
  private static final int GROWTH = 4;

  private final Markdown table =
      new Markdown(List.of("Row", "Data", "Seconds", "Keys a second", "Peak resident MiB"));

  @Override
  public List<String> rowNames() {
    return List.of(SERVER, FILE, DIRECTORY);
  }

  @Override
  public void run(Run run) throws IOException, InterruptedException {
    Options options = run.options();
    try (Lineup subject =
        new Lineup(run.programs().subList(0, 1), Server.MEMORY_ONLY, options.dir)) {
      for (int keys : List.of(options.keys, GROWTH * options.keys)) {
        Data data = Data.strings(keys);
        String write = "SET key:{n} {value} EX 86400";
        Workload workload = new Workload(Row.laps(write, data, write), options.valueSize);
        subject.prepare(
            server -> {
              LoadGenerator.sendAll(server.port(), workload.requests());
              server.call("SAVE");
            });
        subject.prepare(server -> measureRows(run, server, data));
      }
    }
    run.print("Migration, with verification: one run each", table.toString());
  }

  private void measureRows(Run run, Server source, Data data)
      throws IOException, InterruptedException {
    Path file = Path.of(source.call("CONFIG", "GET", "dir").get(1).text(), "dump.rdb");
    for (String row : rowNames().stream().filter(run.options()::selects).toList()) {
      run.progress().println(row + ", " + data.shape());
      if (row.equals(DIRECTORY)) {
        try (RedisCluster cluster = RedisCluster.start()) {
          measureFromCopy(row, data, file, cluster, run.options().dir);
        }
      } else {
        try (ServerProcess redis = ServerProcess.redis()) {
          String from = row.equals(FILE) ? file.toString() : uri(source.port());
          measure(row, data, from, uri(redis.port()), List.of(redis));
        }
      }
    }
  }

  /** The server holds its own directory's lock. */
  private void measureFromCopy(String row, Data data, Path file, RedisCluster cluster, Path parent)
      throws IOException, InterruptedException {
    Path copy = Files.createTempDirectory(parent, "cinnabar-bench");
    try {
      Files.copy(file, copy.resolve("dump.rdb"));
      measure(row, data, "file:" + copy, cluster.uri(), cluster.primaries());
    } finally {
      ServerProcess.deleteTree(copy);
    }
  }

  private static String uri(int port) {
    return "redis://127.0.0.1:" + port;
  }

  private void measure(String row, Data data, String from, String to, List<ServerProcess> targets)
      throws IOException, InterruptedException {
    String launcher = System.getProperty("cinnabar.launcher", "./cinnabar");
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(launcher, "migrate", from, to).redirectErrorStream(true).start();
    long peak = 0;
    while (!process.waitFor(20, MILLISECONDS)) {
      peak = Math.max(peak, peakKilobytes(process));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    long arrived = targets.stream().mapToLong(MigrateSuite::size).sum();
    if (process.exitValue() != 0 || arrived != data.items()) {
      throw new IllegalStateException(
          "%s moved %s keys: %s"
              .formatted(row, arrived, new String(process.getInputStream().readAllBytes(), UTF_8)));
    }
    table.add(
        List.of(
            row,
            data.shape() + " with TTLs",
            String.format(Locale.ROOT, "%.1f", seconds),
            String.format(Locale.ROOT, "%,.0f", data.items() / seconds),
            Long.toString(peak / 1024)));
  }

  private static long size(ServerProcess server) {
    try (Wire wire = server.connect()) {
      return wire.call("DBSIZE").asLong();
    }
  }

  /** The kernel's own high-water mark, or 0 if the process has just ended. */
  private static long peakKilobytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc", "" + process.pid(), "status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
