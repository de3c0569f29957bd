package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** The four loops. Each turn counts as a step of work, so that any of them can be killed. */
abstract class Loop extends Step {
  /** The home of a variable that is never used. */
  static final int NOWHERE = Integer.MIN_VALUE;

  private static final int BATCH = 32;

  final Step body;
  final int line;

  Loop(Step body, int line) {
    this.body = body;
    this.line = line;
  }

  /** Turns are numbered from 0, and counted as work in batches. */
  final void countTurn(Frame frame, int number) {
    if ((number & (BATCH - 1)) == 0) {
      frame.at(line).work(BATCH);
    }
  }

  /** The loop's outcome, given that of the turn that ended it. */
  static @Nullable Object leave(Object outcome) {
    return outcome == BREAK ? null : outcome;
  }

  static final class While extends Loop {
    private final Node condition;

    While(Node condition, Step body, int line) {
      super(body, line);
      this.condition = condition;
    }

    @Override
    Object[] parts() {
      return new Object[] {condition, body, line};
    }

    @Override
    @Nullable Object run(Frame frame) {
      for (int turns = 0; condition.isTrue(frame); turns++) {
        countTurn(frame, turns);
        Object outcome = body.run(frame);
        if (outcome != null) {
          return leave(outcome);
        }
      }
      return null;
    }
  }

  static final class Repeat extends Loop {
    private final Node condition;

    Repeat(Step body, Node condition, int line) {
      super(body, line);
      this.condition = condition;
    }

    @Override
    Object[] parts() {
      return new Object[] {body, condition, line};
    }

    @Override
    @Nullable Object run(Frame frame) {
      int turns = 0;
      do {
        countTurn(frame, turns++);
        Object outcome = body.run(frame);
        if (outcome != null) {
          return leave(outcome);
        }
      } while (!condition.isTrue(frame));
      return null;
    }
  }

  /** The numeric {@code for}, which leaves its counter in one of {@link Frame#numbers}. */
  static final class Count extends Loop {
    private final int slot;
    private final Node from;
    private final Node to;
    private final Node by;

    Count(int slot, Node from, Node to, Node by, Step body, int line) {
      super(body, line);
      this.slot = slot;
      this.from = from;
      this.to = to;
      this.by = by;
    }

    @Override
    Object[] parts() {
      return new Object[] {slot, from, to, by, body, line};
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object first = from.value(frame);
      Object second = to.value(frame);
      Object third = by.value(frame);
      double start = bound(frame, first, "initial value");
      double limit = bound(frame, second, "limit");
      double step = bound(frame, third, "step");
      int turns = 0;
      // Lua steps back before its first step forward, and the rounding of that shows.
      for (double i = start - step + step; step > 0 ? i <= limit : i >= limit; i += step) {
        frame.numbers[slot] = i;
        countTurn(frame, turns++);
        Object outcome = body.run(frame);
        if (outcome != null) {
          return leave(outcome);
        }
      }
      return null;
    }

    private double bound(Frame frame, @Nullable Object value, String role) {
      Double number = Operations.toNumber(frame, value);
      if (number == null) {
        throw frame.at(line).fault("'for' " + role + " must be a number");
      }
      return number;
    }
  }

  /**
   * The generic {@code for}. It walks a table itself when the iterator is one of Lua's own. The
   * base is the slot of the iterator, which the state and the control value follow. A variable's
   * home is the index of its slot, or the complement of that of its number.
   */
  static final class Iterate extends Loop {
    private static final Origin GENERATOR = new Origin("", "(for generator)");

    private final int base;
    private final int[] homes;

    Iterate(int base, int[] homes, Step body, int line) {
      super(body, line);
      this.base = base;
      this.homes = homes;
    }

    @Override
    Object[] parts() {
      return new Object[] {base, homes, body, line};
    }

    @Override
    @Nullable Object run(Frame frame) {
      if (homes.length <= 2 && frame.slots[base + 1] instanceof LuaTable table) {
        Object control = frame.slots[base + 2];
        if (frame.slots[base] == BaseLibrary.NEXT && control == null) {
          return overEntries(frame, table);
        } else if (frame.slots[base] == BaseLibrary.NEXT_POSITION && Lua.rawEquals(control, 0.0)) {
          return overPositions(frame, table);
        }
      }
      return byCalls(frame);
    }

    private @Nullable Object overEntries(Frame frame, LuaTable table) {
      int cursor = BaseLibrary.advance(frame, table, 0);
      for (int turns = 0; cursor != 0; turns++) {
        Object key = table.key(cursor);
        put(frame, homes[0], key);
        put(frame, valueHome(), table.value(cursor));
        countTurn(frame, turns);
        Object outcome = body.run(frame);
        if (outcome != null) {
          return leave(outcome);
        }
        int current = table.hasAt(cursor, key) ? cursor : table.cursorOf(key);
        cursor = BaseLibrary.advance(frame, table, current);
      }
      return null;
    }

    private @Nullable Object overPositions(Frame frame, LuaTable table) {
      for (int index = 0; ; index++) {
        Object element = table.elementAt(index);
        if (element == null) {
          return null;
        } else if (element instanceof double[] block) {
          put(frame, valueHome(), NumberBlocks.numberIn(block, index));
        } else {
          put(frame, valueHome(), element);
        }
        put(frame, homes[0], index + 1);
        countTurn(frame, index);
        Object outcome = body.run(frame);
        if (outcome != null) {
          return leave(outcome);
        }
      }
    }

    /** It is here and not in Frame, so that each copy of this class has a profile of its own. */
    private static void put(Frame frame, int home, @Nullable Object value) {
      if (home >= 0) {
        frame.slots[home] = value;
      } else if (value instanceof Double number && !number.isNaN()) {
        put(frame, home, number.doubleValue());
      } else if (home != NOWHERE) {
        frame.setNumber(~home, frame.unbox(value));
      }
    }

    /** The number is not NaN. */
    private static void put(Frame frame, int home, double number) {
      if (home >= 0) {
        frame.slots[home] = Lua.number(number);
      } else if (home != NOWHERE) {
        frame.numbers[~home] = number;
      }
    }

    private int valueHome() {
      return homes.length > 1 ? homes[1] : NOWHERE;
    }

    private @Nullable Object byCalls(Frame frame) {
      @Nullable Object[] slots = frame.slots;
      for (int turns = 0; ; turns++) {
        @Nullable Object[] arguments = {slots[base + 1], slots[base + 2]};
        @Nullable Object[] results =
            Lua.all(frame.at(line).invokeAs(GENERATOR, slots[base], arguments));
        slots[base + 2] = Lua.first(results);
        if (slots[base + 2] == null) {
          return null;
        }
        for (int i = 0; i < homes.length; i++) {
          put(frame, homes[i], i < results.length ? results[i] : null);
        }
        countTurn(frame, turns);
        Object outcome = body.run(frame);
        if (outcome != null) {
          return leave(outcome);
        }
      }
    }
  }
}
