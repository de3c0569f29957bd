package dev.cinnabar.lua;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lua's eight types. */
@SuppressWarnings("ImmutableEnumChecker") // A permanent string never changes.
enum Type {
  NIL,
  BOOLEAN,
  NUMBER,
  STRING,
  TABLE,
  FUNCTION,
  USERDATA,
  THREAD;

  final LuaString label = LuaString.permanent(name().toLowerCase(Locale.ROOT));

  static Type of(@Nullable Object value) {
    if (value == null) {
      return NIL;
    } else if (value instanceof LuaString) {
      return STRING;
    } else if (value instanceof Double) {
      return NUMBER;
    } else if (value instanceof LuaTable) {
      return TABLE;
    } else if (value instanceof Boolean) {
      return BOOLEAN;
    } else if (value instanceof LuaFunction) {
      return FUNCTION;
    } else if (value instanceof Userdata) {
      return USERDATA;
    } else if (value instanceof Coroutine) {
      return THREAD;
    }
    throw new IllegalArgumentException("Not a Lua value: " + value.getClass().getName());
  }
}
