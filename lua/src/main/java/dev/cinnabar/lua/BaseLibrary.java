package dev.cinnabar.lua;

import dev.cinnabar.lua.number.DoubleParser;
import org.jspecify.annotations.Nullable;

/** The basic functions that work on values: all but those of {@link EnvironmentLibrary}. */
final class BaseLibrary {
  /** The iterators of {@code pairs} and {@code ipairs}, which loops recognize. */
  static final LuaFunction NEXT = permanent(BaseLibrary::next);

  static final LuaFunction NEXT_POSITION = permanent(BaseLibrary::nextPosition);

  private static final Double ZERO = 0.0;

  private BaseLibrary() {}

  private static LuaFunction permanent(LuaFunction.Body body) {
    LuaFunction function = LuaFunction.pure(body);
    function.mark = Allocation.PERMANENT;
    return function;
  }

  static void install(LuaTable globals) {
    globals.set("_G", globals);
    globals.set("_VERSION", LuaString.of("Lua 5.1"));
    globals.set("next", NEXT);
    globals.define("assert", BaseLibrary::check);
    globals.define("error", BaseLibrary::error);
    globals.define("getmetatable", BaseLibrary::getMetatable);
    globals.define("ipairs", call -> new Object[] {NEXT_POSITION, call.table(1), ZERO});
    globals.define("newproxy", BaseLibrary::newProxy);
    globals.define("pairs", call -> new Object[] {NEXT, call.table(1), null});
    globals.define("pcall", Call::protectedCall);
    globals.define("rawequal", call -> Lua.rawEquals(call.any(1), call.any(2)));
    globals.define("rawget", call -> call.table(1).get(call.any(2)));
    globals.define("rawset", BaseLibrary::rawSet);
    globals.define("select", BaseLibrary::select);
    globals.define("setmetatable", BaseLibrary::setMetatable);
    globals.define("tonumber", BaseLibrary::toNumber);
    globals.define("tostring", BaseLibrary::toText);
    globals.define("type", call -> Type.of(call.any(1)).label);
    globals.define("unpack", BaseLibrary::unpack);
    globals.define("xpcall", BaseLibrary::callWithHandler);
  }

  private static Object check(Call call) {
    if (!Lua.isTrue(call.any(1))) {
      throw call.error(call.get(2) == null ? "assertion failed!" : call.string(2).asInC());
    }
    return call.from(1);
  }

  private static Object error(Call call) {
    int level = call.integer(2, 1);
    LuaString message = Lua.toText(call.get(1));
    if (message == null || level <= 0) {
      throw new LuaError(call.get(1));
    }
    call.charge(3L * message.length());
    Activation blamed = EnvironmentLibrary.atLevel(call, level);
    throw new LuaError((blamed == null ? "" : blamed.position()) + message);
  }

  private static Object callWithHandler(Call call) {
    Object handler = call.any(2);
    Object problem;
    try {
      return Lua.prepend(true, Lua.all(call.invoke(call.get(1))));
    } catch (LuaError error) {
      problem = call.caught(error);
    }
    // As in Lua, an error in the handler goes to the handler, until the nesting would be too deep.
    for (int nesting = call.state.nesting;
        handler instanceof LuaFunction && nesting < Activation.MAX_NESTING;
        nesting++) {
      try {
        return new Object[] {false, Lua.first(call.invoke(handler, problem))};
      } catch (LuaError error) {
        problem = call.caught(error);
      }
    }
    return new Object[] {false, LuaString.of("error in error handling")};
  }

  private static @Nullable Object getMetatable(Call call) {
    Object value = call.any(1);
    Object standIn = Metamethod.METATABLE.of(value, call.state);
    return standIn != null ? standIn : call.state.metatableOf(value);
  }

