package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** What the operators do in general, with conversions, metamethods and errors. */
final class Operations {
  private static final int MAX_HANDLER_CHAIN = 100;

  private Operations() {}

  static @Nullable Object index(
      Activation where, Origin origin, @Nullable Object container, @Nullable Object key) {
    Object found = container instanceof LuaTable table ? table.get(key) : null;
    return found != null ? found : indexMissing(where, origin, container, key);
  }

  /** Indexes a value that is not a table, or is one without the key. */
  static @Nullable Object indexMissing(
      Activation where, Origin origin, @Nullable Object container, @Nullable Object key) {
    Object current = container;
    for (int hops = 0; hops < MAX_HANDLER_CHAIN; hops++) {
      Object handler = Metamethod.INDEX.of(current, where.state);
      if (handler == null) {
        if (current instanceof LuaTable) {
          return null;
        }
        throw (hops == 0 ? origin : Origin.UNKNOWN).misuse(where, "index", current);
      } else if (handler instanceof LuaFunction) {
        return Lua.first(where.invoke(handler, current, key));
      }
      Object found = handler instanceof LuaTable table ? table.get(key) : null;
      if (found != null) {
        return found;
      }
      current = handler;
    }
    throw where.fault("loop in gettable");
  }

  static void store(
      Activation where,
      Origin origin,
      @Nullable Object container,
      @Nullable Object key,
      @Nullable Object value) {
    Object current = container;
    for (int hops = 0; hops < MAX_HANDLER_CHAIN; hops++) {
      Object handler = Metamethod.NEWINDEX.of(current, where.state);
      if (current instanceof LuaTable table) {
        where.requireWritable(table);
        Object validKey = where.validKey(key);
        if (handler == null || table.get(validKey) != null) {
          table.put(validKey, value, where);
          return;
        }
      } else if (handler == null) {
        throw (hops == 0 ? origin : Origin.UNKNOWN).misuse(where, "index", current);
      }
      if (handler instanceof LuaFunction) {
        where.invoke(handler, current, key, value);
        return;
      }
      current = handler;
    }
    throw where.fault("loop in settable");
  }

  /** {@link Lua#toNumber}, counting the work of reading a long string. */
  static @Nullable Double toNumber(Activation where, @Nullable Object value) {
    if (value instanceof LuaString text) {
      where.work(text.length() >> 2);
    }
    return Lua.toNumber(value);
  }

  /** The handler of the first operand, or else of the second. */
  static @Nullable Object handler(
      Activation where, Metamethod event, @Nullable Object a, @Nullable Object b) {
    Object handler = event.of(a, where.state);
    return handler != null ? handler : event.of(b, where.state);
  }

  static boolean areEqual(Activation where, @Nullable Object a, @Nullable Object b) {
    if (a instanceof LuaString text) {
      where.work(text.length() >> 6);
      return text.equals(b);
    } else if (Lua.rawEquals(a, b)) {
      return true;
    }
    boolean mayHaveHandlers =
        (a instanceof LuaTable && b instanceof LuaTable)
            || (a instanceof Userdata && b instanceof Userdata);
    return mayHaveHandlers && Lua.isTrue(askSharedHandler(where, Metamethod.EQ, a, b));
  }

  static boolean isLess(Activation where, @Nullable Object a, @Nullable Object b) {
    if (a instanceof Double x && b instanceof Double y) {
      return x < y;
    } else if (a instanceof LuaString x && b instanceof LuaString y) {
      return compare(where, x, y) < 0;
    }
    Boolean less = askSharedHandler(where, Metamethod.LT, a, b);
    if (less == null) {
      throw incomparable(where, a, b);
    }
    return less;
  }

  static boolean isAtMost(Activation where, @Nullable Object a, @Nullable Object b) {
    if (a instanceof Double x && b instanceof Double y) {
      return x <= y;
    } else if (a instanceof LuaString x && b instanceof LuaString y) {
      return compare(where, x, y) <= 0;
    }
    Boolean atMost = askSharedHandler(where, Metamethod.LE, a, b);
    if (atMost != null) {
      return atMost;
    }
    Boolean greater = askSharedHandler(where, Metamethod.LT, b, a);
    if (greater == null) {
      throw incomparable(where, a, b);
    }
    return !greater;
  }

  private static int compare(Activation where, LuaString a, LuaString b) {
    where.work(Math.min(a.length(), b.length()) >> 6);
    return a.compareTo(b);
  }

  /** The answer of a handler that both operands have, or null if there is none. */
  private static @Nullable Boolean askSharedHandler(
      Activation where, Metamethod event, @Nullable Object a, @Nullable Object b) {
    Object handler = event.of(a, where.state);
    if (handler == null
        || Type.of(a) != Type.of(b)
        || !Lua.rawEquals(handler, event.of(b, where.state))) {
      return null;
    }
    return Lua.isTrue(Lua.first(where.invoke(handler, a, b)));
  }

  private static LuaError incomparable(Activation where, @Nullable Object a, @Nullable Object b) {
    String first = Lua.typeName(a);
    String second = Lua.typeName(b);
    // Lua tells the names apart by their third letter, which "string" and "thread" share.
    boolean alike = first.charAt(2) == second.charAt(2);
    return where.fault(
        "attempt to compare " + (alike ? "two " + first + " values" : first + " with " + second));
  }
}
