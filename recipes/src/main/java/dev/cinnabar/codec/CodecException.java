package dev.cinnabar.codec;

import org.jspecify.annotations.Nullable;

/** A value could not be written, or stored bytes could not be read as the type that was named. */
public final class CodecException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CodecException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
