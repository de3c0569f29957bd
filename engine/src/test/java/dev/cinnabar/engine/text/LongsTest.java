package dev.cinnabar.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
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
}
