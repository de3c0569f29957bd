package dev.cinnabar.cli;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cli.tool.StatusLine;
import dev.cinnabar.console.Json;
import dev.cinnabar.console.doctor.Doctor;
import dev.cinnabar.console.doctor.Measure;
import dev.cinnabar.console.doctor.Report;
import dev.cinnabar.console.inspect.Amounts;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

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

  @Spec @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Report report = examine(new Doctor.Limits(bigString, bigCollection));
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

  private Report examine(Doctor.Limits limits) throws IOException, InterruptedException {
    try (StatusLine line = new StatusLine(requireNonNull(spec).commandLine().getErr());
        Target target = Target.toRead(uri);
        Cinnabar store = target.builder().open()) {
      Consumer<Report> onProgress = soFar -> showProgress(soFar, line);
      return target.isServer()
          ? Doctor.examine(store, limits, onProgress)
          : Doctor.examineKeys(store, limits, onProgress);
    }
  }

  private static void showProgress(Report soFar, StatusLine line) {
    if (line.isDue()) {
      line.show(
          "Scanned "
              + Amounts.count(soFar.keysScanned())
              + " of "
              + Amounts.count(soFar.keysExpected(), "key"));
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
