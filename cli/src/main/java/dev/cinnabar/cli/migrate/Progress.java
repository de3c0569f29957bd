package dev.cinnabar.cli.migrate;

import dev.cinnabar.console.inspect.Amounts;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** A bar that is redrawn on a terminal. Elsewhere it is a line now and then. */
final class Progress implements AutoCloseable {
  private static final int WIDTH = 24;

  /** Some JDKs always have a console, but a scheduled job has no TERM. */
  @SuppressWarnings("SystemConsoleNull")
  private final boolean onTerminal = System.console() != null && System.getenv("TERM") != null;

  private final long nanosBetween = Duration.ofMillis(onTerminal ? 100 : 5000).toNanos();
  private final PrintWriter out;
  private String stage = "";
  private long expected;
  private long done;
  private long begunAt;
  private long shownAt;

  Progress(PrintWriter out) {
    this.out = out;
  }

  synchronized void begin(String name, long keys) {
    stage = name;
    expected = keys;
    done = 0;
    begunAt = System.nanoTime();
    show(0);
  }

  synchronized void advance(int keys) {
    done += keys;
    if (!stage.isEmpty() && System.nanoTime() - shownAt >= nanosBetween) {
      show((int) Math.min(99, Amounts.percent(done, expected)));
    }
  }

  /** Ends a stage that went well, and tells how many keys it had. */
  synchronized long end() {
    show(100);
    close();
    return done;
  }

  private void show(int percent) {
    shownAt = System.nanoTime();
    int filled = WIDTH * percent / 100;
    String line =
        String.format(
            Locale.ROOT,
            "%-9s [%s%s] %3d%%  %s, %,.0f a second",
            stage,
            "#".repeat(filled),
            "-".repeat(WIDTH - filled),
            percent,
            Amounts.count(done, "key"),
            1e9 * done / Math.max(1, shownAt - begunAt));
    out.print(onTerminal ? "\r\033[K" + line : line + System.lineSeparator());
    out.flush();
  }

  /** Ends the line, so that a message gets its own. */
  @Override
  public synchronized void close() {
    if (onTerminal && !stage.isEmpty()) {
      out.println();
      out.flush();
    }
    stage = "";
  }
}
