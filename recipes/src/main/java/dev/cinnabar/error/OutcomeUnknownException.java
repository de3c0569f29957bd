package dev.cinnabar.error;

import org.jspecify.annotations.Nullable;

/** A write was sent, but not confirmed in time. It is applied once or not at all. */
public final class OutcomeUnknownException extends CinnabarException {
  private static final long serialVersionUID = 1L;

  public OutcomeUnknownException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public OutcomeUnknownException thrownHere() {
    return new OutcomeUnknownException(String.valueOf(getMessage()), getCause());
  }
}
