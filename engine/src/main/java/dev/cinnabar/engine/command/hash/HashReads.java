package dev.cinnabar.engine.command.hash;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.structure.hash.HashValue.TYPE;

import dev.cinnabar.engine.command.RandomPicks;
import dev.cinnabar.engine.command.Scan;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.hash.Field;
import dev.cinnabar.engine.structure.hash.HashValue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The commands that read a hash's names and values. */
final class HashReads {
  private static final RandomPicks<Field> PICKS =
      new RandomPicks<>(
          (call, key) -> call.db().read(key, TYPE),
          HashReads::writeName,
          "WITHVALUES",
          HashReads::writeValue);

  private HashReads() {}

  static void declare(CommandTable.Family family) {
    KeySpec read = key(1, "RO access");
    KeySpec measured = key(1, "RO");
    family.add("hget", 3, "readonly fast", HashReads::hget, read).memberAt(2);
    family.add("hmget", -3, "readonly fast", HashReads::hmget, read);
    family.add("hlen", 2, "readonly fast", HashReads::hlen, measured);
    family.add("hstrlen", 3, "readonly fast", HashReads::hstrlen, measured).memberAt(2);
    family.add("hexists", 3, "readonly fast", HashReads::hexists, measured).memberAt(2);
    family.add("hkeys", 2, "readonly", call -> list(call, HashReads::writeName), read);
    family.add("hvals", 2, "readonly", call -> list(call, HashReads::writeValue), read);
    family.add("hgetall", 2, "readonly", HashReads::hgetall, read);
    family.add("hrandfield", -2, "readonly", PICKS::answer, read);
    family.add("hscan", -3, "readonly", HashReads::hscan, read);
  }

  private static void hget(Call call) {
    writeValue(call.reply(), nextField(call, nextHash(call)));
  }

  private static void hmget(Call call) {
    HashValue hash = nextHash(call);
    call.reply().array(call.remaining());
    while (call.hasNext()) {
      writeValue(call.reply(), nextField(call, hash));
    }
  }

  private static void hlen(Call call) {
    call.reply().integer(sizeOf(nextHash(call)));
  }

  private static void hstrlen(Call call) {
    Field field = nextField(call, nextHash(call));
    call.reply().integer(field == null ? 0 : field.valueLength());
  }

  private static void hexists(Call call) {
    call.reply().flag(nextField(call, nextHash(call)) != null);
  }

  private static void list(Call call, BiConsumer<Reply, Field> part) {
    HashValue hash = nextHash(call);
    Reply reply = call.reply();
    reply.array(sizeOf(hash));
    if (hash != null) {
      hash.forEach(field -> part.accept(reply, field));
    }
  }

  private static void hgetall(Call call) {
    HashValue hash = nextHash(call);
    Reply reply = call.reply();
    reply.map(sizeOf(hash));
    if (hash != null) {
      hash.forEach(
          field -> {
            writeName(reply, field);
            writeValue(reply, field);
          });
    }
  }

  private static void hscan(Call call) {
    byte[] key = call.next();
    Scan scan = new Scan(call);
    HashValue hash = call.db().read(key, TYPE);
    if (hash == null) {
      scan.reply(0);
      return;
    }
    boolean[] withValues = {true};
    scan.readOptions(
        () -> {
          boolean taken = call.take("NOVALUES");
          withValues[0] &= !taken;
          return taken;
        });
    scan.reply(hash.scan(scan.cursor(), scan.count(), field -> offer(scan, field, withValues[0])));
  }

  private static void offer(Scan scan, Field field, boolean withValue) {
    if (scan.matches(field.array(), field.nameOffset(), field.nameLength())) {
      scan.add(field.array(), field.nameOffset(), field.nameLength());
      if (withValue) {
        scan.add(field.array(), field.valueOffset(), field.valueLength());
      }
    }
  }

  static @Nullable HashValue nextHash(Call call) {
    return call.db().read(call.next(), TYPE);
  }

  static @Nullable Field nextField(Call call, @Nullable HashValue hash) {
    byte[] name = call.next();
    return hash == null ? null : hash.get(name);
  }

  private static int sizeOf(@Nullable HashValue hash) {
    return hash == null ? 0 : hash.size();
  }

  private static void writeName(Reply reply, Field field) {
    reply.bulk(field.array(), field.nameOffset(), field.nameLength());
  }

  private static void writeValue(Reply reply, @Nullable Field field) {
    if (field == null) {
      reply.nil();
    } else {
      reply.bulk(field.array(), field.valueOffset(), field.valueLength());
    }
  }
}
