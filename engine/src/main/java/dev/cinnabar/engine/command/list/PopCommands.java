package dev.cinnabar.engine.command.list;

import static dev.cinnabar.engine.dispatch.KeySpec.counted;
import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.dispatch.KeySpec.keys;
import static dev.cinnabar.engine.structure.list.End.LEFT;
import static dev.cinnabar.engine.structure.list.End.RIGHT;

import dev.cinnabar.engine.command.MultiPop;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.structure.Kind;
import dev.cinnabar.engine.structure.list.End;
import dev.cinnabar.engine.structure.list.ListCursor;
import dev.cinnabar.engine.structure.list.ListValue;
import java.util.List;

/**
 * Commands that take from an end of a list. A blocking one goes into the journal as the plain
 * command that does what it did.
 */
final class PopCommands {
  private static final String TAKEN = "RW access delete";

  private PopCommands() {}

  static void install(CommandTable.Family family) {
    family.add("lpop", -2, "write fast", call -> pop(call, LEFT), key(1, TAKEN));
    family.add("rpop", -2, "write fast", call -> pop(call, RIGHT), key(1, TAKEN));
    KeySpec awaited = keys(1, -2, 1, TAKEN);
    family.add("blpop", -3, "write blocking", call -> blockingPop(call, LEFT), awaited);
    family.add("brpop", -3, "write blocking", call -> blockingPop(call, RIGHT), awaited);
    family.add(
        "lmpop",
        -4,
        "write",
        MultiPop.handler("LEFT", "RIGHT", PopCommands::takeFromFirstList),
        counted(1, TAKEN));
    family.add(
        "blmpop",
        -5,
        "write blocking",
        MultiPop.blockingHandler("LEFT", "RIGHT", Kind.LIST, PopCommands::takeFromFirstList),
        counted(2, TAKEN));

    KeySpec[] both = {key(1, TAKEN), key(2, "RW insert")};
    String plain = "write denyoom";
    String blocking = "write denyoom blocking";
    family.add("lmove", 5, plain, call -> move(call, endAt(call, 3), endAt(call, 4)), both);
    family.add("rpoplpush", 3, plain, call -> move(call, RIGHT, LEFT), both);
    family.add(
        "blmove", 6, blocking, call -> blockingMove(call, endAt(call, 3), endAt(call, 4)), both);
    family.add("brpoplpush", 4, blocking, call -> blockingMove(call, RIGHT, LEFT), both);
  }

  private static void pop(Call call, End end) {
    if (call.count() > 3) {
      throw call.wrongArity();
    }
    byte[] key = call.next();
    boolean wantsArray = call.hasNext();
    long count = wantsArray ? call.nextCount() : 1;
    ListValue list = call.db().edit(key, ListValue.TYPE);
    if (list == null && wantsArray) {
      call.reply().nilArray();
    } else if (list == null) {
      call.reply().nil();
    } else if (wantsArray) {
      takeAsArray(call, key, list, end, count);
    } else {
      take(call, key, list, end, 1);
    }
  }

  private static void blockingPop(Call call, End end) {
    List<byte[]> keys = call.next(call.remaining() - 1);
    long deadline = call.nextTimeoutSeconds();
    for (byte[] key : keys) {
      ListValue list = call.db().edit(key, ListValue.TYPE);
      if (list != null) {
        call.reply().array(2);
        call.reply().bulk(key);
        take(call, key, list, end, 1);
        call.logAs(popCommand(end), key);
        return;
      }
    }
    call.block(keys, Kind.LIST, deadline);
  }

  private static boolean takeFromFirstList(Call call, MultiPop request) {
    End end = request.fromFront() ? LEFT : RIGHT;
    for (byte[] key : request.keys()) {
      ListValue list = call.db().edit(key, ListValue.TYPE);
      if (list != null) {
        call.reply().array(2);
        call.reply().bulk(key);
        long taken = takeAsArray(call, key, list, end, request.count());
        call.logAs(popCommand(end), key, taken);
        return true;
      }
    }
    return false;
  }

  private static int takeAsArray(Call call, byte[] key, ListValue list, End end, long most) {
    int count = (int) Math.min(most, list.size());
    call.reply().array(count);
    if (count > 0) {
      take(call, key, list, end, count);
    }
    return count;
  }

  private static void take(Call call, byte[] key, ListValue list, End end, int count) {
    // Nothing has changed yet, so a reply that outgrows the heap's budget may still fail.
    call.reply().setMustFinish(false);
    list.forEach(end, 0, count, call.reply()::bulk);
    list.drop(end, count, call.layout());
    call.db().changed(key, ListEvents.pop(end));
  }

  private static String popCommand(End end) {
    return end == LEFT ? "LPOP" : "RPOP";
  }

  private static void move(Call call, End from, End to) {
    if (!moveOne(call, from, to)) {
      call.reply().nil();
    }
  }

  private static void blockingMove(Call call, End from, End to) {
    call.seek(call.count() - 1);
    long deadline = call.nextTimeoutSeconds();
    if (moveOne(call, from, to)) {
      call.logAs("LMOVE", call.arg(1), call.arg(2), from.name(), to.name());
    } else if (call.mayBlock()) {
      call.block(List.of(call.arg(1)), Kind.LIST, deadline);
    } else {
      call.reply().nil();
    }
  }

  /** Both lists change before either change is reported, so a list that rotates is never empty. */
  private static boolean moveOne(Call call, End from, End to) {
    ListValue source = call.db().edit(call.arg(1), ListValue.TYPE);
    if (source == null) {
      return false;
    }
    ListValue destination = call.db().editOrCreate(call.arg(2), ListValue.TYPE);
    ListCursor cursor = source.cursor(from, 0);
    cursor.next();
    byte[] element = cursor.get();
    // The push comes first because it is the step that can run out of heap.
    destination.push(to, element, call.layout());
    source.drop(from, 1, call.layout());
    call.db().changed(call.arg(2), ListEvents.push(to));
    call.db().changed(call.arg(1), ListEvents.pop(from));
    call.reply().bulk(element);
    return true;
  }

  private static End endAt(Call call, int position) {
    call.seek(position);
    return ListCommands.nextEnd(call, "LEFT", "RIGHT");
  }
}
