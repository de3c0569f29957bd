package dev.cinnabar.engine.command.string;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.dispatch.KeySpec.keys;
import static dev.cinnabar.engine.keyspace.Database.KEEP_DEADLINE;
import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.command.Expiry;
import dev.cinnabar.engine.command.Expiry.Unit;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands that get and set whole strings. */
public final class StringCommands {
  private static final List<KeySpec.Use> READ_AND_SET =
      List.of(KeySpec.Use.of(1, "RW access update"));
  private static final List<KeySpec.Use> ONLY_SET = List.of(KeySpec.Use.of(1, "OW update"));

  private StringCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("string", "@string");
    declareReads(family);
    declareWrites(family);
    RangeCommands.declare(family);
    CounterCommands.declare(family);
    LcsCommand.declare(family);
  }

  private static void declareReads(CommandTable.Family family) {
    family.add("get", 2, "readonly fast", StringCommands::get, key(1, "RO access"));
    family.add("mget", -2, "readonly fast", StringCommands::getMany, keys(1, -1, 1, "RO access"));
    family.add("getex", -2, "write fast", StringCommands::getAndExpire, key(1, "RW access update"));
    family.add("getdel", 2, "write fast", StringCommands::getAndDelete, key(1, "RW access delete"));
  }

  private static void declareWrites(CommandTable.Family family) {
    String write = "write denyoom";
    String fast = "write denyoom fast";
    family
        .add(
            "set",
            -3,
            write + " brief",
            StringCommands::set,
            key(1, "RW access update variable_flags"))
        .findKeysWith(StringCommands::keyOfSet);
    family.add("setnx", 3, fast, StringCommands::setIfAbsent, key(1, "OW insert"));
    family.add("setex", 4, write, call -> setExpiring(call, Unit.SECONDS), key(1, "OW update"));
    family.add(
        "psetex", 4, write, call -> setExpiring(call, Unit.MILLISECONDS), key(1, "OW update"));
    family.add("getset", 3, fast, StringCommands::getAndSet, key(1, "RW access update"));
    family.add("mset", -3, write, StringCommands::setMany, keys(1, -1, 2, "OW update"));
    family.add("msetnx", -3, write, StringCommands::setIfAbsent, keys(1, -1, 2, "OW insert"));
  }

  private static List<KeySpec.Use> keyOfSet(byte[][] args) {
    boolean reads = false;
    for (int i = 3; i < args.length; i++) {
      reads |= Bytes.isWord(args[i], "GET");
    }
    return reads ? READ_AND_SET : ONLY_SET;
  }

  private static void get(Call call) {
    replyWithString(call, call.next());
  }

  /** Answers with what a key holds, and says whether it exists. */
  private static boolean replyWithString(Call call, byte[] key) {
    StringValue value = call.db().read(key, StringValue.TYPE);
    reply(call, value);
    return value != null;
  }

  private static void reply(Call call, @Nullable StringValue value) {
    if (value == null) {
      call.reply().nil();
    } else {
      // The reply to a write, such as GETDEL, is not stopped by the heap's budget.
      call.reserve(value.length());
      call.reply().bulk(value.array(), value.offset(), value.length());
    }
  }

  private static void getMany(Call call) {
    call.reply().array(call.remaining());
    while (call.hasNext()) {
      reply(call, call.db().read(call.next()) instanceof StringValue value ? value : null);
    }
  }

  private static void getAndExpire(Call call) {
    byte[] key = call.next();
    SetOptions options = SetOptions.ofGetEx(call);
    StringValue value = call.db().read(key, StringValue.TYPE);
    if (value == null) {
      call.reply().nil();
      return;
    }
    long deadline = options.deadline(call);
    reply(call, value);
    if (deadline == NO_DEADLINE) {
      Expiry.persist(call.db(), key);
    } else if (deadline != KEEP_DEADLINE) {
      Expiry.expireAt(call, key, deadline);
    }
  }

  private static void getAndDelete(Call call) {
    byte[] key = call.next();
    if (replyWithString(call, key)) {
      call.db().delete(key, Event.DEL);
    }
  }

  private static void set(Call call) {
    byte[] key = call.next();
    byte[] value = call.next();
    SetOptions options = SetOptions.ofSet(call);
    long deadline = options.deadline(call);
    if (options.returnsOld()) {
      replyWithString(call, key);
    }
    boolean allowed = options.allows(call.db(), key);
    if (allowed) {
      store(call, key, value, deadline);
    }
    if (options.returnsOld()) {
      return;
    }
    if (allowed) {
      call.reply().ok();
    } else {
      call.reply().nil();
    }
  }

  private static void store(Call call, byte[] key, byte[] value, long deadline) {
    call.db().store(key, StringValue.of(value), deadline, Event.SET);
    if (deadline != NO_DEADLINE && deadline != KEEP_DEADLINE) {
      call.db().announce(key, Event.EXPIRE);
      if (call.isLogging()) {
        call.logAs("SET", key, value, "PXAT", deadline);
      }
    }
  }

  private static void setIfAbsent(Call call) {
    expectPairs(call);
    boolean absent = true;
    for (int i = 1; absent && i < call.count(); i += 2) {
      absent = !call.db().contains(call.arg(i));
    }
    if (absent) {
      storePairs(call);
    }
    call.reply().flag(absent);
  }

  private static void setExpiring(Call call, Unit unit) {
    store(call, call.arg(1), call.arg(3), SetOptions.deadline(call, unit, call.arg(2)));
    call.reply().ok();
  }

  private static void getAndSet(Call call) {
    replyWithString(call, call.arg(1));
    storePairs(call);
  }

  private static void setMany(Call call) {
    expectPairs(call);
    storePairs(call);
    call.reply().ok();
  }

  private static void expectPairs(Call call) {
    if (call.remaining() % 2 != 0) {
      throw call.wrongArity();
    }
  }

  private static void storePairs(Call call) {
    while (call.hasNext()) {
      store(call, call.next(), call.next(), NO_DEADLINE);
    }
  }
}
