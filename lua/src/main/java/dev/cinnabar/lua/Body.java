package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** The statements of a function or loop, which are specialized once they have run many times. */
final class Body extends Step {
  private static final int ATTEMPTS = 128;

  /** Defining a class takes much stack, so it waits for a call that is no deeper than this. */
  private static final int MAX_DEPTH = 64;

  private Step code;
  private int runs;
  private int attemptsLeft = ATTEMPTS;

  Body(Step code) {
    this.code = code;
  }

  Step code() {
    return code;
  }

  @Override
  @Nullable Object run(Frame frame) {
    if (attemptsLeft > 0 && ++runs >= frame.state.specializer.patience) {
      specialize(frame);
    }
    return code.run(frame);
  }

  private void specialize(Frame frame) {
    // The next attempt comes soon.
    runs -= 1 + runs / 64;
    attemptsLeft--;
    Step special = frame.depth <= MAX_DEPTH ? frame.state.specializer.attempt(code) : null;
    if (special != null) {
      code = special;
      attemptsLeft = 0;
    }
  }
}
