package dev.cinnabar.lua;

import dev.cinnabar.lua.syntax.Expression;
import org.jspecify.annotations.Nullable;

/**
 * The variable or field that a value came from, for error messages.
 *
 * @param kind {@code local}, {@code global}, {@code upvalue}, {@code field} or {@code method};
 *     empty if the value has no name
 */
record Origin(String kind, String name) {
  static final Origin UNKNOWN = new Origin("", "?");

  static Origin of(Expression source) {
    if (source instanceof Expression.Parenthesized group) {
      return of(group.inner());
    } else if (source instanceof Expression.Local local) {
      return new Origin("local", local.variable().name());
    } else if (source instanceof Expression.Upvalue upvalue) {
      return new Origin("upvalue", upvalue.variable().name());
    } else if (source instanceof Expression.Global global) {
      return new Origin("global", global.name());
    } else if (source instanceof Expression.Index index) {
      return new Origin(
          "field",
          index.key() instanceof Expression.Literal key && key.value() instanceof String name
              ? name
              : "?");
    }
    return UNKNOWN;
  }

  boolean isMethod() {
    return kind.equals("method");
  }

  /** The error for an action that this value's type does not allow. */
  LuaError misuse(Activation where, String action, @Nullable Object value) {
    String type = "a " + Lua.typeName(value) + " value";
    return where.fault(
        "attempt to "
            + action
            + " "
            + (kind.isEmpty() ? type : kind + " '" + name + "' (" + type + ")"));
  }
}
