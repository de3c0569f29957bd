package dev.cinnabar.engine.dispatch;

/** Hears of each command that runs, also inside transactions and scripts. */
public interface CommandObserver {
  default void starting(Call call) {}

  /** Also called for a command that failed or has just blocked. */
  default void finished(Call call, long nanos) {}

  /** A client's command is over, with all that it ran, or a timer has done its work. */
  default void settled() {}
}
