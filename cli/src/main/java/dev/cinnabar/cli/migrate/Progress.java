package dev.cinnabar.cli.migrate;

import dev.cinnabar.cli.tool.StatusLine;
import dev.cinnabar.console.inspect.Amounts;
import java.io.PrintWriter;
import java.util.Locale;

/** A bar for each stage. Any thread may advance it. */
final class Progress implements AutoCloseable {
  private static final int WIDTH = 24;

  private final StatusLine line;
  private String stage = "";
  private long expected;
  private long done;
  private long begunAt;

  Progress(PrintWriter out) {
    line = new StatusLine(out);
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
    if (!stage.isEmpty() && line.isDue()) {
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
    int filled = WIDTH * percent / 100;
    line.show(
        String.format(
            Locale.ROOT,
            "%-9s [%s%s] %3d%%  %s, %,.0f a second",
            stage,
            "#".repeat(filled),
            "-".repeat(WIDTH - filled),
            percent,
            Amounts.count(done, "key"),
            1e9 * done / Math.max(1, System.nanoTime() - begunAt)));
  }

  @Override
  public synchronized void close() {
    line.close();
    stage = "";
  }
}
