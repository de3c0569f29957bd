package dev.cinnabar.engine.rdb;

import java.io.IOException;

/** An RDB that is damaged, or that holds what Cinnabar cannot load. The message says which. */
public final class RdbException extends IOException {
  private static final long serialVersionUID = 1L;

  private final long offset;

  RdbException(String problem, long offset) {
    super(problem);
    this.offset = offset;
  }

  /** How many bytes had been read when the problem showed. */
  public long offset() {
    return offset;
  }
}
