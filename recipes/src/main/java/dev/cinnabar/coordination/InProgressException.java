package dev.cinnabar.coordination;

/** Another caller is running the action for this id. Nothing was run, so ask again later. */
public final class InProgressException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  InProgressException(String message) {
    super(message);
  }
}