  private static Object setMetatable(Call call) {
    LuaTable table = call.table(1);
    if (call.count() < 2 || !(call.get(2) == null || call.get(2) instanceof LuaTable)) {
      throw call.badArgument(2, "nil or table expected");
    } else if (Metamethod.METATABLE.of(table, call.state) != null) {
      throw call.error("cannot change a protected metatable");
    }
    call.requireWritable(table);
    table.metatable = (LuaTable) call.get(2);
    return table;
  }

  private static Object newProxy(Call call) {
    call.charge(2L * LuaTable.OVERHEAD);
    Object model = call.get(1);
    if (model instanceof Userdata proxy && proxy.metatable != null) {
      return new Userdata(proxy.metatable);
    } else if (model != null && !(model instanceof Boolean)) {
      throw call.badArgument(1, "boolean or proxy expected");
    }
    return new Userdata(Lua.isTrue(model) ? new LuaTable() : null);
  }

  private static Object rawSet(Call call) {
    LuaTable table = call.table(1);
    call.rawSet(table, call.any(2), call.any(3));
    return table;
  }

  private static @Nullable Object next(Call call) {
    LuaTable table = call.table(1);
    int cursor = advance(call, table, table.cursorOf(call.get(2)));
    return cursor == 0 ? null : new Object[] {table.key(cursor), table.value(cursor)};
  }

  /** {@link LuaTable#next} for a script, which pays for the empty stretch that is passed over. */
  static int advance(Activation where, LuaTable table, int cursor) {
    if (cursor == HashPart.ABSENT) {
      throw new LuaError("invalid key to 'next'").raisedIn(where);
    }
    int next = table.next(cursor);
    where.work(((next == 0 ? table.capacity() : next) - cursor) >> 3);
    return next;
  }

  private static Object nextPosition(Call call) {
    int position = call.integer(2) + 1;
    Object value = call.table(1).get(position);
    return value == null ? Lua.NOTHING : new Object[] {Lua.number(position), value};
  }

  private static Object select(Call call) {
    if (call.get(1) instanceof LuaString text && text.length() > 0 && text.bytes()[0] == '#') {
      return Lua.number(call.count() - 1);
    }
    int index = call.integer(1);
    int skipped = index < 0 ? call.count() + index : Math.min(index, call.count());
    if (skipped < 1) {
      throw call.badArgument(1, "index out of range");
    }
    return call.from(skipped + 1);
  }

  private static Object unpack(Call call) {
    LuaTable table = call.table(1);
    int first = call.integer(2, 1);
    long count = (long) (call.get(3) == null ? table.length() : call.integer(3)) - first + 1;
    if (count <= 0) {
      return Lua.NOTHING;
    } else if (!call.canReturn(count)) {
      throw call.error("too many results to unpack");
    }
    call.work(count >> 2);
    @Nullable Object[] values = new Object[(int) count];
    for (int i = 0; i < values.length; i++) {
      values[i] = table.get(first + i);
    }
    return values;
  }

  private static @Nullable Object toNumber(Call call) {
    int base = call.integer(2, 10);
    if (base == 10) {
      return Operations.toNumber(call, call.any(1));
    }
    byte[] text = call.string(1).bytes();
    if (base < 2 || base > 36) {
      throw call.badArgument(2, "base out of range");
    }
    call.work(text.length);
    return DoubleParser.parseUnsigned(text, base);
  }

  private static @Nullable Object toText(Call call) {
    Object value = call.any(1);
    Object handler = value instanceof Double ? null : Metamethod.TOSTRING.of(value, call.state);
    if (handler != null) {
      return Lua.first(call.invoke(handler, value));
    }
    call.charge(LuaString.OVERHEAD + 24L);
    LuaString text = Lua.toText(value);
    if (text != null) {
      return text;
    } else if (value == null || value instanceof Boolean) {
      return LuaString.of(value == null ? "nil" : value.toString());
    }
    String address =
        value == Userdata.NULL ? "(nil)" : "0x" + Long.toHexString(1L << 32 | value.hashCode());
    return LuaString.of(Lua.typeName(value) + ": " + address);
  }
}
