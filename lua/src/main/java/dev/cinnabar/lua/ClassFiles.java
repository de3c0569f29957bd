package dev.cinnabar.lua;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;

/**
 * Reads the bytes of the runtime's own classes. A class loader opens a jar afresh for that, so
 * after an upgrade in place it would give those of another version than the one that is running.
 */
final class ClassFiles {
  private final long stamp = currentStamp();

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

  /** When the jar was last changed, or 0 if the classes do not come from a file of their own. */
  private static long currentStamp() {
    CodeSource source = ClassFiles.class.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    try {
      File jar = location == null ? null : new File(location.toURI());
      return jar != null && jar.isFile() ? jar.lastModified() : 0;
    } catch (URISyntaxException | IllegalArgumentException notAFile) {
      return 0;
    }
  }
}
