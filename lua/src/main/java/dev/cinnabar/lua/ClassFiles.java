package dev.cinnabar.lua;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads the bytes of the runtime's own classes. A class loader opens a jar afresh for that, so
 * after an upgrade in place it would give those of another version than the one that is running.
 */
final class ClassFiles {
  private final @Nullable File jar;
  private final long stamp;

  /** The jar is null if the classes do not come from one that is a file of its own. */
  ClassFiles(@Nullable File jar) {
    this.jar = jar;
    stamp = currentStamp();
  }

  static ClassFiles ofRuntime() {
    CodeSource source = ClassFiles.class.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    try {
      File file = location == null ? null : new File(location.toURI());
      return new ClassFiles(file != null && file.isFile() ? file : null);
    } catch (URISyntaxException | IllegalArgumentException notAFile) {
      return new ClassFiles(null);
    }
  }

  /**
   * The bytes that the class was loaded from.
   *
   * @throws IOException also if the jar has changed since this object was made
   */
  byte[] read(Class<?> type) throws IOException {
    String file = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream bytes = type.getResourceAsStream(file)) {
      if (bytes == null || currentStamp() != stamp) {
        throw new IOException(file + " is no longer to be had");
      }
      return bytes.readAllBytes();
    }
  }

  private long currentStamp() {
    return jar == null ? 0 : jar.lastModified();
  }
}
