package dev.cinnabar.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.cache.interceptor.SimpleKey;

class KeyTextTest {
  private record Query(String text, int page) {}

  @Test
  void keysAreReadable() {
    assertThat(KeyText.of(42L)).isEqualTo("42");
    assertThat(KeyText.of("a,b")).isEqualTo("a,b");
    assertThat(KeyText.of(new SimpleKey("ann", DayOfWeek.MONDAY))).isEqualTo("[ann,MONDAY]");
    assertThat(KeyText.of(new Query("tea", 2))).isEqualTo("[tea,2]");
    assertThat(KeyText.of(new long[] {1, 2})).isEqualTo("[1,2]");
    assertThat(KeyText.of(Map.of("b", 2, "a", 1))).isEqualTo("[[a,1],[b,2]]");
    assertThat(KeyText.of(new LinkedHashSet<>(List.of("b", "a")))).isEqualTo("[a,b]");
  }

  @Test
  void differentArgumentsNeverShareAKey() {
    List<Object> parts =
        Arrays.asList(
            null,
            "null",
            "",
            "a",
            "a,a",
            "a, a",
            ",",
            "\\",
            "\\0",
            "\\e",
            "[",
            "]",
            "[]",
            "[a]",
            List.of(),
            List.of(""),
            List.of("a"),
            List.of("a", "a"));
    List<String> ids = new ArrayList<>();
    for (Object first : parts) {
      ids.add(KeyText.of(new SimpleKey(new Object[] {first})));
      parts.forEach(second -> ids.add(KeyText.of(new SimpleKey(first, second))));
    }

    assertThat(ids).doesNotHaveDuplicates();
  }

  @Test
  void cachedTextNeverReadsAsSeveralParts() {
    List<Object> keys = List.of(List.of("a", 1), "[a,1]", "\\[a,1]", "a,1");

    assertThat(keys.stream().map(KeyText::ofCached)).doesNotHaveDuplicates().contains("a,1");
  }

  @Test
  void keyThatWouldDifferBetweenProcessesIsRefused() {
    assertThatThrownBy(() -> KeyText.of(List.of(new Object())))
        .hasMessageContaining("java.lang.Object cannot be a key");
  }
}
