package dev.cinnabar.cache;

import static dev.cinnabar.cache.CacheTest.AWKWARD_IDS;
import static dev.cinnabar.cache.CacheTest.MANY_IDS;
import static dev.cinnabar.cache.SlowLoad.inBackground;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.Keys;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class RecordsTest {
  private record User(String name, String city, long visits) {}

  private record LaterUser(String name, int level, Optional<String> motto) {
    LaterUser {
      if (level < 0) {
        throw new IllegalArgumentException("level is negative");
      }
    }
  }

  private record Mixed(
      List<Long> ids, LocalDateTime at, User owner, Integer count, double share, boolean on) {}

  private static final User ANN = new User("Ann", "Oslo", 1);

  private static Records<User> users(Cinnabar cinnabar) {
    return Records.of(cinnabar, "users", User.class);
  }

  @OnEveryBackend
  void fieldsAreReadPatchedAndIncrementedAlone(Store store) {
    Records<User> users = users(store.open());
    users.put("ann", ANN);

    assertThat(users.patch("ann", "city", "北京")).isTrue();
    assertThat(users.increment("ann", "visits", 4)).hasValue(5);
    assertThat(users.field("ann", "visits", Long.class)).contains(5L);
    assertThat(users(store.open()).get("ann")).contains(new User("Ann", "北京", 5));
    assertThat(users.patch("ann", Map.of("name", "Anne", "visits", 7))).isTrue();
    assertThat(users.get("ann")).contains(new User("Anne", "北京", 7));
    assertThat(users.remove("ann")).isTrue();
    assertThat(users.remove("ann")).isFalse();
  }

  @OnEveryBackend
  void changingAnAbsentRecordCreatesNoFragment(Store store) {
    Records<User> users = users(store.open());

    assertThat(users.patch("ann", "city", "Oslo")).isFalse();
    assertThat(users.increment("ann", "visits", 1)).isEmpty();
    assertThat(users.expire("ann", ofHours(1))).isFalse();
    assertThat(users.field("ann", "visits", long.class)).isEmpty();
    assertThat(users.get("ann", id -> Optional.empty())).isEmpty();
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void nullAndEmptyStayDifferent(Store store) {
    Records<User> users = users(store.open());
    users.put("ann", ANN);
    users.put("ann", new User("", null, 0));
    assertThat(users.get("ann")).contains(new User("", null, 0));
    assertThat(users.field("ann", "name", String.class)).contains("");
    assertThat(users.field("ann", "city", String.class)).isEmpty();

    users.patch("ann", "name", null);
    users.patch("ann", "city", "null");
    assertThat(users.get("ann")).contains(new User(null, "null", 0));
  }

  @OnEveryBackend
  void aRecordOfNullsExists(Store store) {
    record Note(String text) {}
    Records<Note> notes = Records.of(store.open(), "notes", Note.class);
    notes.put("put", new Note(null));
    notes.put("patched", new Note("text"));
    notes.patch("patched", "text", null);

    assertThat(notes.getAll(List.of("put", "patched")).values())
        .containsExactly(new Note(null), new Note(null));
  }

  @OnEveryBackend
  void componentsComeBackEqualAndOfTheirTypes(Store store) {
    Records<Mixed> records = Records.of(store.open(), "mixed", Mixed.class);
    Mixed mixed = new Mixed(List.of(1L), LocalDateTime.of(2026, 3, 8, 2, 30), ANN, null, 0.1, true);
    records.put("a", mixed);

    assertThat(records.get("a")).contains(mixed);
    assertThat(records.field("a", "ids", new TypeOf<List<Long>>() {})).contains(List.of(1L));
    assertThatThrownBy(() -> records.patch("a", "ids", List.of("text")))
        .isInstanceOf(CodecException.class);
    assertThat(records.increment("a", "count", -2)).hasValue(-2);
  }

  @OnEveryBackend
  void aRecordMayGainAndLoseFields(Store store) {
    Cinnabar cinnabar = store.open();
    Records<LaterUser> later = Records.of(cinnabar, "users", LaterUser.class);
    users(cinnabar).put("ann", ANN);

    assertThat(later.get("ann")).contains(new LaterUser("Ann", 0, Optional.empty()));
    assertThat(later.field("ann", "level", int.class)).contains(0);
    assertThat(later.increment("ann", "level", 1)).hasValue(1);
    assertThat(users(cinnabar).get("ann")).contains(ANN);

    later.put("bob", new LaterUser("Bob", 1, Optional.empty()));
    assertThat(later.get("bob")).contains(new LaterUser("Bob", 1, Optional.empty()));
  }

  @OnEveryBackend
  void sumsAreExactAndNeverLeaveTheFieldsType(Store store) {
    Cinnabar cinnabar = store.open();
    Records<User> users = users(cinnabar);
    Records<LaterUser> later = Records.of(cinnabar, "users", LaterUser.class);
    users.put("ann", new User("Ann", null, Long.MAX_VALUE - 2));

    assertThat(users.increment("ann", "visits", 1)).hasValue(Long.MAX_VALUE - 1);
    assertThatThrownBy(() -> users.increment("ann", "visits", 2))
        .isInstanceOf(ArithmeticException.class);
    assertThat(users.increment("ann", "visits", 1)).hasValue(Long.MAX_VALUE);
    assertThat(later.increment("ann", "level", Integer.MAX_VALUE)).hasValue(Integer.MAX_VALUE);
    assertThatThrownBy(() -> later.increment("ann", "level", 1))
        .isInstanceOf(ArithmeticException.class)
        .hasMessageContaining("LaterUser.level");
    assertThat(later.field("ann", "level", int.class)).contains(Integer.MAX_VALUE);
  }

  @OnEveryBackend
  void concurrentIncrementsAreAllCounted(Store store) {
    Records<User> users = users(store.open());
    users.put("ann", ANN);

    Stream.generate(
            () ->
                inBackground(
                    () ->
                        IntStream.range(0, 25)
                            .mapToObj(i -> users.increment("ann", "visits", 1))
                            .toList()))
        .limit(8)
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(users.field("ann", "visits", long.class)).contains(201L);
  }

  @OnEveryBackend
  void aBadFieldOrValueIsRefusedBeforeAnythingChanges(Store store) {
    Records<User> users = users(store.open());
    users.put("ann", ANN);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> users.patch("ann", Map.of("name", "Anne", "town", "Rome")))
        .withMessage("User has no field 'town', only [name, city, visits]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> users.patch("ann", "visits", 1.5))
        .withMessage("User.visits (long) cannot hold 1.5, a java.lang.Double");
    assertThatIllegalArgumentException().isThrownBy(() -> users.patch("ann", "visits", null));
    assertThatIllegalArgumentException().isThrownBy(() -> users.patch("ann", "city", 7));
    assertThatIllegalArgumentException().isThrownBy(() -> users.increment("ann", "city", 1));
    assertThatIllegalArgumentException().isThrownBy(() -> users.field("ann", "city", Long.class));
    assertThat(users.get("ann")).contains(ANN);
  }

  @OnEveryBackend
  void aPutOrLoadSetsTheTtlAndAChangeKeepsIt(Store store) {
    Cinnabar cinnabar = store.open();
    Records<User> users = Records.of(cinnabar, "users", User.class, ofHours(1));
    users.put("put", ANN);
    users.get("loaded", id -> Optional.of(ANN));
    assertThat(store.keys()).hasSize(2);
    assertThat(store.keysWithoutTtl()).isEmpty();

    users.expire("put", ofMinutes(10));
    users.patch("put", "city", "Rome");
    users.increment("put", "visits", 1);
    assertThat(users.timeToLive("put").orElseThrow()).isLessThanOrEqualTo(ofMinutes(10));
    users(cinnabar).put("put", ANN);
    assertThat(users.timeToLive("put")).isEmpty();

    users.expire("loaded", ofMillis(20));
    store.pass(ofMillis(30));
    assertThat(users.get("loaded")).isEmpty();
  }

  @OnEveryBackend
  void whatWasLoadedBeforeAnyWriteIsNotStoredAfterIt(Store store) {
    Records<User> reader = users(store.open());
    Records<User> writer = users(store.open());
    User newer = new User("Anne", null, 2);
    List<Consumer<String>> writes =
        List.of(
            writer::remove,
            id -> writer.patch(id, "city", "Rome"),
            id -> writer.increment(id, "visits", 1),
            id -> writer.put(id, newer));
    List<Optional<User>> stored = new ArrayList<>();

    for (Consumer<String> write : writes) {
      reader.get(
          "ann",
          id -> {
            write.accept(id);
            return Optional.of(ANN);
          });
      stored.add(reader.get("ann"));
    }

    assertThat(stored)
        .containsExactly(Optional.empty(), Optional.empty(), Optional.empty(), Optional.of(newer));
  }

  @OnEveryBackend
  void garbageIsACountedMissThatALoadReplaces(Store store) {
    MeterRegistry meters = new SimpleMeterRegistry();
    Cinnabar cinnabar = store.open(options -> options.meters(meters));
    Records<LaterUser> users = Records.of(cinnabar, "users", LaterUser.class);
    Keys keys = cinnabar.kit("records", "users").keys();
    cinnabar.call("SET", keys.subject("string"), "x");
    cinnabar.call("HSET", keys.subject("json"), "name", "{");
    cinnabar.call("HSET", keys.subject("number"), "level", "1.5");
    cinnabar.call("HSET", keys.subject("refused"), "level", "-1");
    List<String> ids = List.of("string", "json", "number", "refused");
    LaterUser loaded = new LaterUser(null, 1, Optional.of("carpe diem"));

    assertThat(users.getAll(ids)).isEmpty();
    assertThat(meters.get("cinnabar.records.undecodable").counter().count()).isEqualTo(4);
    for (String id : ids) {
      users.get(id, same -> Optional.of(loaded));
      assertThat(users.get(id)).contains(loaded);
    }
  }

  @OnEveryBackend
  void bulkCallsTakeTwentyThousandIdsOfAnyShape(Store store) {
    Records<User> users = users(store.open());
    List<String> ids = Stream.concat(AWKWARD_IDS.stream(), MANY_IDS.stream()).toList();
    Map<String, User> all =
        ids.stream().collect(toMap(identity(), id -> new User(id, null, id.length())));

    users.putAll(all);
    assertThat(users.removeAll(AWKWARD_IDS)).isEqualTo(AWKWARD_IDS.size());
    assertThat(users.getAll(ids, missing -> all)).isEqualTo(all);
    assertThat(users.getAll(ids)).isEqualTo(all);
    assertThat(users.removeAll(ids)).isEqualTo(ids.size());
    assertThat(store.keys()).isEmpty();
  }
}
