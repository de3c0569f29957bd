package dev.cinnabar.analytics;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.ProxiedRedis;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class LostRepliesTest {
  @Test
  void firstOfTheDayIsStillToldSoWhenItsReplyIsLost() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      Cinnabar cinnabar = redis.open(builder -> builder.timeout(Duration.ofMinutes(1)));
      List<Predicate<String>> writes =
          List.of(
              CheckIns.of(cinnabar, "daily", UTC)::checkIn,
              Activity.of(cinnabar, "app", UTC)::mark,
              Presence.of(cinnabar, "chat", Duration.ofHours(1))::heartbeat);
      for (Predicate<String> write : writes) {
        assertThat(write.test("loads the script")).isTrue();
        redis.proxy().dropNextReplyTo("unlucky");
        assertThat(write.test("unlucky")).isTrue();
      }
      assertThat(redis.proxy().droppedReplies()).isEqualTo(writes.size());
    }
  }
}
