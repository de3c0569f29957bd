package dev.cinnabar.benchmarks.growth;

import java.util.Arrays;
import java.util.List;

/** A command to time, with those that run off the clock after and before each call of it. */
public record Probe(Order order, String command, List<String> undoing, List<String> preparing) {
  /** Reads {@code order | command | undoing; ... | preparing; ...}. The last two are optional. */
  static Probe parse(String line) {
    String[] cells = (line + "||").split("\\|", -1);
    return new Probe(
        Order.parse(cells[0].strip()), cells[1].strip(), commands(cells[2]), commands(cells[3]));
  }

  private static List<String> commands(String cell) {
    return Arrays.stream(cell.split(";", -1))
        .map(String::strip)
        .filter(command -> !command.isEmpty())
        .toList();
  }
}
