package dev.cinnabar.lua;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A list of arguments or results.
 *
 * @param openEnd a final call or {@code ...}, all of whose values join the list
 */
record NodeList(Node[] fixed, @Nullable Node openEnd) {
  /** The values in a new array, after {@code offset} elements that are left for the caller. */
  @Nullable Object[] values(Frame frame, int offset) {
    if (openEnd == null && offset + fixed.length <= 3) {
      return few(frame, offset);
    }
    int length = offset + fixed.length;
    @Nullable Object[] values = new Object[openEnd == null ? length : length + 1];
    for (int i = 0; i < fixed.length; i++) {
      values[offset + i] = Node.valueOf(fixed[i], frame);
    }
    if (openEnd == null) {
      return values;
    }
    Object results = openEnd.results(frame);
    if (!(results instanceof Object[] rest)) {
      values[length] = results;
      return values;
    }
    frame.charge(Census.arrayBytes((long) length + rest.length));
    values = Arrays.copyOf(values, length + rest.length);
    System.arraycopy(rest, 0, values, length, rest.length);
    return values;
  }

  /** An array whose length the JIT knows, and that is filled at once, is much cheaper to make. */
  private @Nullable Object[] few(Frame frame, int offset) {
    return switch (offset + fixed.length) {
      case 0 -> Lua.NOTHING;
      case 1 -> {
        Object first = at(frame, -offset);
        yield new Object[] {first};
      }
      case 2 -> {
        Object first = at(frame, -offset);
        Object second = at(frame, 1 - offset);
        yield new Object[] {first, second};
      }
      default -> {
        Object first = at(frame, -offset);
        Object second = at(frame, 1 - offset);
        Object third = at(frame, 2 - offset);
        yield new Object[] {first, second, third};
      }
    };
  }

  private @Nullable Object at(Frame frame, int index) {
    return index < 0 ? null : Node.valueOf(fixed[index], frame);
  }

  /** Computes the values straight into a callee's parameters, from {@code offset} on. */
  void pass(Frame frame, Frame callee, int offset, int parameters) {
    int slot = offset;
    for (Node argument : fixed) {
      Object value = Node.valueOf(argument, frame);
      if (slot < parameters) {
        callee.slots[slot++] = value;
      }
    }
    if (openEnd != null) {
      Object results = openEnd.results(frame);
      if (slot < parameters) {
        callee.spread(results, slot, parameters - slot);
      }
    }
  }
}
