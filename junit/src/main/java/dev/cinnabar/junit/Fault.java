package dev.cinnabar.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.text.Bytes;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * A failure that waits for its command, from any client or recipe. Begin one with {@link
 * TestEngine#next(String)} or {@link TestEngine#every}. Of two that match, the older strikes.
 */
public final class Fault implements AutoCloseable {
  enum Effect {
    ERROR,
    DROP_CONNECTION,
    DROP_REPLY
  }

  /** Which commands a fault will strike. Nothing happens until its effect is chosen. */
  public static final class Plan {
    private final Faults faults;
    private final long times;
    private final Predicate<Call> match;

    Plan(Faults faults, long times, Predicate<Call> match) {
      this.faults = faults;
      this.times = times;
      this.match = match;
    }

    /** Only commands with a key that matches this glob, written as for {@code KEYS}. */
    public Plan withKey(String glob) {
      return new Plan(faults, times, match.and(Matches.key(glob)));
    }

    /**
     * The command does not run, and answers this error. A script ends there and keeps its earlier
     * writes, as with any error.
     *
     * @param error one line that starts with a code, as in {@code "LOADING try later"}
     */
    public Fault fail(String error) {
      if (!error.matches("\\w[^\\r\\n]*")) {
        throw new IllegalArgumentException(
            "error is '" + error + "', but must be one line that starts with a code, such as ERR");
      }
      return begin(Effect.ERROR, Bytes.text(error.getBytes(UTF_8)));
    }

    /**
     * The connection breaks, and the command does not run. But a cut never splits a script or a
     * transaction: one that has already written runs to its end.
     */
    public Fault dropConnection() {
      return begin(Effect.DROP_CONNECTION, "");
    }

    /** The command runs, with all its script or transaction, and then the connection breaks. */
    public Fault dropReply() {
      return begin(Effect.DROP_REPLY, "");
    }

    private Fault begin(Effect effect, String error) {
      Fault fault = new Fault(this, effect, error);
      faults.add(fault);
      return fault;
    }
  }

  final Effect effect;
  final String error;

  private final Plan plan;
  private final AtomicLong hits = new AtomicLong();

  private Fault(Plan plan, Effect effect, String error) {
    this.plan = plan;
    this.effect = effect;
    this.error = error;
  }

  /** Counts the call as a hit, if it is one. */
  boolean strikes(Call call) {
    if (!plan.match.test(call)) {
      return false;
    }
    if (hits.incrementAndGet() == plan.times) {
      close();
    }
    return true;
  }

  /** How many commands it has struck. */
  public long hits() {
    return hits.get();
  }

  /** Ends the fault. */
  @Override
  public void close() {
    plan.faults.remove(this);
  }
}
