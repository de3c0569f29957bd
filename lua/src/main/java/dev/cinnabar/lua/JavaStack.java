package dev.cinnabar.lua;

/**
 * Finds out that the thread's stack is nearly full while it is still safe to fail. An overflow in
 * the midst of a host's update, or of a class's initialization, would do lasting damage.
 */
final class JavaStack {
  /** How many Lua calls may be made on the strength of one check. */
  static final int SAFE_DEPTH = 16;

  /** Each level takes 64 bytes or more, however it is compiled. */
  private static final int LEVELS = 512;

  private JavaStack() {}

  /** Throws {@link StackOverflowError} unless 32 KB remain. */
  static void requireRoom() {
    descend(LEVELS, 1, 2, 3, 4, 5, 6);
  }

  private static long descend(int levels, long a, long b, long c, long d, long e, long f) {
    return levels == 0
        ? a
        : (((((descend(levels - 1, b, c, d, e, f, a + levels) ^ a) * b) ^ c) * d) ^ e) * f;
  }
}
