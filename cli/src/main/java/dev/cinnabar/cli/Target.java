package dev.cinnabar.cli;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The store that a URI names, to be opened any number of times. It must exist already. */
final class Target implements AutoCloseable {
  static final String HELP =
      "redis://HOST:PORT, redis-sentinel://..., redis-cluster://... or file:PATH";

  private static final String FILE = "file:";

  private final String uri;
  private final @Nullable Engine engine;

  Target(String text) {
    uri = text.strip();
    // It refuses a URI that is malformed.
    Cinnabar.builder(uri);
    if (uri.regionMatches(true, 0, FILE, 0, FILE.length())) {
      Path directory = Path.of(uri.substring(FILE.length()));
      if (!Files.isDirectory(directory)) {
        throw new IllegalArgumentException("There is no directory " + directory.toAbsolutePath());
      }
      engine = Engine.open(directory);
    } else {
      engine = uri.equalsIgnoreCase("mem:") ? Engine.inMemory() : null;
    }
  }

  Cinnabar.Builder builder() {
    return engine == null ? Cinnabar.builder(uri) : Cinnabar.builder(engine);
  }

  boolean hasLogin() {
    return engine == null && uri.contains("@");
  }

  @Override
  public void close() {
    if (engine != null) {
      engine.close();
    }
  }
}
