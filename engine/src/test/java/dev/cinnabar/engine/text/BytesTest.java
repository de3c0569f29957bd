package dev.cinnabar.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
  @Test
  void movesAndCopiesEveryShortRangeAsTheJdkDoes() {
    byte[] original = new byte[40];
    new Random(1).nextBytes(original);
    for (int length = 0; length <= 20; length++) {
      for (int from = 0; from + length <= original.length; from++) {
        assertThat(Bytes.copy(original, from, length))
            .isEqualTo(Arrays.copyOfRange(original, from, from + length));
        for (int to = 0; to + length <= original.length; to++) {
          byte[] expected = original.clone();
          byte[] moved = original.clone();
          System.arraycopy(expected, from, expected, to, length);
          Bytes.move(moved, from, moved, to, length);
          assertThat(moved).isEqualTo(expected);
        }
      }
    }
  }
}
