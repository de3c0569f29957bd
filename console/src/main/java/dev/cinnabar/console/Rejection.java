package dev.cinnabar.console;

/** A request that will not be served, with the HTTP status that says why. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  Rejection(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }
}
