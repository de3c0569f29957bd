package dev.cinnabar.cli;

import dev.cinnabar.console.doctor.Report;
import dev.cinnabar.console.doctor.Report.Finding;
import dev.cinnabar.console.doctor.Report.Share;
import dev.cinnabar.console.inspect.Amounts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The doctor's report for a terminal. */
final class ReportText {
  private static final String INDENT = " ".repeat(9);
  private static final String SHARE = "  %10s %13s %13s  %s%n";

  private final StringBuilder text = new StringBuilder();

  private ReportText() {}

  static String of(Report report) {
    ReportText out = new ReportText();
    out.print(
        "Examined %s: %s.%n",
        Amounts.count(report.keysScanned(), "key"),
        Amounts.count(report.findings().size(), "finding"));
    report.findings().forEach(out::finding);
    out.shares("Type", report.byType());
    out.shares("Prefix", report.byPrefix());
    out.print("%nMeasures%n");
    report.measures().forEach((name, value) -> out.print("  %-18s %s%n", name, figure(value)));
    if (!report.notChecked().isEmpty()) {
      out.print("%nNot checked%n");
      report.notChecked().forEach(reason -> out.print("  %s%n", reason));
    }
    return out.text.toString();
  }

  static String figure(double value) {
    return BigDecimal.valueOf(value)
        .setScale(2, RoundingMode.UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  private void finding(Finding finding) {
    print("%n%-8s %s%n", finding.severity(), finding.title());
    finding.evidence().forEach(line -> print("%s- %s%n", INDENT, line));
    print(
        "%s",
        finding.advice().replaceAll("(.{1,70})(?: |$)", INDENT + "$1" + System.lineSeparator()));
  }

  private void shares(String heading, List<Share> shares) {
    if (!shares.isEmpty()) {
      print("%n" + SHARE, "Memory", "Keys", "Without TTL", heading);
    }
    for (Share share : shares) {
      print(
          SHARE,
          Amounts.bytes(share.memory()),
          Amounts.count(share.keys()),
          Amounts.count(share.keysWithoutTtl()),
          share.name());
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void print(String format, Object... values) {
    text.append(format.formatted(values));
  }
}
