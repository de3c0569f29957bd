package dev.cinnabar.analytics;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.math.BigInteger;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CountersTest {
  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    var views = Counters.of(cinnabar, "views");
    long now = views.add("post-1", 1);
    Map<String, Long> page = views.getAll(List.of("post-1", "post-2"));

    var posts = Counters.builder(cinnabar, "posts").floor(0).build();
    posts.field("likes").add("post-1", -1); // stops at 0
    posts.field("shares").add("post-1", 2);
    Map<String, Long> all = posts.fields("post-1"); // {shares=2}

    var seats = Counters.builder(cinnabar, "seats").ceiling(40).build();
    boolean booked = seats.tryAdd("bus-7", 3).isPresent(); // all three or none

    assertThat(now).isOne();
    assertThat(page).containsExactly(entry("post-1", 1L), entry("post-2", 0L));
    assertThat(all).containsExactly(entry("shares", 2L));
    assertThat(booked).isTrue();
  }

  @OnEveryBackend
  void fieldsCountApartAndGoTogether(Store store) {
    Counters posts = Counters.of(store.open(), "posts");
    posts.field("likes").set("a", 5);
    posts.field("likes").add("a", -7);
    posts.add("a", 3);

    assertThat(posts.fieldsOfAll(List.of("b", "a")))
        .containsExactly(entry("b", Map.of()), entry("a", Map.of("count", 3L, "likes", -2L)));
    assertThat(posts.remove("a")).isTrue();
    assertThat(posts.remove("a")).isFalse();
    assertThat(posts.field("likes").get("a")).isZero();
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void countsAreExactOverAll64BitsAndNeverWrap(Store store) {
    Cinnabar cinnabar = store.open();
    for (Counters counters :
        List.of(
            Counters.of(cinnabar, "plain"),
            Counters.builder(cinnabar, "expiring").expireAfterWrite(ofDays(1)).build())) {
      assertThat(counters.add("a", (1L << 53) + 1)).isEqualTo((1L << 53) + 1);
      assertThat(counters.add("up", Long.MAX_VALUE - 1)).isEqualTo(Long.MAX_VALUE - 1);
      assertThat(counters.add("up", 1)).isEqualTo(Long.MAX_VALUE);
      assertThat(counters.add("down", Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);

      assertThatThrownBy(() -> counters.add("up", 1))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("overflow");
      assertThatThrownBy(() -> counters.add("down", -1)).isInstanceOf(RefusedException.class);
      assertThat(counters.getAll(List.of("up", "down")).values())
          .containsExactly(Long.MAX_VALUE, Long.MIN_VALUE);
    }
  }

  @OnEveryBackend
  void boundsAgreeWithExactArithmeticAtEveryMagnitude(Store store) {
    Cinnabar cinnabar = store.open();
    Random random = new Random(5);
    long[] ceilings = {0, 10, (1L << 53) + 1, 1_000_000_000_000_000_001L, Long.MAX_VALUE};
    for (long ceiling : ceilings) {
      long floor = ceiling == 0 ? 0 : -ceiling - 1;
      Counters counters =
          Counters.builder(cinnabar, "to " + ceiling).floor(floor).ceiling(ceiling).build();
      long[] leaps = {floor, ceiling, Long.MIN_VALUE, Long.MAX_VALUE};
      long count = 0;
      for (int i = 0; i < 200; i++) {
        long amount = random.nextInt(8) == 0 ? leaps[random.nextInt(4)] : random.nextInt(9) - 4;
        BigInteger sum = BigInteger.valueOf(count).add(BigInteger.valueOf(amount));
        BigInteger bounded = sum.max(BigInteger.valueOf(floor)).min(BigInteger.valueOf(ceiling));
        if (random.nextBoolean()) {
          count = bounded.longValueExact();
          assertThat(counters.add("a", amount)).isEqualTo(count);
        } else if (sum.equals(bounded)) {
          count = sum.longValueExact();
          assertThat(counters.tryAdd("a", amount)).hasValue(count);
        } else {
          assertThat(counters.tryAdd("a", amount)).isEmpty();
        }
      }
    }
  }

  @OnEveryBackend
  void countBeyondANewBoundMovesOnlyTowardsIt(Store store) {
    Cinnabar cinnabar = store.open();
    Counters.of(cinnabar, "seats").set("bus", 50);
    Counters seats = Counters.builder(cinnabar, "seats").floor(0).ceiling(40).build();

    assertThat(seats.add("bus", 1)).isEqualTo(50);
    assertThat(seats.tryAdd("bus", 1)).isEmpty();
    assertThat(seats.add("bus", -1)).isEqualTo(49);
  }

  @OnEveryBackend
  void racingClientsStopExactlyAtTheCeiling(Store store) {
    MeterRegistry meters = new SimpleMeterRegistry();
    List<Counters> clients =
        IntStream.range(0, 2)
            .mapToObj(i -> store.open(builder -> builder.meters(meters)))
            .map(cinnabar -> Counters.builder(cinnabar, "seats").ceiling(100).build())
            .toList();
    List<OptionalLong> seats = Crowd.run(128, i -> clients.get(i % 2).tryAdd("bus", 1));

    assertThat(seats).filteredOn(OptionalLong::isPresent).hasSize(100).doesNotHaveDuplicates();
    assertThat(meters.get("cinnabar.counters.adds").counter().count()).isEqualTo(100);
    assertThat(meters.get("cinnabar.counters.refusals").counter().count()).isEqualTo(28);
  }

  @OnEveryBackend
  void everyKindOfWriteSetsTheTimeToLive(Store store) {
    Counters counters =
        Counters.builder(store.open(), "c").ceiling(5).expireAfterCreate(ofDays(1)).build();
    counters.add("added", -1);
    counters.add("stopped", 9);
    counters.tryAdd("tried", 1);
    counters.tryAdd("refused", 9);
    counters.set("set", 1);
    counters.addAll(Map.of("bulk", 1L));

    assertThat(store.keys()).hasSize(5);
    assertThat(store.keysWithoutTtl()).isEmpty();
  }

  @OnEveryBackend
  void onlyExpiryAfterWriteIsRenewed(Store store) {
    Cinnabar cinnabar = store.open();
    Counters.builder(cinnabar, "c").expireAfterCreate(ofHours(1)).build().add("a", 1);

    Counters.builder(cinnabar, "c").expireAfterCreate(ofDays(2)).build().add("a", 1);
    assertThat(onlyTimeToLive(store)).isLessThanOrEqualTo(ofHours(1));
    Counters.builder(cinnabar, "c").expireAfterWrite(ofDays(2)).build().add("a", 1);
    assertThat(onlyTimeToLive(store)).isGreaterThan(ofDays(1));
  }

  private static Duration onlyTimeToLive(Store store) {
    return store.keys().get(store.keys().firstKey()).orElseThrow();
  }

  @OnEveryBackend
  void expiredCounterStartsFromZero(Store store) {
    Counters brief = Counters.builder(store.open(), "c").expireAfterWrite(ofMillis(20)).build();
    brief.add("a", 5);
    store.pass(ofMillis(22));
    assertThat(brief.add("a", 1)).isOne();
  }

  @OnEveryBackend
  void bulkCallsTakeTwentyThousandSubjects(Store store) {
    Counters views = Counters.of(store.open(), "views");
    Map<String, Long> amounts = new LinkedHashMap<>();
    IntStream.range(0, 20_000).forEach(i -> amounts.put("post-" + i, (long) i));

    assertThat(views.addAll(amounts)).isEqualTo(amounts);
    assertThat(List.copyOf(views.getAll(amounts.keySet()).entrySet()))
        .isEqualTo(List.copyOf(amounts.entrySet()));
    assertThat(views.fieldsOfAll(amounts.keySet()))
        .hasSize(20_000)
        .containsEntry("post-19999", Map.of("count", 19_999L));
    assertThat(views.getAll(List.of())).isEmpty();
  }

  @OnEveryBackend
  void awkwardNamesIdsAndFieldsDoNotCollide(Store store) {
    Cinnabar cinnabar = store.open();
    for (String name : AwkwardIds.ALL) {
      Counters counters = Counters.of(cinnabar, name);
      for (String other : AwkwardIds.ALL) {
        assertThat(counters.add(other, 1)).isOne();
        assertThat(counters.field(other).add("", 1)).isOne();
      }
      assertThat(counters.fields("")).containsOnlyKeys(AwkwardIds.ALL);
    }
  }

  @Test
  void additionsWhoseRepliesAreLostCountOnce() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      Counters views = Counters.of(redis.open(), "views");
      Counters seats = Counters.builder(redis.open(), "seats").ceiling(100).build();
      for (int i = 1; i <= 5; i++) {
        redis.proxy().dropNextReplyTo("post-1");
        assertThat(views.add("post-1", 1)).isEqualTo(i);
        redis.proxy().dropNextReplyTo("bus-7");
        assertThat(seats.tryAdd("bus-7", 1)).hasValue(i);
      }
      assertThat(redis.proxy().droppedReplies()).isEqualTo(10);
    }
  }

  @Test
  void badOptionsAreRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Counters.Builder builder = Counters.builder(cinnabar, "c");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.floor(1))
          .withMessageStartingWith("floor is 1");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.ceiling(-1))
          .withMessageStartingWith("ceiling is -1");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.expireAfterWrite(Duration.ZERO))
          .withMessageStartingWith("expireAfterWrite is PT0S");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.ceiling(3).build().set("a", 4))
          .withMessageStartingWith("count is 4");
    }
  }
}
