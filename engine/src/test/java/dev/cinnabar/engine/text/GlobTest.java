package dev.cinnabar.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Twins;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GlobTest {
  @Test
  void matchesRandomPatternsAsRedisDoes() {
    Random random = new Random(1);
    try (Twins twins = new Twins(2)) {
      for (int i = 0; i < 150; i++) {
        twins.same("SET", pick(random, "abc-]^\\*", 1 + random.nextInt(4)), "");
      }
      for (int i = 0; i < 5000; i++) {
        twins.sameInAnyOrder(1, "KEYS", pick(random, "abc**?[[]]^-\\", 1 + random.nextInt(6)));
      }
    }
  }

  private static String pick(Random random, String alphabet, int length) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  @Test
  void manyStarsNeitherExplodeNorOverflowTheStack() {
    Glob glob = Glob.of(Bytes.of("a*".repeat(50_000) + "b"));
    assertThat(glob.matches(Bytes.of("a".repeat(60_000)))).isFalse();
  }
}
