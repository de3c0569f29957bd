package dev.cinnabar.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.Json;
import dev.cinnabar.console.doctor.Doctor;
import dev.cinnabar.console.doctor.Measure;
import dev.cinnabar.console.doctor.Report;
import dev.cinnabar.console.inspect.Amounts;
import java.math.BigDecimal;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the doctor's report. Progress and breaches go to standard error. */
@Command(
    name = "doctor",
    description = {
      "Find big keys, missing TTLs, risky settings and slow commands.",
      "",
      "It scans gently and changes nothing.",
      ""
    },
    exitCodeOnExecutionException = DoctorCommand.UNKNOWN,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:No threshold was passed",
      "1:A threshold was passed",
      "2:Bad arguments",
      "3:The store, or a measure with a threshold, could not be examined"
    },
    footer = {"", "More in docs/console.md."})
final class DoctorCommand implements Callable<Integer> {
  static final int UNKNOWN = 3;

  private static final int BREACH = 1;
  private static final long BETWEEN_LOG_LINES = SECONDS.toNanos(5);

  @Parameters(paramLabel = "URI", description = Target.HELP)
  String uri = "";

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;

  @Option(
      names = "--max",
      paramLabel = "MEASURE=N",
      description = {
        "A threshold. Repeat it for more. Measures:",
        "big-keys, no-ttl-percent, expiring-together, memory-percent, risky-settings, slow-commands."
      })
  Map<Measure, BigDecimal> thresholds = Map.of();

  @Option(
      names = "--big-string",
      paramLabel = "BYTES",
      description = "A longer string is big. Default: ${DEFAULT-VALUE}.")
  long bigString = Doctor.Limits.USUAL.stringBytes();

  @Option(
      names = "--big-collection",
      paramLabel = "N",
      description = "More elements are big. Default: ${DEFAULT-VALUE}.")
  long bigCollection = Doctor.Limits.USUAL.elements();

  /** Some JDKs always have a console, but a scheduled job has no TERM. */
  @SuppressWarnings("SystemConsoleNull")
  private final boolean onTerminal = System.console() != null && System.getenv("TERM") != null;

  private long loggedAt = System.nanoTime();

  @Override
  public Integer call() throws InterruptedException {
    Doctor.Limits limits = new Doctor.Limits(bigString, bigCollection);
    Report report;
    try (Target target = new Target(uri);
        Cinnabar store = target.builder().open()) {
      report = Doctor.examine(store, limits, this::showProgress);
    } finally {
      System.err.print(onTerminal ? "\r\033[K" : "");
    }
    if (json) {
      System.out.writeBytes(Json.bytes(report));
      System.out.println();
    } else {
      System.out.print(ReportText.of(report));
    }
    System.out.flush();
    return thresholds.entrySet().stream()
        .mapToInt(threshold -> judge(report, threshold.getKey(), threshold.getValue()))
        .max()
        .orElse(0);
  }

  private void showProgress(Report soFar) {
    String line =
        "Scanned "
            + Amounts.count(soFar.keysScanned())
            + " of "
            + Amounts.count(soFar.keysExpected(), "key");
    if (onTerminal) {
      System.err.print("\r\033[K" + line);
    } else if (System.nanoTime() - loggedAt > BETWEEN_LOG_LINES) {
      loggedAt = System.nanoTime();
      System.err.println(line);
    }
  }

  /** An alert that cannot measure must not pass for a healthy store. */
  private static int judge(Report report, Measure measure, BigDecimal most) {
    Double value = report.measures().get(measure.toString());
    if (value == null) {
      System.err.println("cinnabar: " + measure + " could not be measured: see the report");
      return UNKNOWN;
    }
    if (value <= most.doubleValue()) {
      return 0;
    }
    System.err.println(
        "cinnabar: "
            + measure
            + " is "
            + ReportText.figure(value)
            + ", above "
            + most.toPlainString());
    return BREACH;
  }
}
