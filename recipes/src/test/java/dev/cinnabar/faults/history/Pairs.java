package dev.cinnabar.faults.history;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.Follows;
import dev.cinnabar.support.Crowd;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Follows and unfollows, a few of which race for each pair. */
final class Pairs implements Workload {
  private record Pair(String user, String other) {
    static Pair of(long number) {
      long pair = number / OPS_PER_PAIR;
      return new Pair("fan-" + pair / 3, "star-" + pair % 31);
    }
  }

  private static final int OPS_PER_PAIR = 5;
  private static final String POSTPONED = "postponed";

  private final Follows follows;
  private final MeterRegistry meters;

  Pairs(Cinnabar cinnabar, MeterRegistry meters) {
    follows = Follows.of(cinnabar, "history");
    this.meters = meters;
  }

  @Override
  public String run(long number) {
    double before = postponed();
    write(Pair.of(number), number % 2 == 0);
    return postponed() > before ? POSTPONED : "";
  }

  private boolean write(Pair pair, boolean follow) {
    return follow
        ? follows.follow(pair.user(), pair.other())
        : follows.unfollow(pair.user(), pair.other());
  }

  private double postponed() {
    return meters.get("cinnabar.follows.postponed").counter().count();
  }

  @Override
  public String check(List<Op> history, Losses losses) {
    Map<Pair, List<Op>> byPair = history.stream().collect(groupingBy(op -> Pair.of(op.number())));
    int repeated = 0;
    for (Map.Entry<Pair, List<Op>> ops : byPair.entrySet()) {
      Pair pair = ops.getKey();
      boolean following = follows.isFollowing(pair.user(), pair.other());
      if (isFollower(pair) != following
          && ops.getValue().stream().anyMatch(op -> mayHaveLostAHalf(op, losses))) {
        write(pair, following);
        repeated++;
      }
      await()
          .pollInSameThread()
          .pollDelay(Duration.ZERO)
          .atMost(Crowd.PATIENCE)
          .untilAsserted(() -> assertThat(isFollower(pair)).as("%s", ops).isEqualTo(following));
    }
    return "%d pairs, %d put right by repeating".formatted(byPair.size(), repeated);
  }

  /** A second half that was left to the repairs may have run just before any later failover. */
  private static boolean mayHaveLostAHalf(Op op, Losses losses) {
    boolean leftOver = op.outcome() == Op.Outcome.UNKNOWN || op.result().equals(POSTPONED);
    return losses.touch(op.start(), leftOver ? Long.MAX_VALUE : op.end());
  }

  private boolean isFollower(Pair pair) {
    return Page.stream(cursor -> follows.followers(pair.other(), cursor))
        .anyMatch(pair.user()::equals);
  }
}
