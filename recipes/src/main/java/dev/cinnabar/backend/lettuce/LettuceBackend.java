package dev.cinnabar.backend.lettuce;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.error.NotAppliedException;
import io.lettuce.core.AbstractRedisClient;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A remote store. */
public final class LettuceBackend {
  private LettuceBackend() {}

  public static Backend connect(
      Servers servers, String namespace, Duration timeout, @Nullable AbstractRedisClient client) {
    throw new NotAppliedException("This build cannot connect to " + servers, null);
  }
}
