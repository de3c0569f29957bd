package dev.cinnabar.engine.dispatch;

/**
 * Carries out a command: reads its arguments, looks up, acts and replies. To answer with an error
 * it throws a {@code CommandException}, before its first change.
 */
@FunctionalInterface
public interface Handler {
  void run(Call call);
}
