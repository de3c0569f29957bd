package dev.cinnabar.spring;

import java.time.Duration;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;

/** A {@link RateLimited} method did not run, as its limit is used up. A web request gets a 429. */
@ResponseStatus(HttpStatus.TOO_MANY_REQUESTS)
public final class RateLimitedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Duration retryAfter;

  RateLimitedException(String name, Duration retryAfter) {
    super("The limit '%s' is used up: try again after %s".formatted(name, retryAfter));
    this.retryAfter = retryAfter;
  }

  /** How long until the same call fits, if no other takes the permit first. */
  public Duration retryAfter() {
    return retryAfter;
  }
}
