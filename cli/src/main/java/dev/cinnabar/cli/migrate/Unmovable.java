package dev.cinnabar.cli.migrate;

/** One key cannot be copied, though others can. The message says why. */
final class Unmovable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unmovable(String reason) {
    super(reason, null, false, false);
  }
}
