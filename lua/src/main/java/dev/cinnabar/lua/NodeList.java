package dev.cinnabar.lua;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list of arguments, operands or results. It may have an open end: a final call or {@code ...},
 * all of whose values join the list.
 */
abstract class NodeList extends Node {
  static NodeList of(List<Node> nodes, @Nullable Node openEnd) {
    int size = nodes.size();
    return new Link(
        size > 0 ? nodes.get(0) : null,
        size > 1 ? nodes.get(1) : null,
        size > 2 ? nodes.get(2) : null,
        size > 3 ? of(nodes.subList(3, size), openEnd) : null,
        size > 3 ? null : openEnd,
        openEnd == null ? size : size + 1);
  }

  /** The values in a new array, after {@code offset} elements that are left for the caller. */
  abstract @Nullable Object[] values(Frame frame, int offset);

  /**
   * Computes all the values, and puts those that fit between two indexes of an array of nils.
   *
   * @return the values of the open end, if it gave an array of them
   */
  abstract @Nullable Object @Nullable [] fill(
      Frame frame, @Nullable Object[] target, int from, int to);

  @Override
  @Nullable Object value(Frame frame) {
    return Lua.first(results(frame));
  }

  @Override
  Object results(Frame frame) {
    return values(frame, 0);
  }

  /** Three nodes, so that each is called from a place of its own, and the rest. */
  static final class Link extends NodeList {
    private final @Nullable Node first;
    private final @Nullable Node second;
    private final @Nullable Node third;
    private final @Nullable NodeList rest;
    private final @Nullable Node openEnd;
    private final int size;

    Link(
        @Nullable Node first,
        @Nullable Node second,
        @Nullable Node third,
        @Nullable NodeList rest,
        @Nullable Node openEnd,
        int size) {
      this.first = first;
      this.second = second;
      this.third = third;
      this.rest = rest;
      this.openEnd = openEnd;
      this.size = size;
    }

    @Override
    @Nullable Object[] parts() {
      return new Object[] {first, second, third, rest, openEnd, size};
    }

    @Override
    @Nullable Object[] values(Frame frame, int offset) {
      int length = offset + size;
      @Nullable Object[] values = length == 0 ? Lua.NOTHING : new Object[length];
      @Nullable Object[] last = fill(frame, values, offset, length);
      if (last == null) {
        return values;
      }
      frame.charge(Census.arrayBytes(length - 1L + last.length));
      if (last.length != 1) {
        values = Arrays.copyOf(values, length - 1 + last.length);
        System.arraycopy(last, 0, values, length - 1, last.length);
      }
      return values;
    }

    @Override
    @Nullable Object @Nullable [] fill(Frame frame, @Nullable Object[] target, int from, int to) {
      if (first != null) {
        put(target, from, to, first.value(frame));
      }
      if (second != null) {
        put(target, from + 1, to, second.value(frame));
      }
      if (third != null) {
        put(target, from + 2, to, third.value(frame));
      }
      if (openEnd == null) {
        return rest == null ? null : rest.fill(frame, target, from + 3, to);
      }
      Object results = openEnd.results(frame);
      int at = from + size - 1;
      if (!(results instanceof Object[] several)) {
        put(target, at, to, results);
        return null;
      }
      for (int i = 0; i < several.length && at + i < to; i++) {
        target[at + i] = several[i];
      }
      return several;
    }

    private static void put(@Nullable Object[] target, int at, int to, @Nullable Object value) {
      if (at < to) {
        target[at] = value;
      }
    }
  }
}
