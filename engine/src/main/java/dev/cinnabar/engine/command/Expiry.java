package dev.cinnabar.engine.command;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How commands give deadlines to keys and to the fields of hashes. */
public final class Expiry {
  private Expiry() {}

  /** The four ways to state a deadline. */
  public enum Unit {
    SECONDS(1000, true),
    MILLISECONDS(1, true),
    UNIX_SECONDS(1000, false),
    UNIX_MILLISECONDS(1, false);

    private final long millis;
    private final boolean relative;

    Unit(long millis, boolean relative) {
      this.millis = millis;
      this.relative = relative;
    }

    /** In Unix milliseconds. An "invalid expire time" error if no long holds that. */
    public long toDeadline(Call call, long amount) {
      try {
        return Math.addExact(Math.multiplyExact(amount, millis), relative ? call.now() : 0);
      } catch (ArithmeticException e) {
        throw Errors.invalidExpireTime(call.command().name());
      }
    }

    /** A deadline in this unit, to the nearest, as {@code TTL} gives it. */
    public long rounded(long deadline, long now) {
      return express(deadline, now, millis / 2);
    }

    /** A deadline in this unit, rounded up, as {@code HTTL} gives it. */
    public long roundedUp(long deadline, long now) {
      return express(deadline, now, millis - 1);
    }

    private long express(long deadline, long now, long bias) {
      long span = relative ? Math.max(0, deadline - now) : deadline;
      return Long.divideUnsigned(span + bias, millis);
    }
  }

  /** When a new deadline may replace the present one. */
  public enum Condition {
    NX,
    XX,
    GT,
    LT;

    private static final List<Condition> ALL = List.of(values());

    /** Moves past the next argument if it names a condition. */
    public static @Nullable Condition take(Arguments arguments) {
      for (Condition condition : ALL) {
        if (arguments.take(condition.name())) {
          return condition;
        }
      }
      return null;
    }

    /** Having {@code NO_DEADLINE} at present counts as having the latest. */
    public boolean allows(long present, long wanted) {
      return switch (this) {
        case NX -> present == NO_DEADLINE;
        case XX -> present != NO_DEADLINE;
        case GT -> present != NO_DEADLINE && wanted > present;
        case LT -> present == NO_DEADLINE || wanted < present;
      };
    }
  }

  /** Gives a key that exists a deadline, or deletes it if that has passed, and journals which. */
  public static void expireAt(Call call, byte[] key, long deadline) {
    // Times up to zero have passed even during a replay, and the keyspace gives them other
    // meanings.
    if (deadline <= 0 || call.keyspace().hasPassed(deadline)) {
      call.db().delete(key, Event.DEL);
      call.logAs("DEL", key);
    } else {
      call.db().setDeadline(key, deadline, Event.EXPIRE);
      call.logAs("PEXPIREAT", key, deadline);
    }
  }

  /** Clears a key's deadline, and says whether it had one. */
  public static boolean persist(Database db, byte[] key) {
    boolean expiring = db.deadline(key) != NO_DEADLINE;
    if (expiring) {
      db.setDeadline(key, NO_DEADLINE, Event.PERSIST);
    }
    return expiring;
  }
}
