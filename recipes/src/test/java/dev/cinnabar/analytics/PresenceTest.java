package dev.cinnabar.analytics;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PresenceTest {
  private final ManualClock clock = new ManualClock(Instant.parse("2020-01-01T00:00:00Z"));

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();
    Instant before = store.now().minusMillis(1);

    var chat = Presence.of(cinnabar, "chat", Duration.ofMinutes(1));
    boolean arrived = chat.heartbeat("ann"); // every 20 seconds or so
    List<String> friendsOnline = chat.onlineAmong(List.of("ann", "bob"));
    long everybody = chat.count();
    chat.leave("ann");
    Optional<Instant> lastSeen = chat.lastSeen("ann");

    assertThat(arrived).isTrue();
    assertThat(friendsOnline).containsExactly("ann");
    assertThat(everybody).isOne();
    assertThat(lastSeen.orElseThrow()).isBetween(before, store.now());
    assertThat(chat.isOnline("ann")).isFalse();
    assertThat(chat.leave("ann")).isFalse();
    assertThat(chat.lastSeen("bob")).isEmpty();
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void clientThatVanishesGoesOfflineByTheServersClock(Store store) {
    Presence patient =
        Presence.builder(store.open(b -> b.clock(clock)), "chat", ofHours(1)).shards(1).build();
    patient.heartbeat("bob");
    try (Cinnabar vanishing = store.open()) {
      Presence.of(vanishing, "chat", ofMillis(30)).heartbeat("ann");
    }
    store.pass(ofMillis(31));

    assertThat(patient.onlineAmong(List.of("ann", "bob"))).containsExactly("bob");
    assertThat(patient.count()).isOne();
    assertThat(patient.lastSeen("ann")).isPresent();
    assertThat(patient.heartbeatAll(List.of("ann", "bob"))).containsExactly("ann");
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void anyIdsAndAnyNumberOfThem(Store store) {
    Presence chat = Presence.of(store.open(), "{chat}", ofHours(1));
    List<String> many = IntStream.range(0, 20_000).mapToObj(Integer::toString).toList();

    assertThat(chat.heartbeatAll(AwkwardIds.ALL)).isEqualTo(AwkwardIds.ALL);
    assertThat(chat.heartbeatAll(many)).isEqualTo(many);
    assertThat(chat.count()).isEqualTo(20_000 + AwkwardIds.ALL.size());
    assertThat(AwkwardIds.ALL).allMatch(chat::leave);
  }

  @Test
  void agreesWithMapsOfTimesAndLeavesNothingBehind() {
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Presence chat =
          Presence.builder(cinnabar, "chat", ofSeconds(30)).retention(ofHours(1)).shards(2).build();
      Map<String, Long> deadlines = new HashMap<>();
      Map<String, Instant> seen = new HashMap<>();
      Random random = new Random(3);
      for (int i = 0; i < 3000; i++) {
        clock.advance(ofSeconds(random.nextInt(3)));
        long now = clock.millis();
        deadlines.values().removeIf(deadline -> deadline <= now);
        String id = "user" + random.nextInt(40);
        assertThat(chat.count()).isEqualTo(deadlines.size());
        assertThat(chat.isOnline(id)).isEqualTo(deadlines.containsKey(id));
        assertThat(chat.lastSeen(id)).isEqualTo(Optional.ofNullable(seen.get(id)));
        boolean beats = random.nextInt(4) > 0;
        if (beats || deadlines.containsKey(id)) {
          seen.put(id, Instant.ofEpochMilli(now));
        }
        assertThat(beats ? chat.heartbeat(id) : chat.leave(id))
            .isEqualTo(
                beats ? deadlines.put(id, now + 30_000) == null : deadlines.remove(id) != null);
      }
      clock.advance(ofHours(1).plusSeconds(31));
      assertThat(cinnabar.call("KEYS", "*:presence:*").asList()).isEmpty();
    }
  }

  @Test
  void thoseWhoVanishedDoNotPileUp() {
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Presence chat = Presence.builder(cinnabar, "chat", ofSeconds(10)).shards(1).build();
      for (int i = 0; i < 200; i++) {
        clock.advance(ofSeconds(1));
        chat.heartbeat("guest" + i);
      }
      String online = cinnabar.call("KEYS", "*.online").get(0).asString();
      assertThat(cinnabar.call("ZCARD", online).asLong()).isEqualTo(10);
    }
  }

  @Test
  void badTimesAreRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Presence.of(cinnabar, "chat", Duration.ZERO))
          .withMessageContaining("timeout is PT0S");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Presence.builder(cinnabar, "chat", ofHours(1)).retention(ofHours(-1)))
          .withMessageContaining("retention is PT-1H");
    }
  }
}
