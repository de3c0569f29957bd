package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import org.jspecify.annotations.Nullable;

/** One run of {@code cmsgpack.pack}. What MessagePack cannot hold becomes nil. */
final class MessagePackEncoder {
  private static final int MAX_DEPTH = 16;

  private final Call call;
  private final Buffer out;

  MessagePackEncoder(Call call) {
    this.call = call;
    out = new Buffer(call);
  }

  LuaString encode() {
    if (call.count() == 0) {
      throw call.badArgument(0, "MessagePack pack needs input.");
    }
    for (int i = 1; i <= call.count(); i++) {
      value(call.get(i), 0);
    }
    return out.finish();
  }

  private void value(@Nullable Object value, int depth) {
    if (value instanceof LuaString text) {
      string(text.bytes());
    } else if (value instanceof Double number) {
      number(number);
    } else if (value instanceof Boolean flag) {
      out.add(flag ? 0xc3 : 0xc2);
    } else if (value instanceof LuaTable table && depth < MAX_DEPTH) {
      table(table, depth + 1);
    } else {
      out.add(0xc0);
    }
  }

  private void string(byte[] text) {
    if (text.length >= 32 && text.length < 256) {
      tagged(0xd9, text.length, 1);
    } else {
      header(text.length, 32, 0xa0, 0xda);
    }
    out.add(text);
  }

  private void number(double number) {
    long whole = (long) number;
    if ((double) whole == number) {
      integer(whole);
    } else if ((double) (float) number == number) {
      tagged(0xca, Float.floatToRawIntBits((float) number), 4);
    } else {
      tagged(0xcb, Double.doubleToRawLongBits(number), 8);
    }
  }

  private void integer(long value) {
    if (value >= -32 && value < 128) {
      out.add((int) value);
      return;
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value << 1 : value);
    int widthClass = 0;
    while (bits > 8 << widthClass) {
      widthClass++;
    }
    tagged((value < 0 ? 0xd0 : 0xcc) + widthClass, value, 1 << widthClass);
  }

  private void table(LuaTable table, int depth) {
    call.work(table.capacity());
    int count = 0;
    double largest = 0;
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      count++;
      largest =
          table.key(at) instanceof Double key && key >= 1 && key == key.intValue()
              ? Math.max(largest, key)
              : Double.NaN;
    }
    if (largest == count) {
      header(count, 16, 0x90, 0xdc);
      for (int i = 1; i <= count; i++) {
        value(table.get(i), depth);
      }
    } else {
      header(count, 16, 0x80, 0xde);
      for (int at = table.next(0); at != 0; at = table.next(at)) {
        value(table.key(at), depth);
        value(table.value(at), depth);
      }
    }
  }

  /** A size, inside the tag if it is small, or else after the tag for 16 bits or the next one. */
  private void header(int size, int smallLimit, int smallTag, int tag16) {
    if (size < smallLimit) {
      out.add(smallTag | size);
    } else if (size < 1 << 16) {
      tagged(tag16, size, 2);
    } else {
      tagged(tag16 + 1, size, 4);
    }
  }

  private void tagged(int tag, long bits, int size) {
    out.add(tag);
    Integers.write(out, bits, size, true);
  }
}
