package dev.cinnabar.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An aligned Markdown table: two columns of text, then figures. */
public final class Markdown {
  private static final int TEXT_COLUMNS = 2;

  private final List<List<String>> lines = new ArrayList<>();

  public Markdown(List<String> heading) {
    lines.add(heading);
  }

  public void add(List<String> cells) {
    lines.add(cells);
  }

  @Override
  public String toString() {
    List<List<String>> all = new ArrayList<>(lines);
    all.add(1, columns().mapToObj(this::rule).toList());
    return all.stream().map(this::line).collect(joining());
  }

  private String rule(int column) {
    return "-".repeat(width(column) - 1) + (column < TEXT_COLUMNS ? "-" : ":");
  }

  private String line(List<String> cells) {
    return columns()
        .mapToObj(column -> padded(cells.get(column), column))
        .collect(joining(" | ", "| ", " |\n"));
  }

  private String padded(String cell, int column) {
    String padding = " ".repeat(width(column) - cell.length());
    return column < TEXT_COLUMNS ? cell + padding : padding + cell;
  }

  private IntStream columns() {
    return IntStream.range(0, lines.get(0).size());
  }

  private int width(int column) {
    return lines.stream().mapToInt(cells -> cells.get(column).length()).max().orElseThrow();
  }
}
