package dev.cinnabar.engine.command.hyperloglog;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.dispatch.KeySpec.keys;
import static dev.cinnabar.engine.keyspace.Database.KEEP_DEADLINE;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Handler;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.string.HyperLogLog;
import dev.cinnabar.engine.structure.string.Registers;
import dev.cinnabar.engine.structure.string.StringValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Commands for HyperLogLogs. */
public final class HyperLogLogCommands {
  private static final Event ADD = Event.Group.STRING.event("pfadd");

  private HyperLogLogCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("hyperloglog", "@hyperloglog");
    family.add(
        "pfadd",
        -2,
        "write denyoom fast",
        reportingCorruption(HyperLogLogCommands::add),
        key(1, "RW insert"));
    family.add(
        "pfcount",
        -2,
        "readonly may_replicate",
        reportingCorruption(HyperLogLogCommands::count),
        keys(1, -1, 1, "RW access"));
    family.add(
        "pfmerge",
        -2,
        "write denyoom",
        reportingCorruption(HyperLogLogCommands::merge),
        key(1, "RW access insert"),
        keys(2, -1, 1, "RO access"));
  }

  private static Handler reportingCorruption(Handler handler) {
    return call -> {
      try {
        handler.run(call);
      } catch (HyperLogLog.CorruptException e) {
        throw new CommandException("INVALIDOBJ Corrupted HLL object detected");
      }
    };
  }

  private static void add(Call call) {
    byte[] key = call.next();
    HyperLogLog existing = edit(call.db(), key);
    HyperLogLog counter = existing == null ? create(call.db(), key) : existing;
    boolean changed = existing == null;
    try {
      while (call.hasNext()) {
        changed |= counter.add(call.next(), call.layout());
      }
    } catch (HyperLogLog.CorruptException e) {
      // The elements before the one that met the damage stay, and a replay must not meet it.
      if (changed) {
        call.db().changedQuietly(key);
        call.logAs((Object[]) Arrays.copyOf(call.args(), call.position() - 1));
      }
      throw e;
    }
    if (changed) {
      call.db().changed(key, ADD);
    }
    call.reply().flag(changed);
  }

  private static void count(Call call) {
    if (call.remaining() == 1) {
      call.reply().integer(countOne(call.db(), call.next()));
      return;
    }
    Registers union = new Registers();
    unite(call, union);
    call.reply().integer(union.estimate());
  }

  private static long countOne(Database db, byte[] key) {
    HyperLogLog counter = read(db, key);
    if (counter == null) {
      return 0;
    }
    if (counter.cachedCount() != HyperLogLog.STALE) {
      return counter.cachedCount();
    }
    Registers registers = new Registers();
    counter.mergeInto(registers);
    long count = registers.estimate();
    // Storing is the one way to change a key that watchers hear of and subscribers do not.
    HyperLogLog cached = counter.copy();
    cached.cacheCount(count);
    db.store(key, cached.string(), KEEP_DEADLINE, null);
    return count;
  }

  private static void merge(Call call) {
    byte[] key = call.arg(1);
    Registers union = new Registers();
    boolean dense = unite(call, union);
    HyperLogLog existing = edit(call.db(), key);
    HyperLogLog target = existing == null ? create(call.db(), key) : existing;
    target.become(union, dense, call.layout());
    call.db().changed(key, ADD);
    call.reply().ok();
  }

  /** Merges all the keys into a union, and says whether any of them is dense. */
  private static boolean unite(Call call, Registers union) {
    boolean dense = false;
    while (call.hasNext()) {
      HyperLogLog counter = read(call.db(), call.next());
      if (counter != null) {
        counter.mergeInto(union);
        dense |= counter.isDense();
      }
    }
    return dense;
  }

  private static @Nullable HyperLogLog read(Database db, byte[] key) {
    return checked(db.read(key, StringValue.TYPE));
  }

  private static @Nullable HyperLogLog edit(Database db, byte[] key) {
    return checked(db.edit(key, StringValue.TYPE));
  }

  private static HyperLogLog create(Database db, byte[] key) {
    return HyperLogLog.createIn(db.editOrCreate(key, StringValue.TYPE));
  }

  private static @Nullable HyperLogLog checked(@Nullable StringValue string) {
    if (string == null) {
      return null;
    }
    HyperLogLog counter = HyperLogLog.of(string);
    if (counter == null) {
      throw new CommandException("WRONGTYPE Key is not a valid HyperLogLog string value.");
    }
    return counter;
  }
}
