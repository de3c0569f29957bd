package dev.cinnabar.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongsTest {
  @Property(seed = "1")
  void printsAsJavaDoesAndReadsItBack(@ForAll long value) {
    byte[] text = Longs.format(value);
    assertThat(Bytes.text(text)).isEqualTo(Long.toString(value));
    assertThat(Longs.isLong(text)).isTrue();
    assertThat(Longs.parse(text)).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-",
        "+1",
        "-0",
        "01",
        " 1",
        "1 ",
        "1.0",
        "9223372036854775808",
        "-9223372036854775809",
        "18446744073709551617"
      })
  void refusesAllButTheOneSpelling(String text) {
    assertThat(Longs.isLong(Bytes.of(text))).isFalse();
  }

  @Test
  void writesEveryLengthWithoutTouchingItsNeighbours() {
    for (long power = 1; power > 0 && power <= Long.MAX_VALUE / 9; power *= 10) {
      for (long value : new long[] {power - 1, power, -power, 9 * power + power / 7}) {
        byte[] text = Bytes.of("x".repeat(30));
        int end = Longs.write(value, text, 1);
        assertThat(Bytes.text(text)).isEqualTo("x" + value + "x".repeat(30 - end));
      }
    }
  }

  @Test
  void printsEveryGroupOfFourDigits() {
    for (long group = 0; group < 10_000; group++) {
      long value = group * 10_001;
      assertThat(Bytes.text(Longs.format(value))).isEqualTo(Long.toString(value));
    }
  }
}
