package dev.cinnabar.engine.command.zset;

import static dev.cinnabar.engine.command.zset.SortedSetCommands.DESTINATION;
import static dev.cinnabar.engine.dispatch.KeySpec.counted;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.zset.SortedSetBuilder;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import java.util.Locale;

/** Unions, intersections and differences of sorted sets and plain sets. */
final class CombiningCommands {
  private enum Operation {
    UNION,
    INTER,
    DIFF
  }

  private CombiningCommands() {}

  static void install(CommandTable.Family family) {
    KeySpec sources = counted(1, "RO access");
    KeySpec[] stored = {DESTINATION, counted(2, "RO access")};
    for (Operation operation : Operation.values()) {
      String name = "z" + operation.name().toLowerCase(Locale.ROOT);
      Event event = Event.Group.ZSET.event(name + "store");
      family.add(name, -3, "readonly", call -> read(call, operation), sources);
      family.add(event.name(), -4, "write denyoom", call -> store(call, operation, event), stored);
    }
    family.add("zintercard", -3, "readonly", CombiningCommands::intersectionSize, sources);
  }

  private static void read(Call call, Operation operation) {
    Combination combination = new Combination(call);
    boolean withScores = false;
    while (call.hasNext()) {
      if (call.take("WITHSCORES")) {
        withScores = true;
      } else {
        readScoringOption(combination, operation);
      }
    }
    SortedSetValue result = combine(combination, operation).buildLarge();
    Replies.members(call.reply(), result.cursor(), result.size(), withScores);
  }

  private static void store(Call call, Operation operation, Event event) {
    byte[] destination = call.next();
    Combination combination = new Combination(call);
    while (call.hasNext()) {
      readScoringOption(combination, operation);
    }
    SortedSetValue result = combine(combination, operation).build();
    call.db().store(destination, result, event);
    call.reply().integer(result.size());
  }

  private static void intersectionSize(Call call) {
    Combination combination = new Combination(call);
    long limit = 0;
    while (call.take("LIMIT", 1)) {
      limit = call.nextLong(0, Long.MAX_VALUE, "LIMIT can't be negative");
    }
    call.expectEnd();
    call.reply().integer(combination.intersectionSize(limit == 0 ? Long.MAX_VALUE : limit));
  }

  private static void readScoringOption(Combination combination, Operation operation) {
    if (operation == Operation.DIFF || !combination.takeScoringOption()) {
      throw Errors.syntax();
    }
  }

  private static SortedSetBuilder combine(Combination combination, Operation operation) {
    return switch (operation) {
      case UNION -> combination.union();
      case INTER -> combination.intersection();
      case DIFF -> combination.difference();
    };
  }
}
