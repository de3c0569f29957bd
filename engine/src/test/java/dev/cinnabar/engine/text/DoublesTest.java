package dev.cinnabar.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Twins;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoublesTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "-0.0, -0",
    "3.14, 3.14",
    "-Infinity, -inf",
    "1e18, 1000000000000000000",
    "1e19, 1e+19",
    "1e23, 99999999999999990000000",
    "0.000001, 0.000001",
    "1e-7, 1e-7",
    "0.00123456789, 0.00123456789",
    "0.000123456789, 1.23456789e-4",
    "12345.1234567, 1.23451234567e+4",
    "4.9e-324, 5e-324",
    "1.7976931348623157e308, 1.7976931348623157e+308"
  })
  void printsAsRedis74Does(double value, String expected) {
    assertThat(Bytes.text(Doubles.format(value))).isEqualTo(expected);
  }

  @Test
  void readsBackWhatItPrints() {
    for (int i = 0; i < 200_000; i++) {
      double value = anyDouble();
      assertThat(Doubles.parse(Doubles.format(value))).isEqualTo(value);
    }
  }

  @Test
  void printsTheDigitsThatRedisDoes() {
    try (Twins twins = new Twins(2)) {
      for (int round = 0; round < 20; round++) {
        List<Object> command = new ArrayList<>(List.of("ZADD", "z"));
        for (int i = 0; i < 1000; i++) {
          command.addAll(List.of(Double.toHexString(anyDouble()), i));
        }
        twins.same(command.toArray());
        twins.same("ZRANGE", "z", 0, -1, "WITHSCORES");
      }
    }
  }

  @Test
  void takesAndRefusesWhatRedisDoesAsAScoreAndAsTheEndOfARange() {
    String texts =
        "1e3|Infinity|-INF|+inf|infinit|nan|-nan|1d|1f| 1|1 || |(|+1|01|-0|.5|5.|.|-|1e|1e+2|0x10"
            + "|0x1.8p1|0xe|0x|0x0p9999|0xep-9999|1e400|-1e400|1e-400|0e400|5e-324|1\0|\0|1_0|\u00ff"
            + "|9007199254740993|-9223372036854775808|123456789012345678901234567890";
    try (Twins twins = new Twins(2)) {
      for (String text : texts.split("\\|", -1)) {
        twins.same("ZADD", "z", text, text);
        twins.same("ZSCORE", "z", text);
        twins.same("ZCOUNT", "z", text, "inf");
        twins.same("ZCOUNT", "z", "-inf", "(" + text);
      }
    }
  }

  private double anyDouble() {
    double value =
        switch (random.nextInt(4)) {
          case 0 -> Double.longBitsToDouble(random.nextLong());
          case 1 -> Math.scalb(1.0, random.nextInt(-1074, 1024));
          case 2 -> Double.parseDouble(random.nextInt(100_000) + "e" + random.nextInt(-30, 30));
          default -> random.nextGaussian() * Math.pow(10, random.nextInt(-8, 25));
        };
    return Double.isNaN(value) ? 0 : value;
  }
}
