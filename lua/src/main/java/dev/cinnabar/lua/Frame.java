package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A call of a Lua function: its local variables, and the line that it is on. */
final class Frame extends Activation {
  /** Where a fresh Redis stops. */
  static final int MAX_DEPTH = 16_384;

  private static final int FEW_SLOTS = 4;
  private static final double[] NO_NUMBERS = new double[0];

  Closure closure;
  @Nullable Object[] slots;

  /** The locals that usually hold numbers. NaN says that the value is in {@link #slots} instead. */
  double[] numbers;

  @Nullable Object[] varargs = Lua.NOTHING;

  /** The value of the last {@link Node#number} that gave NaN. */
  @Nullable Object spilled;

  /** Set before anything that can fail or call out, rather than for every statement. */
  int line;

  /** How many callers this frame has replaced by tail calls. */
  int tailCalls;

  private Frame(Activation caller, Closure closure, @Nullable Object[] slots, double[] numbers) {
    super(caller.state, caller, caller.depth + 1);
    this.closure = closure;
    this.slots = slots;
    this.numbers = numbers;
  }

  /** The arrays come first, since only stores into the newest object escape the write barrier. */
  static Frame of(Activation caller, Closure closure) {
    Prototype prototype = closure.prototype;
    // An array whose length the JIT knows is much cheaper to make.
    @Nullable Object[] slots =
        prototype.slots() <= FEW_SLOTS ? new Object[FEW_SLOTS] : new Object[prototype.slots()];
    double[] numbers = prototype.numbers() == 0 ? NO_NUMBERS : new double[prototype.numbers()];
    return new Frame(caller, closure, slots, numbers);
  }

  /** Runs the function, and then any that it tail-calls, and gives the results. */
  @Nullable Object run() {
    Frame frame = this;
    try {
      if (depth > state.provenDepth) {
        goDeeper();
      }
      while (true) {
        frame.work(1);
        Object outcome = frame.closure.prototype.body().run(frame);
        if (!(outcome instanceof Frame next)) {
          return outcome == null ? Lua.NOTHING : outcome;
        }
        next.caller = caller;
        next.depth = depth;
        next.tailCalls = Math.min(frame.tailCalls + 1, MAX_DEPTH);
        frame = next;
      }
    } catch (StackOverflowError overflow) {
      if (state.overflowSite == null && frame.line != 0) {
        state.overflowSite = frame;
      }
      throw overflow;
    }
  }

  private void goDeeper() {
    Activation from = requireNonNull(caller);
    if (depth >= MAX_DEPTH) {
      throw from.fault("stack overflow");
    }
    from.charge(JavaStack.SAFE_DEPTH * ownBytes());
    JavaStack.requireRoom();
    state.provenDepth = Math.min(depth + JavaStack.SAFE_DEPTH, MAX_DEPTH - 1);
  }

  /** A value in the form that {@link Node#number} gives. */
  double unbox(@Nullable Object value) {
    if (value instanceof Double number && !number.isNaN()) {
      return number;
    }
    spilled = value;
    return Double.NaN;
  }

  /** The result of arithmetic in the form that {@link Node#number} gives. */
  double result(double number) {
    if (Double.isNaN(number)) {
      spilled = number;
    }
    return number;
  }

  /** The value that {@link Node#number} has just given. */
  @Nullable Object box(double number) {
    return Double.isNaN(number) ? spilled : Lua.number(number);
  }

  /** Sets one of {@link #numbers} to what {@link Node#number} has just given. */
  void setNumber(int slot, double number) {
    numbers[slot] = number;
    if (Double.isNaN(number)) {
      slots[slot] = spilled;
    }
  }

  /** Puts results in {@code count} slots, with nil for any that are missing. */
  void spread(@Nullable Object results, int firstSlot, int count) {
    int given = 1;
    if (results instanceof Object[] several) {
      given = Math.min(several.length, count);
      for (int i = 0; i < given; i++) {
        slots[firstSlot + i] = several[i];
      }
    } else {
      slots[firstSlot] = results;
    }
    for (int i = given; i < count; i++) {
      slots[firstSlot + i] = null;
    }
  }

  /** This frame, once it has noted the line that it is on. */
  Frame at(int line) {
    this.line = line;
    return this;
  }

  @Override
  public int line() {
    return line;
  }

  @Override
  public String chunkName() {
    return closure.prototype.chunk().name;
  }

  @Override
  String position() {
    return closure.prototype.chunk().position(line);
  }

  private long ownBytes() {
    return 96 + 4L * slots.length + 8L * numbers.length;
  }

  @Override
  long survey(Census census) {
    census.add(closure);
    census.addAll(slots);
    return ownBytes() + census.addAll(varargs);
  }
}
