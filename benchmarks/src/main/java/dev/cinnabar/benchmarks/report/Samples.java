package dev.cinnabar.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** One server's figures for one measure, a figure for each round. */
public record Samples(List<Double> values) {
  public Samples {
    values = values.stream().sorted().toList();
  }

  double median() {
    return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
  }

  /** Half of the range, as a share of the median. */
  double spread() {
    return (values.get(values.size() - 1) - values.get(0)) / 2 / median();
  }

  /** The median, to three significant digits or the nearest whole number, and the spread. */
  @Override
  public String toString() {
    String median = String.format(Locale.ROOT, median() < 100 ? "%.3g" : "%,.0f", median());
    return values.size() == 1 ? median : median + " +-" + Math.round(100 * spread()) + "%";
  }
}
