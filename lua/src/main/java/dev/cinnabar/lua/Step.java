package dev.cinnabar.lua;

import org.jspecify.annotations.Nullable;

/** A compiled statement. */
abstract class Step extends Code {
  /** The outcome of {@code break}. */
  static final Object BREAK = new Object();

  /**
   * Runs the statement.
   *
   * @return null to go on with the next one; or else {@link #BREAK}, the function's results (a lone
   *     nil being in an array), or the {@link Frame} of a tail call
   */
  abstract @Nullable Object run(Frame frame);
}
