package dev.cinnabar.engine.command.zset;

import static dev.cinnabar.engine.dispatch.KeySpec.counted;
import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.dispatch.KeySpec.keys;

import dev.cinnabar.engine.command.MultiPop;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import java.util.List;

/**
 * Commands that take the lowest or the highest members. Those with several keys go into the journal
 * as the plain command that does what they did.
 */
final class PopCommands {
  private static final String TAKEN = "RW access delete";
  private static final Event ZPOPMIN = Event.Group.ZSET.event("zpopmin");
  private static final Event ZPOPMAX = Event.Group.ZSET.event("zpopmax");

  private PopCommands() {}

  static void install(CommandTable.Family family) {
    family.add("zpopmin", -2, "write fast", call -> pop(call, false), key(1, TAKEN));
    family.add("zpopmax", -2, "write fast", call -> pop(call, true), key(1, TAKEN));
    KeySpec awaited = keys(1, -2, 1, TAKEN);
    family.add("bzpopmin", -3, "write blocking fast", call -> blockingPop(call, false), awaited);
    family.add("bzpopmax", -3, "write blocking fast", call -> blockingPop(call, true), awaited);
    family.add(
        "zmpop",
        -4,
        "write",
        MultiPop.handler("MIN", "MAX", PopCommands::takeFromFirstSet),
        counted(1, TAKEN));
    family.add(
        "bzmpop",
        -5,
        "write blocking",
        MultiPop.blockingHandler("MIN", "MAX", Kind.ZSET, PopCommands::takeFromFirstSet),
        counted(2, TAKEN));
  }

  private static void pop(Call call, boolean highest) {
    if (call.count() > 3) {
      throw Errors.syntax();
    }
    byte[] key = call.next();
    boolean nested = call.hasNext() && call.reply().isResp3();
    long most = call.hasNext() ? call.nextCount() : 1;
    SortedSetValue set = call.db().editOrCreate(key, SortedSetValue.TYPE);
    int count = (int) Math.min(most, set.size());
    call.reply().array(nested ? count : 2 * count);
    if (count > 0) {
      take(call, key, set, highest, count, nested);
    }
  }

  private static void blockingPop(Call call, boolean highest) {
    List<byte[]> keys = call.next(call.remaining() - 1);
    long deadline = call.nextTimeoutSeconds();
    for (byte[] key : keys) {
      SortedSetValue set = call.db().edit(key, SortedSetValue.TYPE);
      if (set != null) {
        call.reply().array(3);
        call.reply().bulk(key);
        take(call, key, set, highest, 1, false);
        call.logAs(plainCommand(highest), key);
        return;
      }
    }
    call.block(keys, Kind.ZSET, deadline);
  }

  private static boolean takeFromFirstSet(Call call, MultiPop request) {
    for (byte[] key : request.keys()) {
      SortedSetValue set = call.db().edit(key, SortedSetValue.TYPE);
      if (set != null) {
        int count = (int) Math.min(request.count(), set.size());
        call.reply().array(2);
        call.reply().bulk(key);
        call.reply().array(count);
        take(call, key, set, !request.fromFront(), count, true);
        call.logAs(plainCommand(!request.fromFront()), key, (long) count);
        return true;
      }
    }
    return false;
  }

  /** Replies with the members that it removes, each with its score in an array if nested. */
  private static void take(
      Call call, byte[] key, SortedSetValue set, boolean highest, int count, boolean nested) {
    int first = highest ? set.size() - count : 0;
    // Nothing has changed yet, so a reply that outgrows the heap's budget may still fail.
    call.reply().setMustFinish(false);
    Replies.elements(call.reply(), set.cursor(first, count, highest), true, nested);
    set.removeRanks(first, count);
    call.db().changed(key, highest ? ZPOPMAX : ZPOPMIN);
  }

  private static String plainCommand(boolean highest) {
    return highest ? "ZPOPMAX" : "ZPOPMIN";
  }
}
