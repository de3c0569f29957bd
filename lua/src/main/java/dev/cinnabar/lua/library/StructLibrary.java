package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaTable;
import dev.cinnabar.lua.number.DoubleParser;
import java.util.ArrayList;
import java.util.List;

/** The table {@code struct}, which converts between values and C structures. */
final class StructLibrary {
  private StructLibrary() {}

  static LuaTable create() {
    LuaTable library = new LuaTable(0, 3);
    library.define("pack", StructLibrary::pack);
    library.define("unpack", StructLibrary::unpack);
    library.define("size", StructLibrary::size);
    return library;
  }

  private static Object size(Call call) {
    StructFormat format = new StructFormat(call);
    long total = 0;
    while (format.next()) {
      if (format.option == 's' || (format.option == 'c' && format.size == 0)) {
        throw call.badArgument(
            1, "option '" + (format.option == 's' ? "s" : "c0") + "' has no fixed size");
      }
      total += (long) format.padding(total) + format.size;
    }
    return Lua.number((double) total);
  }

  private static Object pack(Call call) {
    StructFormat format = new StructFormat(call);
    Buffer out = new Buffer(call);
    int argument = 1;
    while (format.next()) {
      out.repeat(0, format.padding(out.length()));
      boolean isText = format.option == 'c' || format.option == 's';
      if (format.option == 'x') {
        out.add(0);
      } else if (++argument > call.count()) {
        throw call.badArgument(argument, (isText ? "string" : "number") + " expected, got nil");
      } else if (isText) {
        packText(call, argument, format, out);
      } else {
        Integers.write(
            out, bitsOf(call.number(argument), format.option), format.size, format.bigEndian);
      }
    }
    return out.finish();
  }

  private static void packText(Call call, int argument, StructFormat format, Buffer out) {
    byte[] text = call.string(argument).bytes();
    if (text.length < format.size) {
      // Redis blames the argument after the one at fault.
      throw call.badArgument(argument + 1, "string too short");
    }
    out.add(text, 0, format.size == 0 ? text.length : format.size);
    out.repeat(0, format.option == 's' ? 1 : 0);
  }

  private static long bitsOf(double number, char option) {
    return switch (option) {
      case 'f' -> Float.floatToRawIntBits((float) number);
      case 'd' -> Double.doubleToRawLongBits(number);
      default -> StringFormat.toUnsigned(number);
    };
  }

  private static Object unpack(Call call) {
    StructFormat format = new StructFormat(call);
    byte[] data = call.string(2).bytes();
    long offset = call.whole(3, 1) - 1;
    if (offset == -1) {
      throw call.badArgument(3, "offset must be 1 or greater");
    }
    List<Object> results = new ArrayList<>();
    while (format.next()) {
      offset += format.padding(offset);
      requireBytes(call, data, offset, format.size);
      if (!call.canReturn(results.size() + 2L)) {
        throw call.error("stack overflow (too many results)");
      }
      offset += unpackOne(call, format, data, (int) offset, results);
    }
    results.add(Lua.number((double) (offset + 1)));
    return results.toArray();
  }

  /** Adds the current option's value to the results, and gives how many bytes it took. */
  private static int unpackOne(
      Call call, StructFormat format, byte[] data, int start, List<Object> results) {
    if (format.option == 's') {
      int end = start;
      while (end < data.length && data[end] != 0) {
        end++;
      }
      if (end == data.length) {
        throw call.error("unfinished string in data");
      }
      results.add(call.newString(data, start, end));
      return end - start + 1;
    } else if (format.option == 'c') {
      long size = format.size == 0 ? takePreviousSize(call, results) : format.size;
      requireBytes(call, data, start, size);
      results.add(call.newString(data, start, start + (int) size));
      return (int) size;
    } else if (format.option != 'x') {
      results.add(
          Lua.number(numberOf(Integers.read(data, start, format.size, format.bigEndian), format)));
    }
    return format.size;
  }

  private static long takePreviousSize(Call call, List<Object> results) {
    Double size = results.isEmpty() ? null : Lua.toNumber(results.remove(results.size() - 1));
    if (size == null) {
      throw call.error("format 'c0' needs a previous size");
    }
    return size.longValue();
  }

  private static double numberOf(long bits, StructFormat format) {
    return switch (format.option) {
      case 'f' -> Float.intBitsToFloat((int) bits);
      case 'd' -> Double.longBitsToDouble(bits);
      case 'b', 'h', 'i', 'l' -> (double) Integers.signed(bits, Math.min(format.size, Long.BYTES));
      default -> DoubleParser.unsigned(bits);
    };
  }

  private static void requireBytes(Call call, byte[] data, long offset, long size) {
    if (offset < 0 || size < 0 || size > data.length - offset) {
      throw call.badArgument(2, "data string too short");
    }
  }
}
