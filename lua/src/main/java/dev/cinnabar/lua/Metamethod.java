package dev.cinnabar.lua;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of a metatable that mean something to the runtime. */
@SuppressWarnings("ImmutableEnumChecker") // A permanent string never changes.
enum Metamethod {
  INDEX,
  NEWINDEX,
  CALL,
  ADD,
  SUB,
  MUL,
  DIV,
  MOD,
  POW,
  UNM,
  CONCAT,
  LEN,
  EQ,
  LT,
  LE,
  TOSTRING,
  METATABLE;

  final LuaString key = LuaString.permanent("__" + name().toLowerCase(Locale.ROOT));

  /** The value's handler for this event, or null. */
  @Nullable Object of(@Nullable Object value, LuaState state) {
    LuaTable metatable = state.metatableOf(value);
    return metatable == null ? null : metatable.get(key);
  }
}
