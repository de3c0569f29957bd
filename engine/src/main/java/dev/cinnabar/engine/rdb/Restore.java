package dev.cinnabar.engine.rdb;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.Value;
import java.io.IOException;
import java.util.Arrays;

/** One run of {@code RESTORE}. */
final class Restore {
  private static final Event RESTORED = Event.Group.GENERIC.event("restore");
  private static final int TTL_AT = 2;

  private final Call call;
  private final byte[] key;
  private final byte[] ttl;
  private final byte[] payload;
  private boolean replace;
  private boolean absolute;
  private Usage usage = Usage.UNKNOWN;

  private Restore(Call call) {
    this.call = call;
    key = call.next();
    ttl = call.next();
    payload = call.next();
  }

  static void run(Call call) {
    Restore restore = new Restore(call);
    while (call.hasNext()) {
      restore.readOption();
    }
    restore.apply();
    call.reply().ok();
  }

  private void readOption() {
    if (call.take("REPLACE")) {
      replace = true;
    } else if (call.take("ABSTTL")) {
      absolute = true;
    } else if (usage.frequency() < 0 && call.take("IDLETIME", 1)) {
      usage = new Usage(within(call.next(), Long.MAX_VALUE, "IDLETIME value, must be >= 0"), -1);
    } else if (usage.idleSeconds() < 0 && call.take("FREQ", 1)) {
      String rule = "FREQ value, must be >= 0 and <= 255";
      usage = new Usage(-1, (int) within(call.next(), Usage.MAX_FREQUENCY, rule));
    } else {
      throw Errors.syntax();
    }
  }

  private static long within(byte[] text, long max, String rule) {
    long number = Arguments.toLong(text);
    if (number < 0 || number > max) {
      throw Errors.error("Invalid " + rule);
    }
    return number;
  }

  private void apply() {
    Database db = call.db();
    if (!replace && db.contains(key)) {
      throw new CommandException("BUSYKEY Target key name already exists.");
    }
    long deadline = deadline();
    Value value = readValue();
    if (call.keyspace().isDue(deadline)) {
      if (db.delete(key, Event.DEL)) {
        call.logAs("DEL", key);
      }
      return;
    }
    db.delete(key, null);
    db.store(key, value, deadline, RESTORED);
    if (deadline != NO_DEADLINE && !absolute) {
      logWithDeadline(deadline);
    }
    db.setStamp(key, usage.stamp(call.keyspace()));
  }

  private long deadline() {
    long time = within(ttl, Long.MAX_VALUE, "TTL value, must be >= 0");
    if (time == 0 || absolute) {
      return time;
    }
    return call.now() + Math.min(time, Long.MAX_VALUE - call.now());
  }

  private Value readValue() {
    RdbInput in = Payload.open(call, payload);
    try {
      return ValueReader.readAlone(in, call.layout());
    } catch (IOException damaged) {
      throw Errors.error("Bad data format");
    }
  }

  private void logWithDeadline(long deadline) {
    Object[] parts = Arrays.copyOf(call.args(), call.count() + 1, Object[].class);
    parts[TTL_AT] = deadline;
    parts[call.count()] = "ABSTTL";
    call.logAs(parts);
  }
}
