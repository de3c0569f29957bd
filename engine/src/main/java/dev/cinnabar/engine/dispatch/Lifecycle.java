package dev.cinnabar.engine.dispatch;

import java.util.ArrayList;
import java.util.List;

/** What features do when their engine starts and stops. */
final class Lifecycle {
  final List<Runnable> onStart = new ArrayList<>();
  final List<Runnable> onStop = new ArrayList<>();
  final List<Runnable> afterStop = new ArrayList<>();

  /** Runs each action once, even if an earlier one fails, and then throws the first failure. */
  static void runAll(List<Runnable> actions) {
    if (!actions.isEmpty()) {
      Runnable action = actions.remove(0);
      try {
        action.run();
      } finally {
        runAll(actions);
      }
    }
  }
}
