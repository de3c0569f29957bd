package dev.cinnabar.lua;

/**
 * The host's hold on a running script. Inside a coroutine these are called on the coroutine's own
 * thread, while the thread that started the script waits.
 */
public interface Limits {
  /** Never kills a script, and lets it hold an eighth of the heap. */
  Limits DEFAULT = new Limits() {};

  /**
   * Called after every 16,384 steps of a script, so never during a short one. To kill the script,
   * throw any unchecked exception other than a {@link LuaError}; no script can catch it.
   */
  default void poll() {}

  /**
   * How many bytes the script may hold. Asked before any allocation that takes the script 256 KB
   * past the last time of asking, so never for a small script. Garbage does not count. A script
   * that needs more gets the error {@code not enough memory}, at the latest when it holds a quarter
   * more than this. What functions keep from one script to the next is for the host to watch, with
   * {@link LuaState#measure}.
   */
  default long memoryLimit() {
    return Runtime.getRuntime().maxMemory() / 8;
  }
}
