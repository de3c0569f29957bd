package dev.cinnabar;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.backend.lettuce.Servers;
import dev.cinnabar.engine.Engine;
import java.nio.file.Path;

/** Where a store is. */
sealed interface Location {
  record Memory() implements Location {}

  record Directory(Path path) implements Location {}

  record Running(Engine engine) implements Location {}

  record Remote(Servers servers) implements Location {}

  static Location parse(String text) {
    String uri = requireNonNull(text, "uri").strip();
    if (uri.equalsIgnoreCase("mem:")) {
      return new Memory();
    }
    if (!uri.regionMatches(true, 0, "file:", 0, 5)) {
      return new Remote(Servers.parse(uri));
    }
    if (uri.length() == 5) {
      throw new IllegalArgumentException("The URI 'file:' needs a directory, as in file:data");
    }
    return new Directory(Path.of(uri.substring(5)));
  }
}
