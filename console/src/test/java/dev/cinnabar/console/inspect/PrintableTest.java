package dev.cinnabar.console.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PrintableTest {
  @Property(tries = 300, seed = "1")
  void anyBytesComeBackFromOneVisibleLine(@ForAll byte[] bytes) {
    String text = Printable.of(bytes);

    assertThat(text).doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
    assertThat(Printable.parse(text)).isEqualTo(bytes);
  }

  @Test
  void textStaysReadableAndWhatIsHiddenShows() {
    assertThat(Printable.of("张三 😀 \\x41\n\u202e")).isEqualTo("张三 😀 \\\\x41\\x0a\\xe2\\x80\\xae");
    assertThat(Printable.parse("\\\\x41\\q")).isEqualTo("\\x41\\q".getBytes(UTF_8));
    assertThat(Printable.prose(new byte[] {'\\', '\n', 27, -1})).isEqualTo("\\\n\\x1b\\xff");
  }
}
