package dev.cinnabar.benchmarks.scale;

import dev.cinnabar.Cinnabar;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * One recipe with much data, which is timed at its size and at a tenth of it.
 *
 * @param unit what the size counts, such as {@code players}
 */
public record Scale(String name, int size, String unit, Filling filling) {
  /** Stores the data, off the clock, and gives the calls to time on it. */
  public interface Filling {
    List<Timed> fill(Cinnabar cinnabar, int size);
  }

  /** A call, which is given 0, 1, 2 and so on, and throws unless its answer is right. */
  public record Timed(String name, IntConsumer call) {}

  public static List<Scale> all() {
    return Stream.of(
            MessagingScales.ALL,
            RankingScales.ALL,
            SocialScales.ALL,
            CommerceScales.ALL,
            AnalyticsScales.ALL,
            GeoScales.ALL)
        .flatMap(List::stream)
        .toList();
  }

  /** Picks one of {@code size} things for the i-th call, scattered and repeatable. */
  static int pick(int i, int size) {
    return (int) ((Integer.toUnsignedLong(i * 0x9E3779B9) * size) >>> Integer.SIZE);
  }

  static void check(boolean right, String what) {
    if (!right) {
      throw new IllegalStateException("A wrong answer: " + what);
    }
  }
}
