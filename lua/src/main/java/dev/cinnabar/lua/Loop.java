package dev.cinnabar.lua;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The four loops. Each turn counts as a step of work, so that any of them can be killed. */
abstract class Loop extends Step {
  private static final int BATCH = 32;

  private final Step[] body;
  final int line;

  private Loop(List<Step> body, int line) {
    this.body = body.toArray(Step[]::new);
    this.line = line;
  }

  /** Runs the body. Turns are numbered from 0, and counted as work in batches. */
  final @Nullable Object turn(Frame frame, int number) {
    if (number % BATCH == 0) {
      frame.at(line).work(BATCH);
    }
    return Flow.runAll(body, frame);
  }

  /** The loop's outcome, given that of the turn that ended it. */
  static @Nullable Object leave(Object outcome) {
    return outcome == BREAK ? null : outcome;
  }

  static final class While extends Loop {
    private final Node condition;

    While(Node condition, List<Step> body, int line) {
      super(body, line);
      this.condition = condition;
    }

    @Override
    @Nullable Object run(Frame frame) {
      for (int turns = 0; Node.holds(condition, frame); turns++) {
        Object outcome = turn(frame, turns);
        if (outcome != null) {
          return leave(outcome);
        }
      }
      return null;
    }
  }

  static final class Repeat extends Loop {
    private final Node condition;

    Repeat(List<Step> body, Node condition, int line) {
      super(body, line);
      this.condition = condition;
    }

    @Override
    @Nullable Object run(Frame frame) {
      int turns = 0;
      do {
        Object outcome = turn(frame, turns++);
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
    private final Node[] range;

    Count(int slot, Node[] range, List<Step> body, int line) {
      super(body, line);
      this.slot = slot;
      this.range = range;
    }

    @Override
    @Nullable Object run(Frame frame) {
      Object first = Node.valueOf(range[0], frame);
      Object second = Node.valueOf(range[1], frame);
      Object third = Node.valueOf(range[2], frame);
      double start = bound(frame, first, "initial value");
      double limit = bound(frame, second, "limit");
      double step = bound(frame, third, "step");
      int turns = 0;
      // Lua steps back before its first step forward, and the rounding of that shows.
      for (double i = start - step + step; step > 0 ? i <= limit : i >= limit; i += step) {
        frame.numbers[slot] = i;
        Object outcome = turn(frame, turns++);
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

  /** The generic {@code for}. It walks a table itself when the iterator is one of Lua's own. */
  static final class Iterate extends Loop {
    private static final Origin GENERATOR = new Origin("", "(for generator)");

    /** The slot of the iterator, which the state, the control value and the variables follow. */
    private final int base;

    private final int variables;

    Iterate(int base, int variables, List<Step> body, int line) {
      super(body, line);
      this.base = base;
      this.variables = variables;
    }

    @Override
    @Nullable Object run(Frame frame) {
      if (frame.slots[base + 1] instanceof LuaTable table) {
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
        Object outcome = turnWith(frame, turns, key, table.value(cursor));
        if (outcome != null) {
          return leave(outcome);
        }
        int current = table.hasAt(cursor, key) ? cursor : table.cursorOf(key);
        cursor = BaseLibrary.advance(frame, table, current);
      }
      return null;
    }

    private @Nullable Object overPositions(Frame frame, LuaTable table) {
      for (int position = 1; ; position++) {
        Object value = table.get(position);
        if (value == null) {
          return null;
        }
        Object outcome = turnWith(frame, position - 1, Lua.number(position), value);
        if (outcome != null) {
          return leave(outcome);
        }
      }
    }

    private @Nullable Object turnWith(Frame frame, int turns, Object key, Object value) {
      frame.slots[base + 3] = key;
      for (int i = 1; i < variables; i++) {
        frame.slots[base + 3 + i] = i == 1 ? value : null;
      }
      return turn(frame, turns);
    }

    private @Nullable Object byCalls(Frame frame) {
      @Nullable Object[] slots = frame.slots;
      for (int turns = 0; ; turns++) {
        @Nullable Object[] arguments = {slots[base + 1], slots[base + 2]};
        frame.spread(
            frame.at(line).invokeAs(GENERATOR, slots[base], arguments), base + 3, variables);
        slots[base + 2] = slots[base + 3];
        if (slots[base + 2] == null) {
          return null;
        }
        Object outcome = turn(frame, turns);
        if (outcome != null) {
          return leave(outcome);
        }
      }
    }
  }
}
