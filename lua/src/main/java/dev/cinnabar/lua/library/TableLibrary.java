package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaFunction;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import org.jspecify.annotations.Nullable;

/** The table {@code table}. Like Lua's, it ignores metamethods. */
final class TableLibrary {
  private TableLibrary() {}

  static LuaTable create() {
    LuaTable library = new LuaTable(0, 9);
    library.define("concat", TableLibrary::concat);
    library.define("foreach", TableLibrary::forEach);
    library.define("foreachi", TableLibrary::forEachPosition);
    library.define("getn", call -> Lua.number(call.table(1).length()));
    library.define("maxn", TableLibrary::largestNumber);
    library.define("insert", TableLibrary::insert);
    library.define("remove", TableLibrary::remove);
    library.define("setn", TableLibrary::setLength);
    library.define("sort", TableSort::sort);
    return library;
  }

  private static Object concat(Call call) {
    byte[] separator = (call.get(2) == null ? LuaString.EMPTY : call.string(2)).bytes();
    LuaTable table = call.table(1);
    int first = call.integer(3, 1);
    int last = call.integer(4, table.length());
    Buffer out = new Buffer(call);
    for (long i = first; i <= last; i++) {
      call.work(1);
      Object value = table.get((int) i);
      LuaString text = Lua.toText(value);
      if (text == null) {
        throw call.error(
            "invalid value (" + Lua.typeName(value) + ") at index " + i + " in table for 'concat'");
      }
      out.add(separator, 0, i == first ? 0 : separator.length);
      out.add(text.bytes());
    }
    return out.finish();
  }

  private static Object forEach(Call call) {
    LuaTable table = call.table(1);
    LuaFunction visitor = call.function(2);
    call.work(table.capacity() >> 3);
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      Object result = Lua.first(call.invoke(visitor, table.key(at), table.value(at)));
      if (result != null) {
        return result;
      }
    }
    return Lua.NOTHING;
  }

  private static Object forEachPosition(Call call) {
    LuaTable table = call.table(1);
    LuaFunction visitor = call.function(2);
    int length = table.length();
    for (int i = 1; i <= length; i++) {
      Object result = Lua.first(call.invoke(visitor, Lua.number(i), table.get(i)));
      if (result != null) {
        return result;
      }
    }
    return Lua.NOTHING;
  }

  private static Object largestNumber(Call call) {
    LuaTable table = call.table(1);
    call.work(table.capacity());
    double largest = 0;
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      if (table.key(at) instanceof Double key && key > largest) {
        largest = key;
      }
    }
    return Lua.number(largest);
  }

  private static Object insert(Call call) {
    LuaTable table = call.table(1);
    if (call.count() != 2 && call.count() != 3) {
      throw call.error("wrong number of arguments to 'insert'");
    }
    int end = table.length() + 1;
    int position = call.count() == 2 ? end : call.integer(2);
    for (int i = end; i > position; i--) {
      call.work(1);
      call.rawSet(table, i, table.get(i - 1));
    }
    call.rawSet(table, position, call.get(call.count()));
    return Lua.NOTHING;
  }

  private static @Nullable Object remove(Call call) {
    LuaTable table = call.table(1);
    int last = table.length();
    int position = call.integer(2, last);
    if (position < 1 || position > last) {
      return Lua.NOTHING;
    }
    Object removed = table.get(position);
    for (int i = position; i < last; i++) {
      call.work(1);
      call.rawSet(table, i, table.get(i + 1));
    }
    call.rawSet(table, last, null);
    return removed;
  }

  private static Object setLength(Call call) {
    call.table(1);
    throw call.error("'setn' is obsolete");
  }
}
