package dev.cinnabar.console.view;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cinnabar.KeyScan;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * As much of a scan as one request may take. No index finds keys by name, so a rare one takes many
 * requests, each of which answers promptly.
 *
 * @param lookedAt about how many keys were tried
 * @param next where to go on, or null at the end
 */
public record Stretch(long lookedAt, @Nullable String next) {
  private static final long PATIENCE = MILLISECONDS.toNanos(150);
  private static final int STEP = 500;

  /** Passes each step's keys to a reader, which answers whether it wants more. */
  static Stretch scan(KeyScan scan, String from, Predicate<List<byte[]>> reader) {
    long start = System.nanoTime();
    long lookedAt = 0;
    Optional<Cursor> next = Optional.of(new Cursor(from, STEP));
    boolean wanted = true;
    while (next.isPresent() && wanted) {
      Page<byte[]> page = scan.keys(next.get());
      lookedAt += STEP;
      next = page.next();
      wanted = reader.test(page.items()) && System.nanoTime() - start < PATIENCE;
    }
    return new Stretch(lookedAt, next.map(Cursor::token).orElse(null));
  }
}
