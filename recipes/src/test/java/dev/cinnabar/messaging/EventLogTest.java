package dev.cinnabar.messaging;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventLogTest {
  private static List<Integer> numbers(int from, int to) {
    return IntStream.rangeClosed(from, to).boxed().toList();
  }

  private static List<Integer> kept(EventLog<Integer> log) {
    return Page.stream(log::events).map(Event::payload).toList();
  }

  private static EventLogBuilder<Integer> builder(Store store) {
    return EventLog.builder(store.open(), "orders", Integer.class);
  }

  @OnEveryBackend
  void pagesNeitherSkipNorRepeatWhileEventsArrive(Store store) {
    EventLog<Integer> log = builder(store).build();
    assertThat(log.version()).isZero();
    assertThat(log.events(Cursor.first(5))).isEqualTo(Page.last(List.of()));
    assertThat(log.appendAll(numbers(1, 25))).isEqualTo(25);

    List<Event<Integer>> seen = new ArrayList<>();
    for (Optional<Cursor> at = Optional.of(Cursor.first(10)); at.isPresent(); ) {
      Page<Event<Integer>> page = log.events(at.get());
      seen.addAll(page.items());
      log.append((int) log.version() + 1);
      at = page.next();
    }

    assertThat(seen).extracting(Event::payload).isEqualTo(numbers(1, 27));
    assertThat(seen).allMatch(event -> event.version() == event.payload());
    assertThat(seen.get(0).time()).isBetween(store.now().minusSeconds(600), store.now());
    assertThat(log.eventsAfter(20, Cursor.first(8)).next()).isEmpty();
    assertThat(log.eventsAfter(20, Cursor.first(8)).items()).hasSize(8);
  }

  @OnEveryBackend
  void ofThoseWhoExpectOneVersionExactlyOneAppends(Store store) {
    EventLog<Integer> log = builder(store).build();

    var results = Crowd.run(16, i -> log.tryAppendAll(0, List.of(i, i)));

    assertThat(results).filteredOn(OptionalLong::isPresent).containsExactly(OptionalLong.of(2));
    assertThat(kept(log)).hasSize(2).containsOnly(kept(log).get(0));
    assertThat(log.tryAppend(3, 0)).isEmpty();
    assertThat(log.tryAppend(2, 0)).hasValue(3);
  }

  @OnEveryBackend
  void subjectsAndGroupsOfAnyNameStayApart(Store store) {
    EventLog<String> log = EventLog.of(store.open(), "{a}b", String.class);
    for (String id : AwkwardIds.ALL) {
      assertThat(log.subject(id).tryAppend(0, "opened")).hasValue(1);
      log.subject(id).group(id);
      log.group(id);
    }

    assertThat(log.groups())
        .extracting(GroupStatus::name)
        .containsExactlyInAnyOrderElementsOf(AwkwardIds.ALL);
    for (String id : AwkwardIds.ALL) {
      assertThat(log.subject(id).groups()).containsExactly(new GroupStatus(id, 1, 0, 0));
      log.subject(id).clear();
    }
    log.clear();
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void retentionWaitsForEveryGroupUnlessToldNotTo(Store store) {
    EventLog<Integer> log = builder(store).maxLength(3).build();
    log.appendAll(numbers(1, 5));
    assertThat(kept(log)).containsExactly(3, 4, 5);

    ConsumerGroup<Integer> slow = log.groupFromNow("slow");
    log.appendAll(numbers(6, 1000));
    assertThat(kept(log)).isEqualTo(numbers(6, 1000));
    assertThat(slow.status().lag()).isEqualTo(995);

    assertThat(builder(store).maxLength(600).dropUnacknowledged().build().trim()).isEqualTo(395);
    assertThat(slow.status().lag()).isEqualTo(600);
    assertThat(log.removeGroup("slow")).isTrue();
    assertThat(log.removeGroup("slow")).isFalse();
    log.trim();
    assertThat(kept(log)).containsExactly(998, 999, 1000);
  }

  @OnEveryBackend
  void versionsGoOnAfterAllEventsHaveAgedOut(Store store) {
    EventLog<Integer> log = builder(store).build();
    log.appendAll(numbers(1, 700));
    store.pass(ofMillis(20));

    assertThat(builder(store).retention(ofHours(1)).build().trim()).isZero();
    assertThat(builder(store).retention(ofMillis(20)).build().trim()).isEqualTo(700);

    assertThat(log.count()).isZero();
    assertThat(log.tryAppend(700, 701)).hasValue(701);
  }

  @Test
  void retentionByAgeIsExactAtEveryLength() {
    ManualClock clock = new ManualClock(Instant.parse("2026-01-15T12:00:00Z"));
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      var logs = EventLog.builder(cinnabar, "aging", Integer.class).retention(ofHours(2)).build();
      for (int old = 1; old < 40; old++) {
        EventLog<Integer> log = logs.subject("s" + old);
        log.appendAll(numbers(1, old));
        clock.advance(ofHours(1));
        log.appendAll(List.of(-1, -2));
        clock.advance(ofHours(1));
        assertThat(log.trim()).isEqualTo(old);
        assertThat(kept(log)).containsExactly(-1, -2);
      }
    }
  }

  @OnEveryBackend
  void manyAndLargeEventsGoInBoundedSteps(Store store) {
    EventLog<Integer> log = builder(store).build();
    assertThat(log.appendAll(numbers(1, 20_000))).isEqualTo(20_000);
    assertThat(kept(log)).isEqualTo(numbers(1, 20_000));

    EventLog<String> large = EventLog.of(store.open(), "large", String.class);
    large.appendAll(Collections.nCopies(20, "x".repeat(100_000)));
    assertThat(large.events(Cursor.first(20)).items()).hasSizeLessThan(20);
    assertThat(Page.stream(large::events)).hasSize(20);
  }

  @OnEveryBackend
  void replayStopsAtAnUnreadableEventAndCanGoOnAfterIt(Store store) {
    EventLog<Integer> log = builder(store).build();
    log.append(1);
    EventLog.of(store.open(), "orders", String.class).append("garbage");
    log.append(3);

    Page<Event<Integer>> first = log.events(Cursor.first(10));

    assertThat(first.items()).extracting(Event::payload).containsExactly(1);
    assertThatThrownBy(() -> log.events(first.next().orElseThrow()))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining("version 2");
    assertThat(log.eventsAfter(2, Cursor.first(10)).items()).hasSize(1);
  }

  @Test
  void storeThatMayEvictIsRefusedUnlessAllowed() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      cinnabar.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
      var log = EventLog.builder(cinnabar, "orders", Integer.class);
      var deques = Deques.builder(cinnabar, "work", Integer.class);

      assertThatThrownBy(() -> log.build().append(1)).hasMessageContaining("allkeys-lru");
      assertThatThrownBy(() -> deques.build().addLast("a", 1)).hasMessageContaining("allkeys-lru");
      assertThat(log.allowEviction().build().append(1)).isOne();
      assertThat(deques.allowEviction().build().addLast("a", 1)).isOne();
    }
  }

  @Test
  void badInputIsRefusedBeforeAnythingIsWritten() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      EventLog<String> log = EventLog.of(cinnabar, "orders", String.class);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> log.appendAll(List.of("fine", "x".repeat(1 << 20))))
          .withMessageContaining("1048578 bytes");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> log.tryAppendAll(0, Collections.nCopies(129, "x")))
          .withMessageContaining("129");
      assertThatIllegalArgumentException().isThrownBy(() -> log.tryAppend(-1, "x"));
      assertThatIllegalArgumentException().isThrownBy(() -> log.events(new Cursor("forged", 1)));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> EventLog.builder(cinnabar, "orders", String.class).maxLength(0));
      assertThat(log.version()).isZero();
    }
  }
}
