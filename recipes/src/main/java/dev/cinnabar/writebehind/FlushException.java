package dev.cinnabar.writebehind;

/** The writer threw. What it did not write still waits for the next flush. */
public final class FlushException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  FlushException(String message, Throwable cause) {
    super(message, cause);
  }
}
