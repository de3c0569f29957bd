package dev.cinnabar.lua.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaTable;
import java.util.HexFormat;
import java.util.function.IntBinaryOperator;

/** The table {@code bit}: operations on signed 32-bit integers. */
final class BitLibrary {
  /** Adding this rounds a double to an integer and leaves that in the low bits of the sum. */
  private static final double ROUNDER = 0x1.8p52;

  private BitLibrary() {}

  static LuaTable create() {
    LuaTable library = new LuaTable(0, 12);
    library.define("tobit", call -> Lua.number(bits(call, 1)));
    library.define("bnot", call -> Lua.number(~bits(call, 1)));
    library.define("band", call -> fold(call, (a, b) -> a & b));
    library.define("bor", call -> fold(call, (a, b) -> a | b));
    library.define("bxor", call -> fold(call, (a, b) -> a ^ b));
    library.define("lshift", call -> Lua.number(bits(call, 1) << bits(call, 2)));
    library.define("rshift", call -> Lua.number(bits(call, 1) >>> bits(call, 2)));
    library.define("arshift", call -> Lua.number(bits(call, 1) >> bits(call, 2)));
    library.define("rol", call -> Lua.number(Integer.rotateLeft(bits(call, 1), bits(call, 2))));
    library.define("ror", call -> Lua.number(Integer.rotateRight(bits(call, 1), bits(call, 2))));
    library.define("bswap", call -> Lua.number(Integer.reverseBytes(bits(call, 1))));
    library.define("tohex", BitLibrary::toHex);
    return library;
  }

  private static int bits(Call call, int position) {
    return (int) Double.doubleToRawLongBits(call.number(position) + ROUNDER);
  }

  private static Object fold(Call call, IntBinaryOperator operator) {
    int result = bits(call, 1);
    for (int i = call.count(); i > 1; i--) {
      result = operator.applyAsInt(result, bits(call, i));
    }
    return Lua.number(result);
  }

  private static Object toHex(Call call) {
    int value = bits(call, 1);
    int wanted = call.count() < 2 ? 8 : bits(call, 2);
    HexFormat hex = wanted < 0 ? HexFormat.of().withUpperCase() : HexFormat.of();
    int digits = (int) Math.min(Math.abs((long) wanted), 8);
    return call.newString(hex.toHexDigits(value).getBytes(ISO_8859_1), 8 - digits, 8);
  }
}
