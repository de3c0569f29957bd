package dev.cinnabar.engine.command.key;

import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Longs;

/** {@code OBJECT}, which describes a key without counting as a use of it. */
final class ObjectCommands {
  private static final int SHARED_INTEGERS = 10_000;
  private static final String POLICY_NOTE =
      " Please note that when switching between policies at runtime LRU and LFU data will take"
          + " some time to adjust.";

  @FunctionalInterface
  private interface Description {
    void reply(Call call, byte[] key, Value value);
  }

  private ObjectCommands() {}

  static void declare(CommandTable.Family family) {
    declare(family, "encoding", ObjectCommands::encoding);
    declare(family, "freq", ObjectCommands::frequency);
    declare(family, "idletime", ObjectCommands::idleTime);
    declare(family, "refcount", ObjectCommands::referenceCount);
  }

  private static void declare(CommandTable.Family family, String name, Description description) {
    family.add("object|" + name, 3, "readonly", call -> describe(call, description), key(2, "RO"));
  }

  private static void describe(Call call, Description description) {
    byte[] key = call.next();
    Value value = call.db().peek(key);
    if (value == null) {
      call.reply().nil();
    } else {
      description.reply(call, key, value);
    }
  }

  private static void encoding(Call call, byte[] key, Value value) {
    call.reply().bulk(value.encoding(call.layout()));
  }

  private static void frequency(Call call, byte[] key, Value value) {
    if (tracksRecency(call)) {
      throw Errors.error(
          "An LFU maxmemory policy is not selected, access frequency not tracked." + POLICY_NOTE);
    }
    call.reply().integer(call.keyspace().accessClock().frequency(call.db().stamp(key), call.now()));
  }

  private static void idleTime(Call call, byte[] key, Value value) {
    if (!tracksRecency(call)) {
      throw Errors.error(
          "An LFU maxmemory policy is selected, idle time not tracked." + POLICY_NOTE);
    }
    call.reply().integer(AccessClock.idleSeconds(call.db().stamp(key), call.now()));
  }

  private static boolean tracksRecency(Call call) {
    return call.keyspace().accessClock().equals(AccessClock.RECENCY);
  }

  /** Nothing is counted here. This is Redis's answer, as it shares small integers among keys. */
  private static void referenceCount(Call call, byte[] key, Value value) {
    long number =
        value instanceof StringValue string
            ? Longs.parse(string.array(), string.offset(), string.length())
            : Longs.INVALID;
    call.reply().integer(number >= 0 && number < SHARED_INTEGERS ? Integer.MAX_VALUE : 1);
  }
}
