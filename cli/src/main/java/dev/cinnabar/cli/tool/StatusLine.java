package dev.cinnabar.cli.tool;

import java.io.PrintWriter;
import java.time.Duration;

/** A line that is redrawn on a terminal. Elsewhere it is a new line now and then. */
public final class StatusLine implements AutoCloseable {
  /** Some JDKs always have a console, but a scheduled job has no TERM. */
  @SuppressWarnings("SystemConsoleNull")
  private final boolean onTerminal = System.console() != null && System.getenv("TERM") != null;

  private final long nanosBetween = Duration.ofMillis(onTerminal ? 100 : 5000).toNanos();
  private final PrintWriter out;
  private long shownAt = System.nanoTime();
  private boolean open;

  public StatusLine(PrintWriter out) {
    this.out = out;
  }

  /** Whether it is time to show more. */
  public boolean isDue() {
    return System.nanoTime() - shownAt >= nanosBetween;
  }

  public void show(String line) {
    shownAt = System.nanoTime();
    open = onTerminal;
    out.print(onTerminal ? "\r\033[K" + line : line + System.lineSeparator());
    out.flush();
  }

  /** Ends the line, so that a message gets its own. It may be shown again. */
  @Override
  public void close() {
    if (open) {
      out.println();
      out.flush();
    }
    open = false;
  }
}
