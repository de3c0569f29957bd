package dev.cinnabar.engine.command.set;

import static dev.cinnabar.engine.dispatch.KeySpec.counted;
import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.dispatch.KeySpec.keys;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.set.Combination;
import dev.cinnabar.engine.structure.set.SetAlgebra;
import dev.cinnabar.engine.structure.set.SetValue;
import java.util.ArrayList;
import java.util.List;

/** {@code SINTER}, {@code SUNION}, {@code SDIFF} and their relatives. */
final class CombiningCommands {
  private static final long NO_LIMIT = Long.MAX_VALUE;

  @FunctionalInterface
  private interface Operation {
    Combination apply(SetAlgebra algebra, List<SetValue> sets);
  }

  private CombiningCommands() {}

  static void declare(CommandTable.Family family) {
    declareWithStore(family, "sinter", (algebra, sets) -> algebra.intersection(sets, NO_LIMIT));
    declareWithStore(family, "sunion", SetAlgebra::union);
    declareWithStore(family, "sdiff", SetAlgebra::difference);
    family.add(
        "sintercard", -3, "readonly", CombiningCommands::sintercard, counted(1, "RO access"));
  }

  private static void declareWithStore(
      CommandTable.Family family, String name, Operation operation) {
    Event stored = Event.Group.SET.event(name + "store");
    family.add(name, -2, "readonly", call -> reply(call, operation), keys(1, -1, 1, "RO access"));
    family.add(
        stored.name(),
        -3,
        "write denyoom",
        call -> store(call, operation, stored),
        key(1, "OW update"),
        keys(2, -1, 1, "RO access"));
  }

  private static void reply(Call call, Operation operation) {
    Combination result = operation.apply(algebra(call), read(call, call.rest()));
    call.reply().set(result.size());
    result.lendAll(call.reply()::bulk);
  }

  private static void store(Call call, Operation operation, Event event) {
    byte[] target = call.next();
    SetAlgebra algebra = algebra(call);
    SetValue result = algebra.toSet(operation.apply(algebra, read(call, call.rest())));
    call.db().store(target, result, event);
    call.reply().integer(result.size());
  }

  private static void sintercard(Call call) {
    long keyCount = call.nextLong(1, Long.MAX_VALUE, "numkeys should be greater than 0");
    if (keyCount > call.remaining()) {
      throw Errors.error("Number of keys can't be greater than number of args");
    }
    List<byte[]> keys = call.next((int) keyCount);
    long limit = 0;
    while (call.take("LIMIT", 1)) {
      limit = call.nextLong(0, Long.MAX_VALUE, "LIMIT can't be negative");
    }
    call.expectEnd();
    Combination common =
        algebra(call).intersection(read(call, keys), limit == 0 ? NO_LIMIT : limit);
    call.reply().integer(common.size());
  }

  private static SetAlgebra algebra(Call call) {
    return new SetAlgebra(call.layout(), call::reserve);
  }

  /** A missing key counts as an empty set. */
  private static List<SetValue> read(Call call, List<byte[]> keys) {
    List<SetValue> sets = new ArrayList<>(keys.size());
    for (byte[] key : keys) {
      SetValue set = call.db().read(key, SetValue.TYPE);
      sets.add(set == null ? SetValue.TYPE.create() : set);
    }
    return sets;
  }
}
