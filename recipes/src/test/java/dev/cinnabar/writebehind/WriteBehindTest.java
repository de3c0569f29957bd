package dev.cinnabar.writebehind;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.ZoneOffset.UTC;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.analytics.Counts;
import dev.cinnabar.commerce.Cart;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WriteBehindTest {
  private final Map<String, Long> saved = new ConcurrentHashMap<>();

  private void save(List<Change<Counts>> changes) {
    changes.forEach(change -> saved.put(change.id(), change.state().count()));
  }

  private static Counters.Builder tracked(Store store) {
    return Counters.builder(store.open(), "views").trackChanges();
  }

  private static Map<String, Long> ones(int subjects) {
    return IntStream.range(0, subjects).mapToObj(i -> "p" + i).collect(toMap(identity(), id -> 1L));
  }

  @OnEveryBackend
  void flusherWritesTheLatestStateAndLeavesOnlyWhatExpires(Store store) {
    Counters views = tracked(store).build();
    try (Flusher flusher = views.writeBehind().interval(ofMillis(20)).start(this::save)) {
      AwkwardIds.ALL.forEach(id -> views.add(id, 2));
      AwkwardIds.ALL.forEach(id -> views.add(id, 3));
      views.set("", Long.MAX_VALUE);
      store.eventually(() -> assertThat(views.writeBehind().count()).isZero());
      assertThat(saved).isEqualTo(views.getAll(saved.keySet())).containsKey("");
      assertThat(saved.keySet()).containsAll(AwkwardIds.ALL);
      saved.keySet().forEach(views::remove);
    }
    assertThat(saved.values()).containsOnly(0L);
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void clientThatWasNotToldToTrackDoesSoForANameThatIsFlushed(Store store) {
    WriteBehind<Counts> views = tracked(store).build().writeBehind();
    WriteBehind<Cart> carts =
        Carts.builder(store.open(), "carts").trackChanges().build().writeBehind();
    views.flush(this::save);
    carts.flush(changes -> {});

    Counters plain = Counters.of(store.open(), "views");
    plain.add("added", 2);
    plain.set("set", 3);
    plain.remove("removed");
    Carts.of(store.open(), "carts").add("ann", "tea", 1);

    views.flush(this::save);
    assertThat(saved).isEqualTo(Map.of("added", 2L, "set", 3L, "removed", 0L));
    assertThat(carts.count()).isOne();
  }

  @Test
  void runningClientFollowsWithinAMinuteAndStopsWhenNobodyTracks() {
    ManualClock clock = new ManualClock(Instant.EPOCH.plus(ofDays(20_000)));
    try (Engine engine = Engine.builder().clock(clock).start();
        Cinnabar old = Cinnabar.builder(engine).open();
        Cinnabar newer = Cinnabar.builder(engine).open()) {
      Counters plain = Counters.of(old, "views");
      plain.add("post", 1);
      Counters views = Counters.builder(newer, "views").trackChanges().build();
      views.add("other", 1);

      clock.advance(Duration.ofMinutes(1));
      plain.add("post", 1);
      views.writeBehind().flush(this::save);
      assertThat(saved).containsEntry("post", 2L);

      clock.advance(ofDays(31));
      plain.add("post", 1);
      assertThat(views.writeBehind().count()).isZero();
    }
  }

  @OnEveryBackend
  void changeDuringAFlushWaitsForItAndHasAGreaterVersion(Store store) {
    Counters views = tracked(store).build();
    WriteBehind<Counts> elsewhere = tracked(store).build().writeBehind();
    List<Change<Counts>> seen = new ArrayList<>();
    views.add("post", 1);

    views
        .writeBehind()
        .flush(
            changes -> {
              seen.addAll(changes);
              views.add("post", 1);
              assertThat(elsewhere.flush(seen::addAll)).isZero();
            });

    assertThat(elsewhere.flush(seen::addAll)).isOne();
    assertThat(seen).extracting(change -> change.state().count()).containsExactly(1L, 2L);
    assertThat(seen.get(1).version()).isGreaterThan(seen.get(0).version());
    assertThat(elsewhere.count()).isZero();
  }

  @OnEveryBackend
  void expiredSubjectKeepsItsLastStateAndARemovedOneIsEmpty(Store store) {
    Counters views = tracked(store).expireAfterWrite(ofMillis(20)).build();
    views.field("a:b").add("expired", 7);
    views.add("removed", 1);
    views.remove("removed");
    store.pass(ofMillis(30));
    assertThat(views.fields("expired")).isEmpty();

    List<Change<Counts>> seen = new ArrayList<>();
    views.writeBehind().flush(seen::addAll);

    assertThat(seen.stream().collect(toMap(Change::id, change -> change.state().fields())))
        .isEqualTo(Map.of("expired", Map.of("a:b", 7L), "removed", Map.of()));
  }

  @OnEveryBackend
  void eachDayIsAChangeOfItsOwnAndARefusedAdditionIsNone(Store store) {
    Counters views = tracked(store).ceiling(5).build();
    LocalDate day = LocalDate.ofInstant(store.now(), UTC);
    views.daily(UTC, ofDays(9)).on(day).add("post", 1);
    views.daily(UTC, ofDays(9)).on(day.minusDays(1)).add("post", 2);
    views.add("post", 9);
    views.tryAdd("full", 6);

    List<Change<Counts>> seen = new ArrayList<>();
    views.writeBehind().flush(seen::addAll);

    assertThat(seen).extracting(Change::id).containsOnly("post");
    assertThat(seen)
        .extracting(Change::state)
        .containsExactly(
            new Counts(Optional.of(day), Map.of("count", 1L)),
            new Counts(Optional.of(day.minusDays(1)), Map.of("count", 2L)),
            new Counts(Optional.empty(), Map.of("count", 5L)));
  }

  @OnEveryBackend
  void outageCostsFewCallsAndLosesNothing(Store store) {
    Counters views = tracked(store).build();
    views.addAll(ones(1000));
    AtomicInteger calls = new AtomicInteger();
    ChangeWriter<Counts> down =
        changes -> {
          calls.incrementAndGet();
          throw new SQLException("down");
        };

    assertThatThrownBy(() -> views.writeBehind().flush(down))
        .isInstanceOf(FlushException.class)
        .hasRootCauseMessage("down");

    assertThat(calls.get()).isLessThan(12);
    assertThat(views.writeBehind().flush(this::save)).isEqualTo(1000);
    assertThat(saved).isEqualTo(ones(1000));
  }

  @OnEveryBackend
  void changesThatTheDatabaseAlwaysRefusesHoldUpNoOther(Store store) {
    Counters views = tracked(store).shards(2).build();
    IntStream.range(0, 12).forEach(i -> views.add("bad" + i, 1));
    views.addAll(ones(100));
    ChangeWriter<Counts> picky =
        changes -> {
          assertThat(changes).noneMatch(change -> change.id().startsWith("bad"));
          save(changes);
        };

    try (Flusher flusher = views.writeBehind().interval(ofMillis(10)).start(picky)) {
      store.eventually(() -> assertThat(views.writeBehind().count()).isEqualTo(12));
    }
    assertThat(saved).isEqualTo(ones(100));
  }

  @OnEveryBackend
  void lateWriteOfAPausedFlusherIsRepaired(Store store) {
    Counters views = tracked(store).build();
    // This client's clock stands still, so it renews nothing, as if it were paused.
    Cinnabar paused = store.open(builder -> builder.clock(new ManualClock(store.now())));
    views.add("post", 1);

    Counters.builder(paused, "views")
        .trackChanges()
        .build()
        .writeBehind()
        .lease(ofMillis(20))
        .flush(
            old -> {
              views.add("post", 1);
              store.pass(ofMillis(30));
              views.writeBehind().flush(this::save);
              assertThat(saved).containsEntry("post", 2L);
              save(old);
            });

    views.writeBehind().flush(this::save);
    assertThat(saved).containsEntry("post", 2L);
    assertThat(views.writeBehind().count()).isZero();
  }

  @Test
  void slowWriterKeepsItsTurnAndClosingFlushes() {
    ManualClock clock = new ManualClock(Instant.EPOCH.plus(ofDays(20_000)));
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Counters views = Counters.builder(cinnabar, "views").trackChanges().build();
      views.add("slow", 1);
      views
          .writeBehind()
          .flush(
              changes -> {
                clock.advance(Duration.ofHours(1));
                assertThat(views.writeBehind().flush(this::save)).isZero();
              });
      views.writeBehind().start(this::save);
      views.add("last", 1);
    }
    assertThat(saved).containsOnlyKeys("last");
  }

  @OnEveryBackend
  void largeBacklogComesInBoundedBatches(Store store) {
    Counters views = tracked(store).build();
    views.addAll(ones(20_000));
    List<Integer> sizes = new ArrayList<>();

    long written = views.writeBehind().batchSize(1000).flush(batch -> sizes.add(batch.size()));

    assertThat(written).isEqualTo(20_000);
    assertThat(sizes).allMatch(size -> size <= 1000).hasSizeLessThan(40);
  }

  @Test
  void badOptionsAreRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      assertThatIllegalStateException()
          .isThrownBy(Counters.of(cinnabar, "views")::writeBehind)
          .withMessageContaining("trackChanges");
      var changes = Counters.builder(cinnabar, "views").trackChanges().build().writeBehind();
      assertThatIllegalArgumentException()
          .isThrownBy(() -> changes.batchSize(0))
          .withMessageContaining("batchSize is 0");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> changes.interval(Duration.ZERO))
          .withMessageContaining("interval is PT0S");
    }
  }
}
