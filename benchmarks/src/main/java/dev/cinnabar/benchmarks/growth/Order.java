package dev.cinnabar.benchmarks.growth;

import java.util.Arrays;

/** How a command's time may grow with its data. */
public enum Order {
  CONSTANT("1", 4),
  LOGARITHMIC("log n", 4),
  LINEAR("n", 30),
  LINEARITHMIC("n log n", 40);

  private final String notation;
  private final int mostRatio;

  Order(String notation, int mostRatio) {
    this.notation = notation;
    this.mostRatio = mostRatio;
  }

  static Order parse(String notation) {
    return Arrays.stream(values())
        .filter(order -> order.notation.equals(notation))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The order %s is none of %s".formatted(notation, Arrays.toString(values()))));
  }

  /** Whether ten times the data may take this many times as long, with room for cache misses. */
  public boolean allows(double ratio) {
    return ratio <= mostRatio;
  }

  @Override
  public String toString() {
    return notation;
  }
}
