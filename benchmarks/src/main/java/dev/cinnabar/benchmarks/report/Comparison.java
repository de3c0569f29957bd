package dev.cinnabar.benchmarks.report;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One measure of the subject and of its peers. A ratio above 1 always favours the subject. */
public final class Comparison {
  private final List<Samples> servers;
  private final boolean moreIsBetter;

  private <T> Comparison(List<List<T>> rounds, ToDoubleFunction<T> figure, boolean moreIsBetter) {
    this.moreIsBetter = moreIsBetter;
    servers =
        rounds.stream()
            .map(results -> new Samples(results.stream().map(figure::applyAsDouble).toList()))
            .toList();
  }

  /** Compares a figure of which more is better, given each server's rounds, the subject's first. */
  public static <T> Comparison ofRate(List<List<T>> rounds, ToDoubleFunction<T> figure) {
    return new Comparison(rounds, figure, true);
  }

  /** As {@link #ofRate}, for a figure of which less is better. */
  public static <T> Comparison ofCost(List<List<T>> rounds, ToDoubleFunction<T> figure) {
    return new Comparison(rounds, figure, false);
  }

  Samples samples(int server) {
    return servers.get(server);
  }

  int bestPeer() {
    return IntStream.range(1, servers.size())
        .boxed()
        .max(Comparator.comparingDouble(this::merit))
        .orElseThrow();
  }

  public double ratio() {
    return merit(0) / merit(bestPeer());
  }

  private double merit(int server) {
    double median = servers.get(server).median();
    return moreIsBetter ? median : 1 / median;
  }
}
