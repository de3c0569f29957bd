package dev.cinnabar.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.benchmarks.process.Program;
import dev.cinnabar.benchmarks.report.Machine;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program behind {@code scripts/bench}. */
@Command(
    name = "scripts/bench",
    description = "Times Cinnabar beside Redis, and prints Markdown tables of ratios.",
    showDefaultValues = true,
    sortOptions = false,
    abbreviateSynopsis = true)
public final class Bench implements Callable<Integer> {
  private static final String SUITES =
      "commands, reads, scripts, session, growth, storage, latency, memory, recipes, queue, scale, startup or migrate";

  @Parameters(paramLabel = "SUITE", description = SUITES + ".")
  List<String> suiteNames = List.of("commands");

  @Mixin final Options options = new Options();

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  private final PrintWriter out;
  private final PrintWriter err;

  private Bench(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  public static void main(String[] args) {
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> endServersUntil(status)));
    try {
      status.complete(execute(writer(System.out), writer(System.err), args));
    } finally {
      status.complete(1);
    }
    System.exit(status.join());
  }

  /** On Ctrl-C, makes the run fail, and waits while it removes its files as after any failure. */
  private static void endServersUntil(CompletableFuture<?> finished) {
    while (!finished.isDone()) {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      LockSupport.parkNanos(20_000_000);
    }
  }

  private static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(stream, true, UTF_8);
  }

  /** Runs a command line, and gives its exit status. */
  static int execute(PrintWriter out, PrintWriter err, String... args) {
    return new CommandLine(new Bench(out, err))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(out)
        .setErr(err)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              err.println("bench: " + explain(failure));
              return 1;
            })
        .execute(args);
  }

  /** The message of a failure, with what its causes add. */
  private static String explain(Throwable failure) {
    String text = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    Throwable cause = failure.getCause();
    String reason = cause == null ? "" : explain(cause);
    return text.contains(reason) ? text : text + ": " + reason;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    options.validate();
    List<Suite> suites = chosenSuites();
    String machine = Machine.describe();
    List<Program> programs = new ArrayList<>();
    for (List<String> command : options.commands()) {
      programs.add(Program.identify(command, options.dir));
    }
    Run run = new Run(options, programs, out, err);
    printHeading(run.names(), machine);
    for (Suite suite : suites) {
      suite.run(run);
    }
    return 0;
  }

  private List<Suite> chosenSuites() {
    List<Suite> named = suiteNames.stream().flatMap(name -> suites(name).stream()).toList();
    List<Suite> chosen =
        named.stream()
            .filter(suite -> suite.rowNames().stream().anyMatch(options::selects))
            .toList();
    if (chosen.isEmpty()) {
      List<String> rows = named.stream().flatMap(suite -> suite.rowNames().stream()).toList();
      throw new IllegalArgumentException(
          "--rows " + options.rows + " matches none of: " + String.join("; ", rows));
    }
    return chosen;
  }

  private List<Suite> suites(String name) {
    int keys = options.keys;
    return switch (name) {
      case "commands" -> List.of(ThroughputSuite.inMemory("Commands", Rows.commands(keys)));
      case "reads" -> List.of(ThroughputSuite.inMemory("Heavy reads", Rows.reads(keys)));
      case "scripts" -> List.of(ThroughputSuite.inMemory("Scripts", Rows.scripts(keys)));
      case "session" -> List.of(new SessionSuite());
      case "growth" -> List.of(new GrowthSuite());
      case "storage" -> List.of(ThroughputSuite.durableWrites(keys), new StoredDataSuite(options));
      case "latency" -> List.of(new LatencySuite(options));
      case "memory" -> List.of(new MemorySuite());
      case "recipes" -> List.of(new RecipesSuite(options));
      case "queue" -> List.of(new QueueSuite());
      case "scale" -> List.of(new ScaleSuite());
      case "startup" -> List.of(new StartupSuite());
      case "migrate" -> List.of(new MigrateSuite());
      default ->
          throw new IllegalArgumentException("There is no suite " + name + ": use " + SUITES);
    };
  }

  private void printHeading(List<String> names, String machine) throws IOException {
    out.printf(
        """
        # %s beside %s

        - Machine: %s; files on %s.
        - Settings: values of %s bytes, warm-up %s s, rounds of at least %s s.
        - A figure is the median of %s round(s), +- half their range. Above 1x, %s is better.
        """,
        names.get(0),
        String.join(", ", names.subList(1, names.size())),
        machine,
        Files.getFileStore(options.dir).type(),
        options.valueSize,
        options.warmup,
        options.seconds,
        options.rounds,
        names.get(0));
  }
}
