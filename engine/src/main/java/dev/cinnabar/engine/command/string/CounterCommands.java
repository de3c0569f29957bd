package dev.cinnabar.engine.command.string;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.keyspace.Database.KEEP_DEADLINE;

import dev.cinnabar.engine.command.Counters;
import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.LongDoubles;
import dev.cinnabar.engine.text.Longs;
import java.math.BigDecimal;

/** Commands that add to the number in a string. */
final class CounterCommands {
  private static final Event INCR_BY = Event.Group.STRING.event("incrby");
  private static final Event INCR_BY_FLOAT = Event.Group.STRING.event("incrbyfloat");

  private CounterCommands() {}

  static void declare(CommandTable.Family family) {
    String traits = "write denyoom fast";
    KeySpec counter = key(1, "RW access update");
    family.add("incr", 2, traits, call -> add(call, 1), counter);
    family.add("decr", 2, traits, call -> add(call, -1), counter);
    family.add("incrby", 3, traits, call -> add(call, Arguments.toLong(call.arg(2))), counter);
    family.add("decrby", 3, traits, CounterCommands::subtract, counter);
    family.add("incrbyfloat", 3, traits, CounterCommands::addFloat, counter);
  }

  private static void subtract(Call call) {
    long decrement = Arguments.toLong(call.arg(2));
    if (decrement == Long.MIN_VALUE) {
      throw Errors.error("decrement would overflow");
    }
    add(call, -decrement);
  }

  private static void add(Call call, long increment) {
    Database db = call.db();
    byte[] key = call.arg(1);
    StringValue value = db.edit(key, StringValue.TYPE);
    long sum = value == null ? increment : sum(value, increment);
    if (value == null) {
      db.store(key, StringValue.of(Longs.format(sum)), INCR_BY);
    } else {
      value.setLong(sum);
      db.changed(key, INCR_BY);
    }
    call.reply().integer(sum);
  }

  private static long sum(StringValue value, long increment) {
    return Counters.sum(
        increment, value.array(), value.offset(), value.length(), Errors::notAnInteger);
  }

  private static void addFloat(Call call) {
    byte[] key = call.next();
    StringValue value = call.db().peek(key, StringValue.TYPE);
    BigDecimal number =
        value == null
            ? BigDecimal.ZERO
            : LongDoubles.parse(value.array(), value.offset(), value.length());
    BigDecimal increment = LongDoubles.parse(call.next());
    if (number == null || increment == null) {
      throw Errors.notAFloat();
    }
    byte[] sum = LongDoubles.add(number, increment);
    if (sum == null) {
      throw Errors.notFinite();
    }
    call.db().store(key, StringValue.of(sum), KEEP_DEADLINE, INCR_BY_FLOAT);
    call.logAs("SET", key, sum, "KEEPTTL");
    call.reply().bulk(sum);
  }
}
