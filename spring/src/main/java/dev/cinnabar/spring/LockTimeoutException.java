package dev.cinnabar.spring;

import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/** A {@link Locked} method did not run, as its lock stayed taken. A web request gets a 409. */
@ResponseStatus(HttpStatus.CONFLICT)
public final class LockTimeoutException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LockTimeoutException(String message) {
    super(message);
  }
}
