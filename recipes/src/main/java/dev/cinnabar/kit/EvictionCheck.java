package dev.cinnabar.kit;

import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.RefusedException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refuses a store that may evict a recipe's keys, where that would break a promise. Once the store
 * has passed, it is asked again in the background, at most once a minute.
 */
public final class EvictionCheck {
  private static final Logger LOG = LoggerFactory.getLogger(EvictionCheck.class);
  private static final Duration INTERVAL = Duration.ofMinutes(1);

  /** The policy by which the store evicts, if it does, or its refusal to tell. */
  private record Answer(Optional<String> policy, Optional<String> denial) {}

  /** What the checks of one name have last heard. */
  private static final class Heard {
    final AtomicLong askAgainAt = new AtomicLong();
    volatile @Nullable Answer answer;
  }

  private final Kit kit;
  private final boolean keysExpire;
  private final boolean allowed;
  private final Heard heard;

  private EvictionCheck(Kit kit, boolean keysExpire, boolean allowed) {
    this.kit = kit;
    this.keysExpire = keysExpire;
    this.allowed = allowed;
    heard = kit.shared(Heard.class, Heard::new);
  }

  /** For keys without a time to live, which only an {@code allkeys-*} policy evicts. */
  public static EvictionCheck ofLastingKeys(Kit kit, boolean allowEviction) {
    return new EvictionCheck(kit, false, allowEviction);
  }

  /**
   * For keys with a time to live, which every policy evicts. Hosted servers often do so by default,
   * so one that hides its policy is refused too.
   */
  public static EvictionCheck ofExpiringKeys(Kit kit, boolean allowEviction) {
    return new EvictionCheck(kit, true, allowEviction);
  }

  /**
   * Comes before a write that adds data.
   *
   * @throws IllegalStateException if the store may evict the keys
   */
  public void require() {
    if (allowed) {
      return;
    }
    Answer last = heard.answer;
    if (last != null && objectionTo(last).isEmpty()) {
      long due = heard.askAgainAt.get();
      if (kit.time().nanos() >= due
          && heard.askAgainAt.compareAndSet(due, kit.time().nanosAfter(INTERVAL))) {
        kit.time().execute(this::askAgain);
      }
      return;
    }
    Optional<String> objection = objectionTo(ask());
    if (objection.isPresent()) {
      throw new IllegalStateException(
          "The store may evict the keys of '%s'. %s, or accept the risk with the builder's allowEviction()"
              .formatted(kit.name(), objection.get()));
    }
  }

  private Optional<String> objectionTo(Answer answer) {
    if (keysExpire && answer.denial.isPresent()) {
      return Optional.of("It hides its maxmemory-policy (" + answer.denial.get() + "): allow INFO");
    }
    return answer
        .policy
        .filter(policy -> keysExpire || policy.startsWith("allkeys"))
        .map(policy -> "Its maxmemory-policy is " + policy + ": set it to noeviction");
  }

  private void askAgain() {
    try {
      ask();
    } catch (CinnabarException e) {
      LOG.debug("Cannot read the eviction policy now", e);
    }
  }

  private Answer ask() {
    Answer answer;
    try {
      answer = new Answer(kit.evictionPolicy(), Optional.empty());
    } catch (RefusedException e) {
      if (!e.code().equals("NOPERM") && !e.code().equals("ERR")) {
        throw e;
      }
      answer = new Answer(Optional.empty(), Optional.of(String.valueOf(e.getMessage())));
    }
    heard.askAgainAt.set(kit.time().nanosAfter(INTERVAL));
    heard.answer = answer;
    return answer;
  }
}
