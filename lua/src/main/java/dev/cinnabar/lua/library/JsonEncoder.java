package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaError;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import dev.cinnabar.lua.Userdata;
import dev.cinnabar.lua.number.DoubleFormat;
import org.jspecify.annotations.Nullable;

/** One run of {@code cjson.encode}. */
final class JsonEncoder {
  /** The bytes that have an escape of one letter, and those letters. */
  static final String ESCAPED = "\"\\/\b\f\n\r\t";

  static final String ESCAPE_LETTERS = "\"\\/bfnrt";

  private static final boolean[] NEEDS_ESCAPE = new boolean[256];

  static {
    for (int c = 0; c < NEEDS_ESCAPE.length; c++) {
      NEEDS_ESCAPE[c] = c < ' ' || c == 127 || ESCAPED.indexOf(c) >= 0;
    }
  }

  private final Call call;
  private final JsonLibrary settings;
  private final Buffer out;

  JsonEncoder(Call call, JsonLibrary settings) {
    this.call = call;
    this.settings = settings;
    out = new Buffer(call);
  }

  LuaString encode() {
    value(call.get(1), 1);
    return out.finish();
  }

  private void value(@Nullable Object value, int depth) {
    if (value instanceof LuaString text) {
      string(text.bytes());
    } else if (value instanceof Double number) {
      number(number);
    } else if (value instanceof LuaTable table) {
      table(table, depth);
    } else if (value instanceof Boolean flag) {
      out.add(flag.toString());
    } else if (value == null || value == Userdata.NULL) {
      out.add("null");
    } else {
      throw refusal(value, "type not supported");
    }
  }

  private void table(LuaTable table, int depth) {
    if (depth > settings.encodeDepth) {
      throw call.error("Cannot serialise, excessive nesting (" + depth + ")");
    }
    call.work(table.capacity());
    int length = arrayLength(table);
    if (length == 0) {
      object(table, depth);
      return;
    }
    for (int i = 0; i < length; i++) {
      out.add(i == 0 ? '[' : ',');
      value(table.get(i + 1), depth + 1);
    }
    out.add(']');
  }

  /** The length of the array that the table is written as, or 0 if it is an object. */
  private int arrayLength(LuaTable table) {
    int length = 0;
    long items = 0;
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      if (!(table.key(at) instanceof Double key && key >= 1 && Math.floor(key) == key)) {
        return 0;
      }
      length = Math.max(length, key.intValue());
      items++;
    }
    if (settings.sparseRatio == 0
        || length <= items * settings.sparseRatio
        || length <= settings.sparseSafe) {
      return length;
    } else if (settings.convertsSparseArrays()) {
      return 0;
    }
    throw refusal(table, "excessively sparse array");
  }

  private void object(LuaTable table, int depth) {
    out.add('{');
    int first = table.next(0);
    for (int at = first; at != 0; at = table.next(at)) {
      if (at != first) {
        out.add(',');
      }
      key(table.key(at));
      out.add(':');
      value(table.value(at), depth + 1);
    }
    out.add('}');
  }

  private void key(Object key) {
    if (key instanceof LuaString text) {
      string(text.bytes());
    } else if (key instanceof Double number) {
      out.add('"');
      number(number);
      out.add('"');
    } else {
      throw refusal(key, "table key must be a number or string");
    }
  }

  private void number(double number) {
    if (Double.isFinite(number)) {
      out.add(DoubleFormat.general(number, settings.precision));
    } else if (settings.refusesToEncodeInvalidNumbers()) {
      throw refusal(number, "must not be NaN or Inf");
    } else if (settings.encodesInvalidNumbersAsNull()) {
      out.add("null");
    } else {
      out.add(Double.isNaN(number) ? "nan" : number < 0 ? "-inf" : "inf");
    }
  }

  private void string(byte[] text) {
    out.add('"');
    int copied = 0;
    for (int i = 0; i < text.length; i++) {
      int c = text[i] & 0xff;
      if (NEEDS_ESCAPE[c]) {
        out.add(text, copied, i);
        escape(c);
        copied = i + 1;
      }
    }
    out.add(text, copied, text.length);
    out.add('"');
  }

  private void escape(int c) {
    out.add('\\');
    int known = ESCAPED.indexOf(c);
    if (known >= 0) {
      out.add(ESCAPE_LETTERS.charAt(known));
    } else {
      out.add("u00");
      out.add(Character.forDigit(c >> 4, 16));
      out.add(Character.forDigit(c & 15, 16));
    }
  }

  private LuaError refusal(Object value, String reason) {
    return call.error("Cannot serialise " + Lua.typeName(value) + ": " + reason);
  }
}
