package dev.cinnabar.error;

import org.jspecify.annotations.Nullable;

/** A call to the store failed. The subclass tells what is known of its effect. */
public abstract sealed class CinnabarException extends RuntimeException
    permits NotAppliedException, OutcomeUnknownException, RefusedException {
  private static final long serialVersionUID = 1L;

  CinnabarException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The same failure with the caller's stack trace, when it arose on another thread. */
  public abstract CinnabarException thrownHere();
}
