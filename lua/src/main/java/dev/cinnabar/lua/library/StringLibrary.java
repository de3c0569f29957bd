package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;

/** The table {@code string}. Letters are those of ASCII, as in C's default locale. */
final class StringLibrary {
  private StringLibrary() {}

  static LuaTable create() {
    LuaTable library = new LuaTable(0, 15);
    library.define("byte", StringLibrary::codes);
    library.define("char", StringLibrary::fromCodes);
    library.define("dump", StringLibrary::dump);
    library.define("find", PatternFunctions::find);
    library.define("format", StringFormat::format);
    library.define("gmatch", PatternFunctions::iterate);
    library.set("gfind", library.get("gmatch"));
    library.define("gsub", PatternFunctions::substitute);
    library.define("len", call -> Lua.number(call.string(1).length()));
    library.define("lower", call -> changeCase(call, 'A', 'a'));
    library.define("match", PatternFunctions::match);
    library.define("rep", StringLibrary::repeat);
    library.define("reverse", StringLibrary::reverse);
    library.define("sub", StringLibrary::substring);
    library.define("upper", call -> changeCase(call, 'a', 'A'));
    return library;
  }

  /** A position counted from 1, given one that counts from the end if it is negative. */
  static long absolute(long position, int length) {
    return position < 0 ? Math.max(position + length + 1, 0) : position;
  }

  private static Object substring(Call call) {
    byte[] text = call.string(1).bytes();
    long first = Math.max(absolute(call.whole(2), text.length), 1);
    long last = Math.min(absolute(call.whole(3, -1), text.length), text.length);
    return first > last ? LuaString.EMPTY : call.newString(text, (int) first - 1, (int) last);
  }

  private static Object codes(Call call) {
    byte[] text = call.string(1).bytes();
    long start = absolute(call.whole(2, 1), text.length);
    long last = Math.min(absolute(call.whole(3, start), text.length), text.length);
    long first = Math.max(start, 1);
    if (first > last) {
      return Lua.NOTHING;
    } else if (!call.canReturn(last - first + 1)) {
      throw call.error("stack overflow (string slice too long)");
    }
    Object[] codes = new Object[(int) (last - first + 1)];
    call.work(codes.length >> 2);
    for (int i = 0; i < codes.length; i++) {
      codes[i] = Lua.number(text[(int) first - 1 + i] & 0xff);
    }
    return codes;
  }

  private static Object fromCodes(Call call) {
    byte[] text = allocate(call, call.count());
    for (int i = 0; i < text.length; i++) {
      int code = call.integer(i + 1);
      if (code < 0 || code > 255) {
        throw call.badArgument(i + 1, "invalid value");
      }
      text[i] = (byte) code;
    }
    return LuaString.wrap(text);
  }

  /** There is no bytecode to dump, and none could be loaded. */
  private static Object dump(Call call) {
    call.function(1);
    throw call.error("unable to dump given function");
  }

  private static Object changeCase(Call call, char fromA, char toA) {
    byte[] text = call.string(1).bytes();
    byte[] changed = allocate(call, text.length);
    for (int i = 0; i < text.length; i++) {
      int letter = text[i] - fromA;
      changed[i] = letter >= 0 && letter < 26 ? (byte) (toA + letter) : text[i];
    }
    return LuaString.wrap(changed);
  }

  private static Object repeat(Call call) {
    byte[] text = call.string(1).bytes();
    byte[] repeated = allocate(call, (long) text.length * Math.max(call.integer(2), 0));
    int filled = Math.min(text.length, repeated.length);
    System.arraycopy(text, 0, repeated, 0, filled);
    while (filled < repeated.length) {
      int more = Math.min(filled, repeated.length - filled);
      System.arraycopy(repeated, 0, repeated, filled, more);
      filled += more;
    }
    return LuaString.wrap(repeated);
  }

  private static Object reverse(Call call) {
    byte[] text = call.string(1).bytes();
    byte[] reversed = allocate(call, text.length);
    for (int i = 0; i < text.length; i++) {
      reversed[i] = text[text.length - 1 - i];
    }
    return LuaString.wrap(reversed);
  }

  private static byte[] allocate(Call call, long length) {
    call.charge(LuaString.OVERHEAD + length);
    return new byte[(int) length];
  }
}
