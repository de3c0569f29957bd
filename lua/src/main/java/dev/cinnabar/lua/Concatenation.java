package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A run of {@code ..}, which copies each operand once. */
final class Concatenation extends Node {
  private final NodeList operands;
  private final Origin[] origins;
  private final int line;

  Concatenation(NodeList operands, Origin[] origins, int line) {
    this.operands = operands;
    this.origins = origins;
    this.line = line;
  }

  @Override
  Object[] parts() {
    return new Object[] {operands, origins, line};
  }

  @Override
  @Nullable Object value(Frame frame) {
    @Nullable Object[] values = operands.values(frame, 0);
    frame.line = line;
    // The operator associates to the right, which metamethods can tell.
    int last = values.length - 1;
    while (last > 0) {
      int first = last + 1;
      while (first > 0 && isText(values[first - 1])) {
        first--;
      }
      if (first < last) {
        values[first] = join(frame, values, first, last);
        last = first;
      } else {
        last--;
        values[last] = byHandler(frame, values[last], values[last + 1], last);
      }
    }
    return values[0];
  }

  private static boolean isText(@Nullable Object value) {
    return value instanceof LuaString || value instanceof Double;
  }

  private static LuaString join(Frame frame, @Nullable Object[] values, int first, int last) {
    long length = 0;
    for (int i = first; i <= last; i++) {
      LuaString text = requireNonNull(Lua.toText(values[i]));
      values[i] = text;
      length += text.length();
    }
    frame.charge(LuaString.OVERHEAD + length);
    byte[] joined = new byte[(int) length];
    int end = 0;
    for (int i = first; i <= last; i++) {
      byte[] part = ((LuaString) requireNonNull(values[i])).bytes();
      System.arraycopy(part, 0, joined, end, part.length);
      end += part.length;
    }
    return LuaString.wrap(joined);
  }

  private @Nullable Object byHandler(
      Frame frame, @Nullable Object a, @Nullable Object b, int index) {
    Object handler = Operations.handler(frame, Metamethod.CONCAT, a, b);
    if (handler == null) {
      throw isText(a)
          ? origins[index + 1].misuse(frame, "concatenate", b)
          : origins[index].misuse(frame, "concatenate", a);
    }
    return Lua.first(frame.invoke(handler, a, b));
  }
}
