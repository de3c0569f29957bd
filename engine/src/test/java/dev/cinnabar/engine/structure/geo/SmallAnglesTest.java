package dev.cinnabar.engine.structure.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class SmallAnglesTest {
  @Test
  void sinesAreTheLibrarys() {
    check(SmallAngles::sin, StrictMath::sin);
  }

  @Test
  void arcsinesAreTheLibrarys() {
    check(SmallAngles::asin, StrictMath::asin);
  }

  /** Either may round the other way where the true value lies halfway between two doubles. */
  private static void check(DoubleUnaryOperator ours, DoubleUnaryOperator library) {
    Random random = new Random(13);
    int roundedOtherwise = 0;
    for (int i = 0; i < 50_000; i++) {
      double value = Math.scalb(random.nextDouble(-1, 1), -random.nextInt(6, 16));
      double expected = library.applyAsDouble(value);
      assertThat(ours.applyAsDouble(value)).isCloseTo(expected, within(Math.ulp(expected)));
      roundedOtherwise += ours.applyAsDouble(value) == expected ? 0 : 1;
    }
    assertThat(roundedOtherwise).isLessThan(5);
    assertThat(ours.applyAsDouble(0)).isZero();
  }
}
