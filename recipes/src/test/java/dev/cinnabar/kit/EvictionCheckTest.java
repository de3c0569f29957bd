package dev.cinnabar.kit;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Activity;
import dev.cinnabar.analytics.CheckIns;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.analytics.UniqueCounts;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.commerce.Lottery;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.geo.Places;
import dev.cinnabar.geo.Position;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.social.Feeds;
import dev.cinnabar.social.Follows;
import dev.cinnabar.social.Likes;
import dev.cinnabar.social.Tags;
import dev.cinnabar.time.CalendarPeriod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Which recipes refuse which policies. */
class EvictionCheckTest {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Position HERE = Position.latitude(1).longitude(2);

  /** A write with the builder's defaults, and the same with {@code allowEviction()}. */
  private record Write(String recipe, Runnable byDefault, Runnable allowed) {}

  private final Cinnabar cinnabar = Cinnabar.open("mem:");

  @AfterEach
  void close() {
    cinnabar.close();
  }

  private static <B> Write write(String recipe, B builder, Consumer<B> allow, Consumer<B> write) {
    return new Write(
        recipe, () -> write.accept(builder), () -> allow.andThen(write).accept(builder));
  }

  private List<Write> ofLastingKeys() {
    Follows people = Follows.of(cinnabar, "people");
    return List.of(
        write(
            "board",
            Leaderboard.builder(cinnabar, "all"),
            b -> b.allowEviction(),
            b -> b.build().add("ann", 1)),
        write(
            "lottery",
            Lottery.builder(cinnabar, "a"),
            b -> b.allowEviction(),
            b -> b.build().enter("ann")),
        write(
            "follows",
            Follows.builder(cinnabar, "a"),
            b -> b.allowEviction(),
            b -> b.build().follow("ann", "bob")),
        write(
            "feeds",
            Feeds.builder(cinnabar, "a", people),
            b -> b.allowEviction(),
            b -> b.build().add("ann", "post")),
        write(
            "likes",
            Likes.builder(cinnabar, "a"),
            b -> b.allowEviction(),
            b -> b.build().like("ann", "post")),
        write(
            "tags",
            Tags.builder(cinnabar, "a"),
            b -> b.allowEviction(),
            b -> b.build().add("post", "new")),
        write(
            "places",
            Places.builder(cinnabar, "shops"),
            b -> b.allowEviction(),
            b -> b.build().put("shop", HERE)));
  }

  private List<Write> ofExpiringKeys() {
    return List.of(
        write(
            "rolling board",
            Leaderboard.builder(cinnabar, "recent"),
            b -> b.allowEviction(),
            b -> b.buildRolling(2, UTC).add("ann", 1)),
        write(
            "daily board",
            Leaderboard.builder(cinnabar, "daily"),
            b -> b.allowEviction(),
            b -> b.buildPeriodic(CalendarPeriod.DAY, UTC, HOUR).current().add("ann", 1)),
        write(
            "stock",
            Stock.builder(cinnabar, "a", HOUR),
            b -> b.allowEviction(),
            b -> b.build().reserve("order", "ann", Map.of("tea", 1))),
        write(
            "carts",
            Carts.builder(cinnabar, "a"),
            b -> b.allowEviction(),
            b -> b.build().add("ann", "tea", 1)),
        write(
            "activity",
            Activity.builder(cinnabar, "a", UTC),
            b -> b.allowEviction(),
            b -> b.build().mark("ann")),
        write(
            "check-ins",
            CheckIns.builder(cinnabar, "a", UTC),
            b -> b.allowEviction(),
            b -> b.build().checkIn("ann")),
        write(
            "unique counts",
            UniqueCounts.builder(cinnabar, "a", UTC),
            b -> b.allowEviction(),
            b -> b.build().add("page", "ann")),
        write(
            "tracked counters",
            Counters.builder(cinnabar, "tracked").trackChanges(),
            b -> b.allowEviction(),
            b -> b.build().add("post", 1)),
        write(
            "stale places",
            Places.builder(cinnabar, "riders").expireAfterWrite(HOUR),
            b -> b.allowEviction(),
            b -> b.build().put("rider", HERE)));
  }

  private static void assertRefusedUnlessAllowed(List<Write> writes, String policy) {
    for (Write write : writes) {
      assertThatIllegalStateException()
          .as(write.recipe)
          .isThrownBy(write.byDefault::run)
          .withMessageContainingAll(policy, "allowEviction()");
      assertThatCode(write.allowed::run).as(write.recipe).doesNotThrowAnyException();
    }
  }

  @Test
  void policyThatSparesNoKeyIsRefused() {
    cinnabar.call("CONFIG", "SET", "maxmemory", "64mb", "maxmemory-policy", "allkeys-lru");

    assertRefusedUnlessAllowed(ofLastingKeys(), "allkeys-lru");
    assertRefusedUnlessAllowed(ofExpiringKeys(), "allkeys-lru");
    assertThat(Counters.of(cinnabar, "plain").add("post", 1)).isOne();
  }

  @Test
  void volatilePolicyIsRefusedOnlyWhereKeysExpire() {
    cinnabar.call("CONFIG", "SET", "maxmemory", "64mb", "maxmemory-policy", "volatile-lru");

    assertRefusedUnlessAllowed(ofExpiringKeys(), "volatile-lru");
    for (Write write : ofLastingKeys()) {
      assertThatCode(write.byDefault::run).as(write.recipe).doesNotThrowAnyException();
    }
  }

  @Test
  void reservationCanStillEndOnAStoreThatIsRefused() {
    cinnabar.call("CONFIG", "SET", "maxmemory", "64mb", "maxmemory-policy", "allkeys-lru");
    Stock allowed = Stock.builder(cinnabar, "a", HOUR).allowEviction().build();
    allowed.add("tea", 1);
    allowed.reserve("order", "ann", Map.of("tea", 1));

    assertThat(Stock.of(cinnabar, "a", HOUR).confirm("order")).isTrue();
  }
}
