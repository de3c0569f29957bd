package dev.cinnabar.engine.command.string;

import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.string.Span;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** Commands for parts of strings. */
final class RangeCommands {
  private static final Event APPEND = Event.Group.STRING.event("append");
  private static final Event SET_RANGE = Event.Group.STRING.event("setrange");

  private RangeCommands() {}

  static void declare(CommandTable.Family family) {
    family.add("strlen", 2, "readonly fast", RangeCommands::length, key(1, "RO"));
    family.add("getrange", 4, "readonly", RangeCommands::getRange, key(1, "RO access"));
    family.add("substr", 4, "readonly", RangeCommands::getRange, key(1, "RO access"));
    family.add("setrange", 4, "write denyoom", RangeCommands::setRange, key(1, "RW update"));
    family.add("append", 3, "write denyoom fast", RangeCommands::append, key(1, "RW insert"));
  }

  private static void length(Call call) {
    replyLength(call, call.db().read(call.next(), StringValue.TYPE));
  }

  private static void replyLength(Call call, @Nullable StringValue value) {
    call.reply().integer(value == null ? 0 : value.length());
  }

  private static void getRange(Call call) {
    byte[] key = call.next();
    long first = call.nextLong();
    long last = call.nextLong();
    StringValue value = call.db().read(key, StringValue.TYPE);
    if (value == null || Span.isBackwards(first, last)) {
      call.reply().bulk(Bytes.EMPTY);
      return;
    }
    Span span = Span.of(first, last, value.length());
    call.reply().bulk(value.array(), value.offset() + (int) span.from(), (int) span.length());
  }

  private static void setRange(Call call) {
    byte[] key = call.next();
    long position = call.nextLong();
    byte[] bytes = call.next();
    if (position < 0) {
      throw Errors.error("offset is out of range");
    }
    if (bytes.length == 0) {
      replyLength(call, call.db().peek(key, StringValue.TYPE));
      return;
    }
    StringValue value = call.db().editOrCreate(key, StringValue.TYPE);
    write(call, value, position, bytes);
    call.db().changed(key, SET_RANGE);
    replyLength(call, value);
  }

  private static void append(Call call) {
    byte[] key = call.next();
    StringValue value = call.db().editOrCreate(key, StringValue.TYPE);
    write(call, value, value.length(), call.next());
    call.db().changed(key, APPEND);
    replyLength(call, value);
  }

  private static void write(Call call, StringValue value, long position, byte[] bytes) {
    Growth.cover(call, value, position, bytes.length);
    value.write((int) position, bytes);
  }
}
