package dev.cinnabar.engine.script;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.reply.TreeWriter;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import org.jspecify.annotations.Nullable;

/** Writes a command's reply as the Lua value that {@code redis.call} returns. */
final class LuaWriter extends TreeWriter {
  private static final LuaString OK = LuaString.permanent("OK");

  private boolean failed;
  private long allocated;

  LuaWriter(HeapBudget budget) {
    super(budget);
  }

  /** Gets ready for a command, even if the last one was torn off half-way. */
  void begin(boolean resp3) {
    if (mark() != 0) {
      rollBack(0);
    }
    setResp3(resp3);
    failed = false;
    allocated = 0;
  }

  boolean failed() {
    return failed;
  }

  /** About how many bytes the reply takes. */
  long allocated() {
    return allocated;
  }

  @Override
  public void ok() {
    add(wrap(ReplyTables.OK, OK));
  }

  @Override
  public void status(String text) {
    add(wrap(ReplyTables.OK, string(Bytes.of(text))));
  }

  @Override
  public void error(String text) {
    failed = true;
    allocated += LuaTable.sizeOf(0, 2) + LuaString.OVERHEAD + text.length();
    add(ReplyTables.countedError(text));
  }

  @Override
  public void integer(long value) {
    add(Lua.number((double) value));
  }

  @Override
  public void nil() {
    add(isResp3() ? null : Boolean.FALSE);
  }

  @Override
  protected Object string(byte[] bytes) {
    allocated += (long) LuaString.OVERHEAD + bytes.length;
    return LuaString.wrap(bytes);
  }

  @Override
  protected Object real3(double value) {
    return wrap(ReplyTables.DOUBLE, value);
  }

  @Override
  protected Object bool3(boolean value) {
    return value;
  }

  @Override
  protected Object bigNumber3(byte[] digits) {
    return wrap(ReplyTables.BIG_NUMBER, string(digits));
  }

  @Override
  protected Object verbatim3(String format, byte[] text) {
    LuaTable parts = wrap(ReplyTables.STRING, string(text));
    parts.set(ReplyTables.FORMAT, LuaString.of(format));
    return wrap(ReplyTables.VERBATIM, parts);
  }

  @Override
  protected Object aggregate(Shape shape, @Nullable Object[] elements) {
    boolean isList = shape == Shape.ARRAY || shape == Shape.PUSH;
    allocated += isList ? LuaTable.sizeOf(elements.length, 0) : LuaTable.sizeOf(0, elements.length);
    if (isList) {
      return isResp3() ? listWithHoles(elements) : LuaTable.listOf(elements);
    }
    boolean isMap = shape == Shape.MAP;
    LuaTable entries = new LuaTable();
    for (int i = 0; i < elements.length; i += isMap ? 2 : 1) {
      entries.set(requireNonNull(elements[i]), isMap ? elements[i + 1] : true);
    }
    return wrap(isMap ? ReplyTables.MAP : ReplyTables.SET, entries);
  }

  /** What {@code #} gives for a list with nils depends on how it grew. */
  private static LuaTable listWithHoles(@Nullable Object[] elements) {
    LuaTable list = new LuaTable();
    for (int i = 0; i < elements.length; i++) {
      list.set(i + 1, elements[i]);
    }
    return list;
  }

  private LuaTable wrap(LuaString type, Object content) {
    allocated += LuaTable.sizeOf(0, 1);
    return ReplyTables.of(type, content);
  }
}
