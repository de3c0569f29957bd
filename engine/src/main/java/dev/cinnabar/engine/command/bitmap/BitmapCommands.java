package dev.cinnabar.engine.command.bitmap;

import static dev.cinnabar.engine.dispatch.KeySpec.key;
import static dev.cinnabar.engine.dispatch.KeySpec.keys;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.string.BitOperation;
import dev.cinnabar.engine.structure.string.Bitmap;
import dev.cinnabar.engine.structure.string.Span;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Commands for strings as bits. */
public final class BitmapCommands {
  private static final List<BitOperation> OPERATIONS = List.of(BitOperation.values());

  /** A string of this length is an object of its own, by which it is known among the sources. */
  private static final int WORTH_REUSING = 4096;

  private BitmapCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("bitmap", "@bitmap");
    KeySpec read = key(1, "RO access");
    family.add(
        "setbit", 4, "write denyoom brief", BitmapCommands::setBit, key(1, "RW access update"));
    family.add("getbit", 3, "readonly fast", BitmapCommands::getBit, read);
    family.add("bitcount", -2, "readonly", BitmapCommands::count, read);
    family.add("bitpos", -3, "readonly", BitmapCommands::find, read);
    family.add(
        "bitop",
        -4,
        "write denyoom",
        BitmapCommands::combine,
        key(2, "OW update"),
        keys(3, -1, 1, "RO access"));
    BitFieldCommands.declare(family);
  }

  private static void setBit(Call call) {
    byte[] key = call.next();
    long position = Positions.next(call);
    long bit = call.nextLong(0, 1, "bit is not an integer or out of range");
    StringValue string = call.db().editOrCreate(key, StringValue.TYPE);
    boolean grown = Positions.cover(call, string, position);
    Bitmap bitmap = new Bitmap(string);
    long old = bitmap.get(position, 1);
    if (grown || old != bit) {
      bitmap.set(position, 1, bit);
      call.db().changed(key, BitFieldCommands.SET_BIT);
    }
    call.reply().integer(old);
  }

  private static void getBit(Call call) {
    byte[] key = call.next();
    long position = Positions.next(call);
    StringValue string = call.db().read(key, StringValue.TYPE);
    call.reply().integer(string == null ? 0 : new Bitmap(string).get(position, 1));
  }

  private static void count(Call call) {
    byte[] key = call.next();
    if (call.remaining() == 1 || call.remaining() > 3) {
      throw Errors.syntax();
    }
    long first = call.hasNext() ? call.nextLong() : 0;
    long last = call.hasNext() ? call.nextLong() : -1;
    boolean inBits = call.hasNext() && isBitUnit(call.next());
    StringValue string = call.db().read(key, StringValue.TYPE);
    call.reply()
        .integer(
            string == null || Span.isBackwards(first, last)
                ? 0
                : new Bitmap(string).count(span(string, first, last, inBits)));
  }

  private static void find(Call call) {
    byte[] key = call.next();
    long bit = call.nextLong();
    if (bit != 0 && bit != 1) {
      throw Errors.error("The bit argument must be 1 or 0.");
    }
    if (call.remaining() > 3) {
      throw Errors.syntax();
    }
    long first = call.hasNext() ? call.nextLong() : 0;
    boolean inBits = call.remaining() == 2 && isBitUnit(call.arg(call.count() - 1));
    boolean bounded = call.hasNext();
    long last = bounded ? call.nextLong() : -1;
    StringValue string = call.db().read(key, StringValue.TYPE);
    if (string == null) {
      call.reply().integer(bit == 1 ? Bitmap.NOT_FOUND : 0);
      return;
    }
    Span span = span(string, first, last, inBits);
    long found = new Bitmap(string).find(bit == 1, span);
    boolean pastEnd = found == Bitmap.NOT_FOUND && bit == 0 && !bounded && span.length() > 0;
    call.reply().integer(pastEnd ? span.to() : found);
  }

  private static boolean isBitUnit(byte[] unit) {
    boolean bit = Bytes.isWord(unit, "BIT");
    if (!bit && !Bytes.isWord(unit, "BYTE")) {
      throw Errors.syntax();
    }
    return bit;
  }

  private static Span span(StringValue string, long first, long last, boolean inBits) {
    return inBits
        ? Span.of(first, last, (long) string.length() * Byte.SIZE)
        : Span.of(first, last, string.length()).inBits();
  }

  private static void combine(Call call) {
    BitOperation operation = nextOperation(call);
    byte[] target = call.next();
    if (operation == BitOperation.NOT && call.remaining() != 1) {
      throw Errors.error("BITOP NOT must be called with a single source key.");
    }
    List<StringValue> sources = new ArrayList<>(call.remaining());
    int length = 0;
    while (call.hasNext()) {
      StringValue source = call.db().read(call.next(), StringValue.TYPE);
      sources.add(source == null ? StringValue.TYPE.create() : source);
      length = Math.max(length, source == null ? 0 : source.length());
    }
    if (length == 0) {
      call.db().delete(target, Event.DEL);
    } else {
      StringValue result = roomFor(call, target, length, sources);
      operation.apply(sources, result.array());
      call.db().store(target, result, Event.SET);
    }
    call.reply().integer(length);
  }

  /** A new string costs more than filling it, so a large one that is about to go is used again. */
  private static StringValue roomFor(Call call, byte[] key, int length, List<StringValue> sources) {
    if (length >= WORTH_REUSING
        && call.db().peek(key) instanceof StringValue old
        && old.length() == length
        && old.offset() == 0
        && !sources.contains(old)) {
      return call.db().editOrCreate(key, StringValue.TYPE);
    }
    call.reserve(length);
    return StringValue.of(new byte[length]);
  }

  private static BitOperation nextOperation(Call call) {
    for (BitOperation operation : OPERATIONS) {
      if (call.take(operation.name())) {
        return operation;
      }
    }
    throw Errors.syntax();
  }
}
