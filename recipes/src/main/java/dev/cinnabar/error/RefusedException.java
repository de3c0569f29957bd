package dev.cinnabar.error;

/**
 * The store answered with an error, such as {@code WRONGTYPE} or {@code OOM}, or a step returned
 * one. What a step wrote before its error stays written.
 */
public final class RefusedException extends CinnabarException {
  private static final long serialVersionUID = 1L;

  private final String error;

  public RefusedException(String error) {
    super(error, null);
    this.error = error;
  }

  @Override
  public String getMessage() {
    return error;
  }

  /** The error's first word. Unlike the rest, it is the same on every backend. */
  public String code() {
    int space = error.indexOf(' ');
    return space < 0 ? error : error.substring(0, space);
  }

  @Override
  public RefusedException thrownHere() {
    return new RefusedException(error);
  }
}
