package dev.cinnabar.engine.command.zset;

import static dev.cinnabar.engine.command.zset.SortedSetCommands.DESTINATION;
import static dev.cinnabar.engine.command.zset.SortedSetCommands.READ;
import static dev.cinnabar.engine.command.zset.SortedSetCommands.REMOVED_FROM;
import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.command.IndexRange;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.zset.SortedSetBuilder;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import org.jspecify.annotations.Nullable;

/** Commands that read, store, count or remove a {@link Range}. */
final class RangeCommands {
  private static final Event ZRANGESTORE = Event.Group.ZSET.event("zrangestore");

  private RangeCommands() {}

  static void install(CommandTable.Family family) {
    addReading(family, "zrange", null, false);
    addReading(family, "zrevrange", Range.By.RANK, true);
    addReading(family, "zrangebyscore", Range.By.SCORE, false);
    addReading(family, "zrevrangebyscore", Range.By.SCORE, true);
    addReading(family, "zrangebylex", Range.By.LEX, false);
    addReading(family, "zrevrangebylex", Range.By.LEX, true);
    family.add(
        "zrangestore", -5, "write denyoom", RangeCommands::store, DESTINATION, key(2, "RO access"));
    family.add("zcount", 4, "readonly fast", call -> count(call, Range.By.SCORE), READ);
    family.add("zlexcount", 4, "readonly fast", call -> count(call, Range.By.LEX), READ);
    addRemoving(family, "zremrangebyrank", Range.By.RANK);
    addRemoving(family, "zremrangebyscore", Range.By.SCORE);
    addRemoving(family, "zremrangebylex", Range.By.LEX);
  }

  private static void addReading(
      CommandTable.Family family, String name, Range.@Nullable By by, boolean reverse) {
    family.add(name, -4, "readonly", call -> read(call, by, reverse), READ);
  }

  private static void addRemoving(CommandTable.Family family, String name, Range.By by) {
    Event event = Event.Group.ZSET.event(name);
    family.add(name, 4, "write", call -> remove(call, by, event), REMOVED_FROM);
  }

  private static void read(Call call, Range.@Nullable By by, boolean reverse) {
    byte[] key = call.next();
    RangeQuery query = new RangeQuery(call, by, reverse, false);
    query.answer(call.reply(), readOrEmpty(call, key));
  }

  private static void store(Call call) {
    byte[] destination = call.next();
    byte[] key = call.next();
    RangeQuery query = new RangeQuery(call, null, false, true);
    SortedSetValue set = readOrEmpty(call, key);
    IndexRange ranks = query.select(set);
    call.reserve(SortedSetBuilder.heapFor(ranks.count(), set.memory(), set.size()));
    SortedSetValue slice = set.slice(ranks.first(), ranks.count(), call.layout());
    call.db().store(destination, slice, ZRANGESTORE);
    call.reply().integer(ranks.count());
  }

  private static void count(Call call, Range.By by) {
    Range range = Range.parse(by, call.arg(2), call.arg(3), false);
    call.reply().integer(range.in(readOrEmpty(call, call.arg(1))).count());
  }

  private static void remove(Call call, Range.By by, Event event) {
    Range range = Range.parse(by, call.arg(2), call.arg(3), false);
    SortedSetValue set = call.db().editOrCreate(call.arg(1), SortedSetValue.TYPE);
    IndexRange ranks = range.in(set);
    if (ranks.count() > 0) {
      set.removeRanks(ranks.first(), ranks.count());
      call.db().changed(call.arg(1), event);
    }
    call.reply().integer(ranks.count());
  }

  private static SortedSetValue readOrEmpty(Call call, byte[] key) {
    SortedSetValue set = call.db().read(key, SortedSetValue.TYPE);
    return set == null ? SortedSetValue.TYPE.create() : set;
  }
}
