package dev.cinnabar.engine.command.hash;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;
import static dev.cinnabar.engine.structure.hash.HashValue.TYPE;

import dev.cinnabar.engine.command.Expiry.Condition;
import dev.cinnabar.engine.command.Expiry.Unit;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.hash.Field;
import dev.cinnabar.engine.structure.hash.HashValue;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code HEXPIRE}, {@code HTTL}, {@code HPERSIST} and their relatives. Each answers with a number
 * for every field that it names. The keyspace removes the fields when they are due.
 */
final class FieldDeadlines {
  private static final Event HEXPIRE = Event.Group.HASH.event("hexpire");
  private static final Event HPERSIST = Event.Group.HASH.event("hpersist");

  /** The latest that Redis takes, in the year 4199. */
  private static final long MAX_DEADLINE = (1L << 46) - 1;

  private static final int NO_SUCH_FIELD = -2;
  private static final int HAS_NO_DEADLINE = -1;
  private static final int CONDITION_NOT_MET = 0;
  private static final int DONE = 1;
  private static final int DELETED = 2;

  private FieldDeadlines() {}

  static void declare(CommandTable.Family family) {
    declarePair(family, "hexpire", "httl", Unit.SECONDS);
    declarePair(family, "hpexpire", "hpttl", Unit.MILLISECONDS);
    declarePair(family, "hexpireat", "hexpiretime", Unit.UNIX_SECONDS);
    declarePair(family, "hpexpireat", "hpexpiretime", Unit.UNIX_MILLISECONDS);
    family.add("hpersist", -5, "write fast", FieldDeadlines::hpersist, key(1, "RW update"));
  }

  private static void declarePair(CommandTable.Family family, String set, String get, Unit unit) {
    family.add(set, -6, "write denyoom fast", call -> expire(call, unit), key(1, "RW update"));
    family.add(get, -5, "readonly fast", call -> report(call, unit), key(1, "RO access"));
  }

  private static void expire(Call call, Unit unit) {
    byte[] key = call.next();
    HashValue hash = call.db().editOrCreate(key, TYPE);
    long deadline = nextDeadline(call, unit);
    Condition condition = Condition.take(call);
    beginFields(call, HashErrors.BAD_COUNT_TO_EXPIRE);
    // Zero has passed even during a replay, and to a hash it would mean no deadline.
    boolean passed = deadline == NO_DEADLINE || call.keyspace().hasPassed(deadline);
    List<byte[]> changed = new ArrayList<>();
    for (byte[] name : call.rest()) {
      Field field = hash.get(name);
      if (field == null) {
        call.reply().integer(NO_SUCH_FIELD);
      } else if (condition != null && !condition.allows(field.deadline(), deadline)) {
        call.reply().integer(CONDITION_NOT_MET);
      } else if (passed) {
        hash.remove(name);
        changed.add(name);
        call.reply().integer(DELETED);
      } else {
        hash.setDeadline(name, deadline, call.layout());
        changed.add(name);
        call.reply().integer(DONE);
      }
    }
    if (changed.isEmpty()) {
      return;
    }
    call.db().changed(key, passed ? HashWrites.HDEL : HEXPIRE);
    if (passed) {
      logWithNames(call, changed, "HDEL", key);
    } else {
      logDeadline(call, key, deadline, changed);
    }
  }

  private static long nextDeadline(Call call, Unit unit) {
    long amount = call.nextLong();
    if (amount < 0) {
      throw HashErrors.negativeTime();
    }
    long deadline = unit.toDeadline(call, amount);
    if (deadline > MAX_DEADLINE) {
      throw Errors.invalidExpireTime(call.command().name());
    }
    return deadline;
  }

  static void logDeadline(Call call, byte[] key, long deadline, List<byte[]> names) {
    logWithNames(call, names, "HPEXPIREAT", key, deadline, "FIELDS", (long) names.size());
  }

  private static void logWithNames(Call call, List<byte[]> names, Object... start) {
    List<Object> command = new ArrayList<>(List.of(start));
    command.addAll(names);
    call.logAs(command.toArray());
  }

  private static void report(Call call, Unit unit) {
    HashValue hash = HashReads.nextHash(call);
    beginFields(call, HashErrors.BAD_COUNT);
    while (call.hasNext()) {
      Field field = HashReads.nextField(call, hash);
      if (field == null) {
        call.reply().integer(NO_SUCH_FIELD);
      } else if (field.deadline() == NO_DEADLINE) {
        call.reply().integer(HAS_NO_DEADLINE);
      } else {
        call.reply().integer(unit.roundedUp(field.deadline(), call.now()));
      }
    }
  }

  private static void hpersist(Call call) {
    byte[] key = call.next();
    HashValue hash = call.db().editOrCreate(key, TYPE);
    beginFields(call, HashErrors.BAD_COUNT);
    boolean changed = false;
    for (byte[] name : call.rest()) {
      Field field = hash.get(name);
      if (field == null) {
        call.reply().integer(NO_SUCH_FIELD);
      } else if (field.deadline() == NO_DEADLINE) {
        call.reply().integer(HAS_NO_DEADLINE);
      } else {
        hash.setDeadline(name, NO_DEADLINE, call.layout());
        changed = true;
        call.reply().integer(DONE);
      }
    }
    if (changed) {
      call.db().changed(key, HPERSIST);
    }
  }

  /** Reads {@code FIELDS count}, and starts a reply of that many numbers. */
  private static void beginFields(Call call, String badCount) {
    if (!call.take("FIELDS")) {
      throw HashErrors.fieldsMissing();
    }
    if (call.nextLong(1, Long.MAX_VALUE, badCount) != call.remaining()) {
      throw HashErrors.countMismatch();
    }
    call.reply().array(call.remaining());
  }
}
