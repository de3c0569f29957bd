package dev.cinnabar.writebehind;

import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Whether a recipe's writes leave marks. That belongs to the name and not to one client, or the
 * database would miss what the others write. So a client that was told to track says so in the
 * store, and one that was not asks there. Each does that before a write, at most once a minute.
 */
public final class Tracking {
  private static final Step GET = Step.readCommand("GET");
  private static final Step SET = Step.writeCommand("SET");
  private static final Duration INTERVAL = Duration.ofMinutes(1);

  /** If nobody tracks or flushes a name for so long, the other clients stop piling up marks. */
  private static final Duration NOTICE_LIFE = Duration.ofDays(30);

  private record Answer(boolean tracked, long untilNanos) {}

  /** What the clients of one name in a Cinnabar have last said and heard. */
  private static final class Notice {
    volatile Answer heard = new Answer(false, Long.MIN_VALUE);
    volatile long renewAt = Long.MIN_VALUE;
  }

  private final Kit kit;
  private final boolean chosen;
  private final EvictionCheck eviction;
  private final Notice notice;

  /**
   * Takes the builder's choices.
   *
   * @param chosen whether {@code trackChanges()} was among them
   */
  public Tracking(Kit kit, boolean chosen, boolean allowEviction) {
    this.kit = kit;
    this.chosen = chosen;
    eviction = EvictionCheck.ofExpiringKeys(kit, allowEviction);
    notice = kit.shared(Notice.class, Notice::new);
  }

  /**
   * Comes before a write, and gives the keys that {@code mark} in {@code mark.lua} takes as {@code
   * line} and {@code states}, or none if the name is not tracked.
   */
  public List<Key> keysFor(Shard shard) {
    if (chosen) {
      eviction.require();
      announce();
    } else if (!isAnnounced()) {
      return List.of();
    }
    return List.of(Marks.line(shard), Marks.states(shard));
  }

  /**
   * What a recipe gives its user.
   *
   * @param reader reads the list that was given to {@code mark}. If the marked key was a {@link
   *     Key#child child} of the subject's, it also gets that child's name
   * @throws IllegalStateException if this client did not choose to track
   */
  public <T> WriteBehind<T> writeBehind(BiFunction<Reply, Optional<String>, T> reader) {
    if (!chosen) {
      throw new IllegalStateException(
          "'%s' does not track its changes: build it with trackChanges()".formatted(kit.name()));
    }
    return new WriteBehind<>(this, reader, Pace.DEFAULT);
  }

  Kit kit() {
    return kit;
  }

  void announce() {
    if (kit.time().nanos() >= notice.renewAt) {
      long next = kit.time().nanosAfter(INTERVAL);
      kit.runFirst(SET.on(noticeKey()).with(1, "PX", NOTICE_LIFE.toMillis()));
      notice.renewAt = next;
    }
  }

  private boolean isAnnounced() {
    long now = kit.time().nanos();
    if (now < notice.renewAt) {
      return true;
    }
    Answer answer = notice.heard;
    if (now >= answer.untilNanos) {
      answer = new Answer(!kit.run(GET.on(noticeKey())).isNull(), now + INTERVAL.toNanos());
      notice.heard = answer;
    }
    return answer.tracked;
  }

  private Key noticeKey() {
    return kit.home().common("tracked");
  }
}
