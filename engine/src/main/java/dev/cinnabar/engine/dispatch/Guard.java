package dev.cinnabar.engine.dispatch;

/**
 * Refuses a command before it runs, by throwing a {@code CommandException}. A guard sees a command
 * when a client sends it, again when {@code EXEC} is about to run it, and when a script calls it.
 */
@FunctionalInterface
public interface Guard {
  /** The order in which guards are asked, which decides whose error a client gets. */
  enum Stage {
    PROTECTED_COMMANDS,
    ACCESS,
    CLUSTER,
    MEMORY,
    STORAGE,
    SUBSCRIPTION,
    BUSY_SCRIPT,
    INJECTED_FAULTS
  }

  void check(Call call);
}
