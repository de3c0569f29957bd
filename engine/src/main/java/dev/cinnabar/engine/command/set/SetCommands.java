package dev.cinnabar.engine.command.set;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.structure.set.SetValue.TYPE;

import dev.cinnabar.engine.command.RandomPicks;
import dev.cinnabar.engine.command.Scan;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.set.MemberCursor;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.text.ByteSink;
import dev.cinnabar.engine.text.ByteString;
import java.util.List;

/** Commands for sets. Those that combine several are in {@link CombiningCommands}. */
public final class SetCommands {
  private static final Event SADD = Event.Group.SET.event("sadd");
  private static final Event SREM = Event.Group.SET.event("srem");
  private static final Event SPOP = Event.Group.SET.event("spop");

  /** Keeps the journal's commands, and the copies that wait for them, small. */
  private static final int POPS_PER_RECORD = 1024;

  private static final RandomPicks<ByteString> PICKS =
      new RandomPicks<>(
          (call, key) -> call.db().read(key, TYPE), (reply, member) -> reply.bulk(member.bytes()));

  private SetCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("set", "@set");
    KeySpec read = key(1, "RO access");
    KeySpec taken = key(1, "RW access delete");
    family
        .add("sadd", -3, "write denyoom fast", SetCommands::sadd, key(1, "RW insert"))
        .memberAt(2);
    family.add("srem", -3, "write fast", SetCommands::srem, key(1, "RW delete")).memberAt(2);
    family.add("smove", 4, "write fast", SetCommands::smove, taken, key(2, "RW insert"));
    family.add("spop", -2, "write fast", SetCommands::spop, taken);
    family.add("scard", 2, "readonly fast", SetCommands::scard, key(1, "RO"));
    family.add("sismember", 3, "readonly fast", SetCommands::sismember, key(1, "RO")).memberAt(2);
    family.add("smismember", -3, "readonly fast", SetCommands::smismember, read);
    family.add("smembers", 2, "readonly", SetCommands::smembers, read);
    family.add("srandmember", -2, "readonly", PICKS::answer, read);
    family.add("sscan", -3, "readonly", SetCommands::sscan, read);
    CombiningCommands.declare(family);
  }

  private static void sadd(Call call) {
    byte[] key = call.next();
    int added = call.db().editOrCreate(key, TYPE).addAll(call.rest(), call.layout());
    if (added > 0) {
      call.db().changed(key, SADD);
    }
    call.reply().integer(added);
  }

  private static void srem(Call call) {
    byte[] key = call.next();
    SetValue set = call.db().edit(key, TYPE);
    int removed = 0;
    while (set != null && call.hasNext()) {
      removed += set.remove(call.next()) ? 1 : 0;
    }
    if (removed > 0) {
      call.db().changed(key, SREM);
    }
    call.reply().integer(removed);
  }

  private static void smove(Call call) {
    byte[] from = call.next();
    byte[] to = call.next();
    byte[] member = call.next();
    SetValue source = call.db().edit(from, TYPE);
    if (source == null) {
      call.reply().flag(false);
      return;
    }
    SetValue target = call.db().editOrCreate(to, TYPE);
    boolean present = source.contains(member);
    if (present && !source.equals(target)) {
      source.remove(member);
      call.db().changed(from, SREM);
      if (target.addAll(List.of(member), call.layout()) > 0) {
        call.db().changed(to, SADD);
      }
    }
    call.reply().flag(present);
  }

  private static void spop(Call call) {
    byte[] key = call.next();
    if (call.remaining() > 1) {
      throw Errors.syntax();
    }
    if (call.hasNext()) {
      popSeveral(call, key, call.nextCount());
      return;
    }
    SetValue set = call.db().edit(key, TYPE);
    if (set == null) {
      call.reply().nil();
    } else {
      pop(call, key, set, 1);
      call.db().changed(key, SPOP);
    }
  }

  private static void popSeveral(Call call, byte[] key, long wanted) {
    SetValue set = call.db().edit(key, TYPE);
    if (set == null || wanted == 0) {
      call.reply().set(0);
      return;
    }
    int count = (int) Math.min(wanted, set.size());
    call.reserve(set.memory() / set.size() * count);
    call.reply().set(count);
    if (count == set.size()) {
      set.lendAll(call.reply()::bulk);
      call.db().changed(key, SPOP);
      call.db().delete(key, Event.DEL);
      call.logAs("DEL", key);
      return;
    }
    for (int left = count; left > 0; left -= POPS_PER_RECORD) {
      pop(call, key, set, Math.min(left, POPS_PER_RECORD));
    }
    call.db().changed(key, SPOP);
  }

  /** Removes random members, writes them to the reply, and tells the journal which they were. */
  private static void pop(Call call, byte[] key, SetValue set, int count) {
    Object[] removal = new Object[2 + count];
    removal[0] = "SREM";
    removal[1] = key;
    for (int i = 2; i < removal.length; i++) {
      byte[] member = set.random(call.random()).bytes();
      set.remove(member);
      call.reply().bulk(member);
      removal[i] = member;
    }
    call.logAs(removal);
  }

  private static void scard(Call call) {
    SetValue set = call.db().read(call.next(), TYPE);
    call.reply().integer(set == null ? 0 : set.size());
  }

  private static void sismember(Call call) {
    SetValue set = call.db().read(call.next(), TYPE);
    call.reply().flag(set != null && set.contains(call.next()));
  }

  private static void smismember(Call call) {
    SetValue set = call.db().read(call.next(), TYPE);
    call.reply().array(call.remaining());
    while (call.hasNext()) {
      byte[] member = call.next();
      call.reply().flag(set != null && set.contains(member));
    }
  }

  private static void smembers(Call call) {
    SetValue set = call.db().read(call.next(), TYPE);
    Reply reply = call.reply();
    reply.set(set == null ? 0 : set.size());
    if (set != null) {
      set.lendAll(reply::bulk);
    }
  }

  private static void sscan(Call call) {
    byte[] key = call.next();
    Scan scan = new Scan(call);
    SetValue set = call.db().read(key, TYPE);
    if (set == null) {
      scan.reply(0);
      return;
    }
    scan.readOptions(() -> false);
    ByteSink addIfMatching =
        (member, offset, length) -> {
          if (scan.matches(member, offset, length)) {
            scan.add(member, offset, length);
          }
        };
    MemberCursor cursor = set.scan(scan.cursor(), scan.count());
    while (cursor.next()) {
      cursor.lend(addIfMatching);
    }
    scan.reply(cursor.resumeAt());
  }
}
