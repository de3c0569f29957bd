package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import org.jspecify.annotations.Nullable;

/** Reads MessagePack values. Like Redis's, it knows neither the binary nor the extension types. */
final class MessagePackDecoder {
  /** About where Lua's stack of 8,000 values, two to a level, runs out in Redis. */
  private static final int MAX_DEPTH = 4000;

  private final Call call;
  private final byte[] input;
  private int position;

  MessagePackDecoder(Call call, byte[] input, int position) {
    this.call = call;
    this.input = input;
    this.position = position;
  }

  int position() {
    return position;
  }

  @Nullable Object next() {
    return value(1);
  }

  private @Nullable Object value(int depth) {
    call.work(1);
    int tag = (int) unsigned(1);
    if (tag < 0x80 || tag >= 0xe0) {
      return Lua.number((byte) tag);
    } else if (tag < 0xa0) {
      return table(tag < 0x90, tag & 0x0f, depth);
    } else if (tag < 0xc0) {
      return string(tag & 0x1f);
    }
    return switch (tag) {
      case 0xc0 -> null;
      case 0xc2, 0xc3 -> tag == 0xc3;
      case 0xca -> Lua.number(Float.intBitsToFloat((int) unsigned(4)));
      case 0xcb -> Lua.number(Double.longBitsToDouble(unsigned(8)));
      case 0xcc, 0xcd, 0xce, 0xcf -> Lua.number((double) unsigned(1 << (tag - 0xcc)));
      case 0xd0, 0xd1, 0xd2, 0xd3 -> signed(1 << (tag - 0xd0));
      case 0xd9, 0xda, 0xdb -> string(unsigned(1 << (tag - 0xd9)));
      case 0xdc, 0xdd, 0xde, 0xdf -> table(tag >= 0xde, unsigned(tag % 2 == 0 ? 2 : 4), depth);
      default -> throw call.error("Bad data format in input.");
    };
  }

  /** The stated size is not trusted: the table grows as its elements are read. */
  private LuaTable table(boolean isMap, long size, int depth) {
    if (depth >= MAX_DEPTH) {
      throw call.error(
          "stack overflow (in function mp_decode_to_lua_" + (isMap ? "hash)" : "array)"));
    }
    call.charge(LuaTable.OVERHEAD);
    LuaTable table = new LuaTable();
    for (long i = 1; i <= size; i++) {
      Object key = isMap ? value(depth + 1) : Lua.number((double) i);
      call.rawSet(table, key, value(depth + 1));
    }
    return table;
  }

  private LuaString string(long length) {
    return call.newString(input, take(length), position);
  }

  private Double signed(int size) {
    return Lua.number((double) Integers.signed(unsigned(size), size));
  }

  private long unsigned(int size) {
    return Integers.read(input, take(size), size, true);
  }

  /** Moves past this many bytes, and gives the index of the first. */
  private int take(long count) {
    if (count > input.length - position) {
      throw call.error("Missing bytes in input.");
    }
    position += (int) count;
    return position - (int) count;
  }
}
