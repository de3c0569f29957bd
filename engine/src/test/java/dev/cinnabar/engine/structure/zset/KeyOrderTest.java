package dev.cinnabar.engine.structure.zset;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyOrderTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 15, 16, 17, 300, 20_000})
  void sortsStablyHoweverTheKeysAreSpread(int size) {
    List<LongSupplier> spreads =
        List.of(
            () -> 7,
            () -> random.nextInt(5),
            random::nextLong,
            () -> random.nextLong() >> random.nextInt(Long.SIZE),
            () -> (random.nextBoolean() ? Long.MAX_VALUE : Long.MIN_VALUE) ^ random.nextInt(40));
    for (LongSupplier spread : spreads) {
      long[] keys = LongStream.generate(spread).limit(size).toArray();
      int[] expected =
          IntStream.range(0, size)
              .boxed()
              .sorted(Comparator.comparingLong(i -> keys[i]))
              .mapToInt(i -> i)
              .toArray();
      long[] sorted = keys.clone();
      assertThat(KeyOrder.sort(sorted)).isEqualTo(expected);
      assertThat(sorted).isEqualTo(Arrays.stream(keys).sorted().toArray());
    }
  }

  @Test
  void keysAscendWithTheirNumbersAndIgnoreTheSignOfZero() {
    double infinity = Double.POSITIVE_INFINITY;
    long[] keys =
        DoubleStream.of(-infinity, -2, -1, -Double.MIN_VALUE, 0, Double.MIN_VALUE, 1, infinity)
            .mapToLong(KeyOrder::keyOf)
            .toArray();
    assertThat(keys).isSorted().doesNotHaveDuplicates();
    assertThat(KeyOrder.keyOf(-0.0)).isEqualTo(KeyOrder.keyOf(0));
  }
}
