package dev.cinnabar.cli;

import java.util.concurrent.CompletableFuture;

/** SIGTERM and Ctrl-C. */
final class Signals {
  private Signals() {}

  /** Asks the program to stop, and ends the process when it has an exit code. */
  static void onStop(Runnable stop, CompletableFuture<Integer> exitCode) {
    Runnable hook =
        () -> {
          stop.run();
          // Only halting can replace the exit code that the JVM gives to a signal.
          Runtime.getRuntime().halt(exitCode.join());
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook, "cinnabar-stop"));
  }
}
