package dev.cinnabar.engine.command.string;

import static dev.cinnabar.engine.keyspace.Database.KEEP_DEADLINE;
import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.command.Expiry.Unit;
import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** The options of {@code SET} and {@code GETEX}. One may be repeated, but not contradicted. */
final class SetOptions {
  private static final SetOptions PLAIN_SET = new SetOptions(NO_DEADLINE);

  /** Null while no time is given. */
  private @Nullable Unit unit;

  private byte[] amount = Bytes.EMPTY;
  private long deadlineWithoutTime;
  private boolean ifAbsent;
  private boolean ifPresent;
  private boolean returnsOld;

  private SetOptions(long deadlineWithoutTime) {
    this.deadlineWithoutTime = deadlineWithoutTime;
  }

  static SetOptions ofSet(Call call) {
    return call.hasNext() ? readSet(call) : PLAIN_SET;
  }

  private static SetOptions readSet(Call call) {
    SetOptions options = new SetOptions(NO_DEADLINE);
    while (call.hasNext()) {
      if (!options.ifPresent && call.take("NX")) {
        options.ifAbsent = true;
      } else if (!options.ifAbsent && call.take("XX")) {
        options.ifPresent = true;
      } else if (call.take("GET")) {
        options.returnsOld = true;
      } else {
        options.readLifetime(call, "KEEPTTL", KEEP_DEADLINE);
      }
    }
    return options;
  }

  static SetOptions ofGetEx(Call call) {
    SetOptions options = new SetOptions(KEEP_DEADLINE);
    while (call.hasNext()) {
      options.readLifetime(call, "PERSIST", NO_DEADLINE);
    }
    return options;
  }

  /** Reads a time, or else the one word that the command takes instead of a time. */
  private void readLifetime(Call call, String word, long meaning) {
    if (unit == null && call.take(word)) {
      deadlineWithoutTime = meaning;
      return;
    }
    Unit given = readUnit(call);
    if (deadlineWithoutTime == meaning || (unit != null && unit != given)) {
      throw Errors.syntax();
    }
    unit = given;
    amount = call.next();
  }

  private static Unit readUnit(Call call) {
    if (call.take("EX")) {
      return Unit.SECONDS;
    } else if (call.take("PX")) {
      return Unit.MILLISECONDS;
    } else if (call.take("EXAT")) {
      return Unit.UNIX_SECONDS;
    } else if (call.take("PXAT")) {
      return Unit.UNIX_MILLISECONDS;
    }
    throw Errors.syntax();
  }

  /** Unix milliseconds, {@code NO_DEADLINE} or {@code KEEP_DEADLINE}. */
  long deadline(Call call) {
    return unit == null ? deadlineWithoutTime : deadline(call, unit, amount);
  }

  static long deadline(Call call, Unit unit, byte[] text) {
    long amount = Arguments.toLong(text);
    if (amount <= 0) {
      throw Errors.invalidExpireTime(call.command().name());
    }
    return unit.toDeadline(call, amount);
  }

  boolean allows(Database db, byte[] key) {
    return !(ifAbsent || ifPresent) || db.contains(key) == ifPresent;
  }

  boolean returnsOld() {
    return returnsOld;
  }
}
