package dev.cinnabar.engine.command.hash;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;
import static dev.cinnabar.engine.structure.hash.HashValue.TYPE;

import dev.cinnabar.engine.command.Counters;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.hash.Field;
import dev.cinnabar.engine.structure.hash.HashValue;
import dev.cinnabar.engine.text.LongDoubles;
import dev.cinnabar.engine.text.Longs;
import java.math.BigDecimal;
import java.util.List;

/** The commands that set, count in and delete a hash's fields. */
final class HashWrites {
  static final Event HDEL = Event.Group.HASH.event("hdel");

  private static final Event HSET = Event.Group.HASH.event("hset");
  private static final Event HINCRBY = Event.Group.HASH.event("hincrby");
  private static final Event HINCRBYFLOAT = Event.Group.HASH.event("hincrbyfloat");

  private HashWrites() {}

  static void declare(CommandTable.Family family) {
    String grows = "write denyoom fast";
    KeySpec updated = key(1, "RW update");
    KeySpec counted = key(1, "RW access update");
    family.add("hset", -4, grows, HashWrites::hset, updated).memberAt(2);
    family.add("hmset", -4, grows, HashWrites::hmset, updated).memberAt(2);
    family.add("hsetnx", 4, grows, HashWrites::hsetnx, key(1, "RW insert")).memberAt(2);
    family.add("hincrby", 4, grows, HashWrites::hincrby, counted).memberAt(2);
    family.add("hincrbyfloat", 4, grows, HashWrites::hincrbyfloat, counted);
    family.add("hdel", -3, "write fast", HashWrites::hdel, key(1, "RW delete")).memberAt(2);
  }

  private static void hset(Call call) {
    int added = putAll(call);
    call.reply().integer(added);
  }

  private static void hmset(Call call) {
    putAll(call);
    call.reply().ok();
  }

  private static int putAll(Call call) {
    byte[] key = call.next();
    if (call.remaining() % 2 != 0) {
      throw call.wrongArity();
    }
    HashValue hash = call.db().editOrCreate(key, TYPE);
    hash.expect(call.remaining() / 2, call.layout());
    int added = 0;
    while (call.hasNext()) {
      added += hash.put(call.next(), call.next(), call.layout()) ? 1 : 0;
    }
    call.db().changed(key, HSET);
    return added;
  }

  private static void hsetnx(Call call) {
    byte[] key = call.next();
    byte[] name = call.next();
    HashValue hash = call.db().editOrCreate(key, TYPE);
    boolean absent = hash.get(name) == null;
    if (absent) {
      hash.put(name, call.next(), call.layout());
      call.db().changed(key, HSET);
    }
    call.reply().flag(absent);
  }

  private static void hincrby(Call call) {
    byte[] key = call.next();
    byte[] name = call.next();
    long increment = call.nextLong();
    HashValue hash = call.db().editOrCreate(key, TYPE);
    Field field = hash.get(name);
    long sum = field == null ? increment : sum(field, increment);
    hash.update(name, Longs.format(sum), call.layout());
    call.db().changed(key, HINCRBY);
    call.reply().integer(sum);
  }

  private static long sum(Field field, long increment) {
    return Counters.sum(
        increment,
        field.array(),
        field.valueOffset(),
        field.valueLength(),
        HashErrors::storedNotAnInteger);
  }

  private static void hincrbyfloat(Call call) {
    byte[] key = call.next();
    byte[] name = call.next();
    BigDecimal increment = nextIncrement(call);
    HashValue hash = call.db().editOrCreate(key, TYPE);
    Field field = hash.get(name);
    byte[] sum = LongDoubles.add(field == null ? BigDecimal.ZERO : floatIn(field), increment);
    if (sum == null) {
      throw Errors.notFinite();
    }
    hash.update(name, sum, call.layout());
    call.db().changed(key, HINCRBYFLOAT);
    call.logAs("HSET", key, name, sum);
    if (field != null && field.deadline() != NO_DEADLINE) {
      // Replaying the HSET clears the deadline.
      FieldDeadlines.logDeadline(call, key, field.deadline(), List.of(name));
    }
    call.reply().bulk(sum);
  }

  private static BigDecimal nextIncrement(Call call) {
    BigDecimal increment = LongDoubles.parse(call.next());
    if (increment == null) {
      throw Errors.notAFloat();
    }
    if (!LongDoubles.isFinite(increment)) {
      throw HashErrors.infiniteIncrement();
    }
    return increment;
  }

  private static BigDecimal floatIn(Field field) {
    BigDecimal value = LongDoubles.parse(field.array(), field.valueOffset(), field.valueLength());
    if (value == null) {
      throw HashErrors.storedNotAFloat();
    }
    return value;
  }

  private static void hdel(Call call) {
    byte[] key = call.next();
    HashValue hash = call.db().edit(key, TYPE);
    int deleted = 0;
    while (hash != null && call.hasNext()) {
      deleted += hash.remove(call.next()) ? 1 : 0;
    }
    if (deleted > 0) {
      call.db().changed(key, HDEL);
    }
    call.reply().integer(deleted);
  }
}
