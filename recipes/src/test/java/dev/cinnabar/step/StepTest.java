package dev.cinnabar.step;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.kit.Tally;
import java.util.Collections;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StepTest {
  private static final Step SET = Step.writeCommand("SET");

  @Test
  void keysOfOneCallShareASlot() {
    assertThatThrownBy(() -> SET.on(Key.named("a"), Key.named("b")))
        .hasMessageContaining("a and b")
        .hasMessageContaining("different slots");
    assertThatThrownBy(SET::on).hasMessageContaining("at least one key");
  }

  @Test
  void fragmentIsPastedOnceWhereverItIsIncludedFrom() {
    assertThat(Step.readScript(StepTest.class, "twice.lua").lua())
        .containsOnlyOnce("function positive");
  }

  @Test
  void stepThatCouldNotRunEverywhereIsRefused() {
    assertThatThrownBy(() -> Step.readScript(Tally.class, "absent.lua"))
        .hasMessageContaining("/dev/cinnabar/kit/absent.lua");
    assertThatThrownBy(() -> Step.readScript(StepTest.class, "script-wide.lua"))
        .hasMessageContaining("must use keys and args");
    assertThatThrownBy(() -> Step.writeCommand("BLPOP"))
        .hasMessageContaining("connection of its own");
    assertThatThrownBy(() -> SET.on(Key.named("a")).withAll(Collections.nCopies(8000, "x")))
        .hasMessageContaining("limit is 7000");
  }

  @Test
  void everySlotHasATag() {
    for (int slot = 0; slot < Slots.COUNT; slot++) {
      assertThat(Key.named("k" + Slots.tag(slot)).slot()).isEqualTo(slot);
    }
  }

  @Test
  void anyStringSurvivesEscapingAndUtf8() {
    String alphabet = "a%:{}*\\$u3A0 \n张\ud83d\ude00";
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(8), 0, alphabet.length())
              .mapToObj(at -> alphabet.substring(at, at + 1))
              .collect(Collectors.joining());
      String stored = new String(Escapes.escape(text).getBytes(UTF_8), UTF_8);
      assertThat(stored).doesNotContain(":", "{", "}", "*");
      assertThat(Escapes.unescape(stored)).isEqualTo(text);
    }
  }
}
