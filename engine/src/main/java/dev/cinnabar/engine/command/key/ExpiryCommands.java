package dev.cinnabar.engine.command.key;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.command.Expiry;
import dev.cinnabar.engine.command.Expiry.Condition;
import dev.cinnabar.engine.command.Expiry.Unit;
import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.error.Errors;
import java.util.EnumSet;
import java.util.Set;

/** Commands that set, show and clear a key's deadline. */
final class ExpiryCommands {
  private static final long NO_KEY = -2;
  private static final long PERSISTENT = -1;

  private ExpiryCommands() {}

  static void declare(CommandTable.Family family) {
    declarePair(family, "expire", "ttl", Unit.SECONDS);
    declarePair(family, "pexpire", "pttl", Unit.MILLISECONDS);
    declarePair(family, "expireat", "expiretime", Unit.UNIX_SECONDS);
    declarePair(family, "pexpireat", "pexpiretime", Unit.UNIX_MILLISECONDS);
    family.add("persist", 2, "write fast", ExpiryCommands::persist, key(1, "RW update"));
  }

  private static void declarePair(CommandTable.Family family, String set, String show, Unit unit) {
    family.add(set, -3, "write fast", call -> expire(call, unit), key(1, "RW update"));
    family.add(show, 2, "readonly fast", call -> show(call, unit), key(1, "RO access"));
  }

  private static void expire(Call call, Unit unit) {
    byte[] key = call.next();
    byte[] amount = call.next();
    Set<Condition> conditions = call.hasNext() ? readConditions(call) : Set.of();
    long deadline = unit.toDeadline(call, Arguments.toLong(amount));
    boolean allowed = call.db().contains(key);
    for (Condition condition : conditions) {
      allowed &= condition.allows(call.db().deadline(key), deadline);
    }
    if (allowed) {
      Expiry.expireAt(call, key, deadline);
    }
    call.reply().flag(allowed);
  }

  private static Set<Condition> readConditions(Call call) {
    Set<Condition> conditions = EnumSet.noneOf(Condition.class);
    while (call.hasNext()) {
      Condition condition = Condition.take(call);
      if (condition == null) {
        throw Errors.error("Unsupported option " + call.nextText());
      }
      conditions.add(condition);
    }
    if (conditions.contains(Condition.NX) && conditions.size() > 1) {
      throw Errors.error("NX and XX, GT or LT options at the same time are not compatible");
    }
    if (conditions.contains(Condition.GT) && conditions.contains(Condition.LT)) {
      throw Errors.error("GT and LT options at the same time are not compatible");
    }
    return conditions;
  }

  private static void show(Call call, Unit unit) {
    byte[] key = call.next();
    if (call.db().inspect(key) == null) {
      call.reply().integer(NO_KEY);
      return;
    }
    long deadline = call.db().deadline(key);
    call.reply().integer(deadline == NO_DEADLINE ? PERSISTENT : unit.rounded(deadline, call.now()));
  }

  private static void persist(Call call) {
    call.reply().flag(Expiry.persist(call.db(), call.next()));
  }
}
