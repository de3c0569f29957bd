package dev.cinnabar.benchmarks;

import dev.cinnabar.benchmarks.load.LoadGenerator.Traffic;
import dev.cinnabar.testing.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** What the command line can set. */
final class Options {
  @Option(
      names = "--subject",
      paramLabel = "COMMAND",
      showDefaultValue = Visibility.NEVER,
      description = "The server to judge, split at spaces. Default: Cinnabar.")
  @Nullable String subject;

  @Option(
      names = "--peer",
      paramLabel = "BINARY",
      description = "A server to compare with. Repeat it, and the best counts, row by row.")
  List<String> peers = List.of(ServerProcess.redisBinary());

  @Option(
      names = "--rows",
      paramLabel = "REGEX",
      description = "Run only the rows with a match in their name, in any letter case.")
  Pattern rows = Pattern.compile(".*");

  @Option(
      names = "--tables",
      paramLabel = "NAME",
      split = ",",
      description = "Which tables of the recipes suite to run.")
  List<RecipesSuite.Setting> tables = List.of(RecipesSuite.Setting.values());

  @Option(names = "--connections", paramLabel = "N", split = ",", description = "A table for each.")
  List<Integer> connections = List.of(50);

  @Option(names = "--pipeline", paramLabel = "N", split = ",", description = "A table for each.")
  List<Integer> pipelines = List.of(16);

  @Option(names = "--keys", paramLabel = "N", description = "Keys or members in a row's data.")
  int keys = 1_000_000;

  @Option(names = "--value-size", paramLabel = "BYTES", description = "Length of each value.")
  int valueSize = 16;

  @Option(names = "--skewed", description = "Pick keys by Zipf's law instead of uniformly.")
  boolean skewed;

  @Option(names = "--seconds", paramLabel = "S", description = "Least length of a round.")
  double seconds = 1.5;

  @Option(names = "--warmup", paramLabel = "S", description = "Untimed load before each row.")
  double warmup = 4;

  @Option(names = "--rounds", paramLabel = "N", description = "Timed rounds of each row.")
  int rounds = 3;

  @Option(names = "--stored-keys", paramLabel = "N", description = "Keys to save and to reload.")
  int storedKeys = 5_000_000;

  @Option(names = "--rate", paramLabel = "N", description = "Writes a second during a snapshot.")
  int rate = 20_000;

  @Option(names = "--scale", paramLabel = "SHARE", description = "Shrinks the recipes' large data.")
  double scale = 1;

  @Option(names = "--dir", paramLabel = "DIR", description = "Where the servers' files go.")
  Path dir = Path.of(System.getProperty("java.io.tmpdir"));

  void validate() {
    connections.forEach(count -> requireAtLeast("--connections", count, 1));
    pipelines.forEach(depth -> requireAtLeast("--pipeline", depth, 1));
    requireAtLeast("--keys", keys, 1000);
    requireAtLeast("--value-size", valueSize, 1);
    requireAtLeast("--seconds", seconds, 0.1);
    requireAtLeast("--warmup", warmup, 0);
    requireAtLeast("--rounds", rounds, 1);
    requireAtLeast("--stored-keys", storedKeys, 1000);
    requireAtLeast("--rate", rate, 1);
    requireAtLeast("--scale", scale, 0.0001);
    if (!Files.isDirectory(dir)) {
      throw new IllegalArgumentException("--dir must be a directory, but is " + dir);
    }
  }

  private static void requireAtLeast(String option, Number value, Number least) {
    if (Double.isNaN(value.doubleValue()) || value.doubleValue() < least.doubleValue()) {
      throw new IllegalArgumentException(
          "%s must be at least %s, but is %s".formatted(option, least, value));
    }
  }

  /** The commands that start the servers, the subject's first. */
  List<List<String>> commands() {
    List<List<String>> commands = new ArrayList<>();
    commands.add(
        subject == null
            ? List.of(System.getProperty("cinnabar.launcher", "./cinnabar"), "serve")
            : List.of(subject.strip().split("\\s+", -1)));
    peers.forEach(peer -> commands.add(List.of(peer)));
    return commands;
  }

  /** A suite's usual size of data, shrunk by {@code --scale}. */
  int scaled(int size) {
    return (int) Math.max(100, Math.round(size * scale));
  }

  boolean selects(String row) {
    return Pattern.compile(rows.pattern(), Pattern.CASE_INSENSITIVE).matcher(row).find();
  }

  List<Traffic> traffics() {
    return connections.stream()
        .flatMap(count -> pipelines.stream().map(depth -> new Traffic(count, depth)))
        .toList();
  }

  Duration roundTime() {
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  Duration warmupTime() {
    return Duration.ofMillis(Math.round(warmup * 1000));
  }
}
