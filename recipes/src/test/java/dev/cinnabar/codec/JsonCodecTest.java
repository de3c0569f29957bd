package dev.cinnabar.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonCodecTest {
  record Before(String name, int age) {}

  record After(String name, List<Long> orders) {}

  record Times(LocalDateTime local, ZonedDateTime zoned, Duration length, Optional<Instant> end) {}

  private static <T> Format<T> format(Class<T> type) {
    return Codec.json().format(TypeOf.of(type));
  }

  @Test
  void genericTypesComeBackAsNamed() {
    Format<List<Long>> longs = Codec.json().format(new TypeOf<List<Long>>() {});
    assertThat(longs.decode(longs.encode(List.of(1L, Long.MAX_VALUE))))
        .containsExactly(1L, Long.MAX_VALUE);
    assertThat(longs.decode(longs.encode(List.of()))).isEmpty();
  }

  @Test
  void setsKeepTheirOrderAndTheTypeOfTheirElements() {
    record Ranking(Set<Long> ids) {}
    Set<Long> ids = new LinkedHashSet<>(List.of(3L, 1L, 2L));
    Format<Set<Long>> bare = Codec.json().format(new TypeOf<Set<Long>>() {});
    Format<Ranking> nested = format(Ranking.class);

    assertThat(bare.decode(bare.encode(ids))).containsExactly(3L, 1L, 2L);
    assertThat(nested.decode(nested.encode(new Ranking(ids))).ids()).containsExactly(3L, 1L, 2L);
  }

  @Test
  void timesKeepTheirZoneAndPrecision() {
    LocalDateTime local = LocalDateTime.parse("2026-11-01T01:30:00.000000001");
    Times times =
        new Times(
            local,
            local.atZone(ZoneId.of("America/New_York")).withLaterOffsetAtOverlap(),
            Duration.ofNanos(1),
            Optional.empty());
    assertThat(format(Times.class).decode(format(Times.class).encode(times))).isEqualTo(times);
  }

  @Test
  void recordMayGainAndLoseFields() {
    byte[] old = format(Before.class).encode(new Before("ann", 30));
    assertThat(format(After.class).decode(old)).isEqualTo(new After("ann", null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "{", "[1]", "{} {}", "\0\1\2\3"})
  void garbageIsRefusedNamingTheType(String stored) {
    assertThatThrownBy(() -> format(Before.class).decode(stored.getBytes(UTF_8)))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining("Before");
  }

  @Test
  void stringsAreStoredAsJacksonWritesThem() throws IOException {
    Format<String> format = JsonCodec.INSTANCE.format(TypeOf.of(String.class));
    ObjectMapper jackson = new ObjectMapper();
    for (char c = 0; c < 0x200; c++) {
      for (String text : List.of("", "" + c, "a" + c + "/")) {
        assertThat(format.encode(text)).isEqualTo(jackson.writeValueAsBytes(text));
        assertThat(format.decode(format.encode(text))).isEqualTo(text);
      }
    }
    for (String broken : List.of("", "\"", "\"a", "a\"", "\"a\"b\"", "\"\\\"", "null")) {
      assertThatThrownBy(() -> format.decode(broken.getBytes(UTF_8)))
          .isInstanceOf(CodecException.class);
    }
  }
}
