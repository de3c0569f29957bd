package dev.cinnabar.console.doctor;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.Threads;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The doctor at work on a thread of its own, for a page that asks how far it is. */
public final class Examination implements AutoCloseable {
  /** The report is null until there is something to show. */
  public record Status(boolean running, @Nullable Report report, @Nullable String failure) {}

  private final Threads threads = new Threads("cinnabar-doctor");
  private @Nullable Thread thread;
  private volatile Status status = new Status(false, null, null);

  /** Does nothing while it is running. */
  public synchronized Status start(Cinnabar store) {
    if (!status.running()) {
      status = new Status(true, null, null);
      thread = threads.newThread(() -> examine(store));
      thread.start();
    }
    return status;
  }

  private void examine(Cinnabar store) {
    try {
      Report report =
          Doctor.examine(
              store, Doctor.Limits.USUAL, soFar -> status = new Status(true, soFar, null));
      status = new Status(false, report, null);
    } catch (InterruptedException stopped) {
      status = new Status(false, status.report(), null);
    } catch (RuntimeException e) {
      status = new Status(false, status.report(), Objects.toString(e.getMessage(), e.toString()));
    }
  }

  public Status status() {
    return status;
  }

  /** Keeps what was found so far. */
  public synchronized Status stop() {
    if (thread != null) {
      thread.interrupt();
      threads.join();
    }
    return status;
  }

  @Override
  public void close() {
    stop();
  }
}
