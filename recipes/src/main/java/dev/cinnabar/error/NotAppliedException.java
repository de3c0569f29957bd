package dev.cinnabar.error;

import org.jspecify.annotations.Nullable;

/**
 * The store could not be reached or was not ready. The call changed nothing and never will, so it
 * is safe to repeat.
 */
public final class NotAppliedException extends CinnabarException {
  private static final long serialVersionUID = 1L;

  public NotAppliedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public NotAppliedException thrownHere() {
    return new NotAppliedException(String.valueOf(getMessage()), getCause());
  }
}
