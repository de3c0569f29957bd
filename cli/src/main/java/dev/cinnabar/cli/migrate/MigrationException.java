package dev.cinnabar.cli.migrate;

/** The target may not have all of the source's data. The message says why, and what to do. */
final class MigrationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MigrationException(String message) {
    super(message);
  }

  static MigrationException sourceChanged(String how) {
    return new MigrationException(
        "The source changed during the migration: "
            + how
            + ". Stop its writers, then migrate again into an emptied target."
            + " --replace mends keys that changed, but keeps those that were deleted");
  }
}
