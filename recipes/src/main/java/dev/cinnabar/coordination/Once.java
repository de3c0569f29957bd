package dev.cinnabar.coordination;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Reply;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs an action once for each id, such as a request's idempotency key, and gives repeats in any
 * process the stored result.
 *
 * <pre>{@code
 * var orders = Once.of(cinnabar, "orders", Receipt.class, Duration.ofDays(1));
 * Receipt receipt = orders.run(requestId, () -> shop.place(order));
 * }</pre>
 *
 * <p>A running action holds a claim, which is a {@link Lease}: it renews itself, and lapses if the
 * process dies. An action runs again for an id only if:
 *
 * <ul>
 *   <li>it threw, the retention has passed, or the id was {@link #forget forgotten};
 *   <li>its process died, or its Cinnabar closed, before the result was stored;
 *   <li>its process was paused or cut off from the store until the claim lapsed, before the result
 *       was stored;
 *   <li>the store lost the claim or the result. Both wait for a replica, where there is one.
 * </ul>
 *
 * <p>Where even that is too much, also give the id to the system that the action changes.
 */
public final class Once<T> {
  /** Work that returns a result, or null if it has none. */
  @FunctionalInterface
  public interface Action<T, E extends Exception> {
    @Nullable T run() throws E;
  }

  private final Lessor claims;
  private final LeaseTerms terms;
  private final Duration maxWait;
  private final OnceResults<T> results;
  private final Counter runs;
  private final Counter failures;
  private final Counter repeats;

  private Once(Builder<T> builder) {
    Kit kit = builder.kit;
    claims = Lessor.of(kit);
    terms = builder.terms;
    maxWait = builder.maxWait;
    results = new OnceResults<>(kit, kit.format(builder.type), builder.retention);
    runs = kit.meters().counter("runs");
    failures = kit.meters().counter("failures");
    repeats = kit.meters().counter("repeats");
  }

  /**
   * Claims of 30 seconds, for which a repeat waits up to a minute.
   *
   * @param type that of the result, or {@code Void.class} for actions that return null
   * @param retention how long a result is kept after its action has ended
   */
  public static <T> Once<T> of(Cinnabar cinnabar, String name, Class<T> type, Duration retention) {
    return builder(cinnabar, name, type, retention).build();
  }

  public static <T> Builder<T> builder(
      Cinnabar cinnabar, String name, Class<T> type, Duration retention) {
    return builder(cinnabar, name, TypeOf.of(type), retention);
  }

  public static <T> Builder<T> builder(
      Cinnabar cinnabar, String name, TypeOf<T> type, Duration retention) {
    return new Builder<>(cinnabar.kit("once", name), type, retention);
  }

  /**
   * Returns the stored result, or else runs the action on this thread and stores its result. If
   * another caller is running it, this waits for that result, or takes over if that caller fails.
   * Of two runs that overlap, both return the result that was stored first.
   *
   * <p>If the store fails after the action has run, the result is returned, and stored in the
   * background. An interrupt ends a wait as it does for {@link Locks}.
   *
   * @return null only if the action returned null
   * @throws E what the action threw. Nothing is stored, so the next caller runs its action
   * @throws InProgressException if the other caller is still running after the longest wait
   * @throws CinnabarException if the store failed, and so this action did not run
   * @throws CodecException if the result cannot be written or read. The action counts as done
   * @throws IllegalStateException if the store may evict keys
   */
  public <E extends Exception> T run(String id, Action<? extends T, E> action) throws E {
    return runAndKeep(id, action, (stored, claim) -> results.store(id, stored, claim));
  }

  /**
   * Like {@link #run(String, Action)}, for an action whose work a transaction has yet to commit. If
   * the action runs and returns, its result is not stored but given to {@code later}, on this
   * thread, even if it cannot be written. Repeats wait until it has been stored or discarded.
   */
  public <E extends Exception> T run(
      String id, Action<? extends T, E> action, Consumer<PendingResult> later) throws E {
    requireNonNull(later, "later");
    return runAndKeep(
        id,
        action,
        (stored, claim) -> {
          PendingResult pending = new PendingResult(results, id, stored, claim);
          try {
            later.accept(pending);
          } catch (RuntimeException | Error e) {
            pending.discard();
            throw e;
          }
          return Reply.NULL;
        });
  }

  /** Answers a repeat from the transaction that the result waits for, which must not wait too. */
  public @Nullable T repeat(PendingResult pending) {
    return repeat(pending.id, pending.stored);
  }

  /** {@code keep} takes over the claim, and replies as {@link OnceResults#store} does. */
  @SuppressWarnings("NullAway") // Callers whose actions never return null need not check for it.
  private <E extends Exception> T runAndKeep(
      String id, Action<? extends T, E> action, BiFunction<byte[], Lease, Reply> keep) throws E {
    requireNonNull(action, "action");
    Reply found = results.find(id);
    if (found.isNull()) {
      Lease claim = claims.tryAcquire(id, terms, maxWait).orElse(null);
      if (claim != null) {
        return runUnlessDone(id, action, claim, keep);
      }
      // The claim's holder may be only another repeat that is reading the result.
      found = results.find(id).optional().orElseThrow(() -> inProgress(id));
    }
    return repeat(id, found.asBytes());
  }

  /** Drops a stored result, so that the action may run again, and tells whether there was one. */
  public boolean forget(String id) {
    return results.remove(id);
  }

  private <E extends Exception> @Nullable T runUnlessDone(
      String id, Action<? extends T, E> action, Lease claim, BiFunction<byte[], Lease, Reply> keep)
      throws E {
    T result;
    boolean ran = false;
    try {
      Reply found = results.find(id);
      if (!found.isNull()) {
        return repeat(id, found.asBytes());
      }
      result = counted(action);
      ran = true;
    } finally {
      if (!ran) {
        claim.release();
      }
    }
    Reply earlier = results.save(result, stored -> keep.apply(stored, claim));
    return earlier.isNull() ? result : results.decode(id, earlier.asBytes());
  }

  private <E extends Exception> @Nullable T counted(Action<? extends T, E> action) throws E {
    Counter outcome = failures;
    try {
      T result = action.run();
      outcome = runs;
      return result;
    } finally {
      outcome.increment();
    }
  }

  private @Nullable T repeat(String id, byte[] stored) {
    repeats.increment();
    return results.decode(id, stored);
  }

  private InProgressException inProgress(String id) {
    return new InProgressException(
        "The action for '%s' of '%s' is still running after a wait of %s: ask again later"
            .formatted(id, claims.name(), maxWait));
  }

  /** The options of a Once. A bad one is refused at once. */
  public static final class Builder<T> {
    private static final Duration LONGEST_RETENTION = Duration.ofDays(3660);

    private final Kit kit;
    private final TypeOf<T> type;
    private final Duration retention;
    private LeaseTerms terms = LeaseTerms.of(1);
    private Duration maxWait = Duration.ofMinutes(1);

    private Builder(Kit kit, TypeOf<T> type, Duration retention) {
      Require.between("retention", retention, Duration.ofMillis(1), LONGEST_RETENTION);
      this.kit = kit;
      this.type = requireNonNull(type, "type");
      this.retention = retention;
    }

    /**
     * How long a dead process's claim keeps others from running the action, from 100 ms to 1 day.
     * The default is 30 seconds. It sets no limit on how long an action may take.
     */
    public Builder<T> lease(Duration lease) {
      terms = terms.withLease(lease);
      return this;
    }

    /** How long a repeat waits for a running action, a minute by default. Zero tells it at once. */
    public Builder<T> maxWait(Duration maxWait) {
      this.maxWait = Require.notNegative("maxWait", maxWait);
      return this;
    }

    /** Accepts a store that may evict keys, and so let an action run again. */
    public Builder<T> allowEviction() {
      terms = terms.allowingEviction();
      return this;
    }

    public Once<T> build() {
      return new Once<>(this);
    }
  }
}
