package dev.cinnabar.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LongDoublesTest {
  @ParameterizedTest
  @CsvSource({
    "0.1, 0.2, 0.3",
    "10.50, 0.1, 10.6",
    "5.0e3, 2.0e2, 5200",
    "1.5, -1.50, 0",
    "99.5, 0.5, 100",
    "1., .5, 1.5",
    "+1, 1e-17, 1.00000000000000001",
    "0, 0.000000000000000016, 0.00000000000000002",
    "0, -1e-18, 0",
    "1, 1e-4940, 1",
    "0e999999999, 0e-999999999, 0",
    "1e20, 1, 100000000000000000001",
    "0x10, 0x1.8p1, 19"
  })
  void addsExactlyAndPrintsUpToSeventeenDecimals(String first, String second, String sum) {
    assertThat(Bytes.text(LongDoubles.add(parse(first), parse(second)))).isEqualTo(sum);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " 1",
        "1 ",
        "1d",
        "1e",
        "nan",
        "1\0",
        "1e4933",
        "1e999999",
        "1e-999999",
        "1e99999999999"
      })
  void refusesWhatRedisRefuses(String text) {
    assertThat(parse(text)).isNull();
  }

  @Test
  void refusesTextOfFiveKilobytes() {
    assertThat(parse("0".repeat(5119))).isZero();
    assertThat(parse("0".repeat(5120))).isNull();
  }

  @ParameterizedTest
  @CsvSource({"inf, 0", "Infinity, -inf", "-INF, 1e4932", "1e4932, 1e4932"})
  void sumsBeyondTheRangeHaveNoResult(String first, String second) {
    assertThat(LongDoubles.add(parse(first), parse(second))).isNull();
  }

  private static BigDecimal parse(String text) {
    return LongDoubles.parse(Bytes.of(text));
  }
}
