package dev.cinnabar.coordination;

/** A lease ended before its holder released it, so another may have held the subject meanwhile. */
public final class LeaseLostException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  LeaseLostException(String message) {
    super(message);
  }
}
