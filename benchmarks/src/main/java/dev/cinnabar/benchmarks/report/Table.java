package dev.cinnabar.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A Markdown table that gives, for each measure of a row: subject, best peer and their ratio. */
public final class Table {
  private final List<String> servers;
  private final List<String> measures;
  private final List<List<Comparison>> comparisons = new ArrayList<>();
  private final Markdown lines;

  /** Takes the servers' names, the subject's first, and each measure's unit. */
  public Table(List<String> servers, List<String> measures) {
    this.servers = servers;
    this.measures = measures;
    List<String> heading = new ArrayList<>(List.of("Row", "Data"));
    String peer = hasSeveralPeers() ? "Best peer" : servers.get(1);
    for (String measure : measures) {
      String unit = measure.isEmpty() ? "" : ", " + measure;
      heading.addAll(List.of(servers.get(0) + unit, peer, "Ratio"));
    }
    lines = new Markdown(heading);
  }

  public void add(String name, String data, Comparison... row) {
    List<String> cells = new ArrayList<>(List.of(name, data));
    for (Comparison comparison : row) {
      int peer = comparison.bestPeer();
      cells.add(comparison.samples(0).toString());
      cells.add(
          comparison.samples(peer) + (hasSeveralPeers() ? " (" + servers.get(peer) + ")" : ""));
      cells.add(times(comparison.ratio()));
    }
    comparisons.add(List.of(row));
    lines.add(cells);
  }

  /** Adds the geometric mean of each measure's ratios. */
  public void addMean() {
    List<String> cells = new ArrayList<>(List.of("Geometric mean", ""));
    for (int measure = 0; measure < measures.size(); measure++) {
      double logs = 0;
      for (List<Comparison> row : comparisons) {
        logs += Math.log(row.get(measure).ratio());
      }
      cells.addAll(List.of("", "", times(Math.exp(logs / comparisons.size()))));
    }
    lines.add(cells);
  }

  public static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  private boolean hasSeveralPeers() {
    return servers.size() > 2;
  }

  @Override
  public String toString() {
    return lines.toString();
  }
}
