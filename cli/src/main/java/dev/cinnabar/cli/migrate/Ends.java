package dev.cinnabar.cli.migrate;

import dev.cinnabar.cli.tool.Address;
import dev.cinnabar.cli.tool.FrozenDirectory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The source and the target, checked as far as they can be before either is opened. */
record Ends(Address from, Address to) {
  static Ends of(String from, String to) throws IOException {
    Ends ends = new Ends(source(from), target(to));
    ends.requireApart();
    return ends;
  }

  private static Address source(String text) {
    boolean isPath = !text.isBlank() && (!text.matches("(?s).*[:@].*") || new File(text).exists());
    Address source = isPath ? Address.ofPath(text) : Address.parse("FROM", text);
    Path path = source.path();
    if (path != null && !Files.isRegularFile(path)) {
      if (!Files.isDirectory(path)) {
        throw new IllegalArgumentException(
            "There is no file or directory " + path.toAbsolutePath());
      }
      FrozenDirectory.requireData(path);
    }
    return source;
  }

  private static Address target(String text) {
    Address target = Address.parse("TO", text);
    Path path = target.path();
    if (path != null
        && !Files.isDirectory(path)
        && (Files.exists(path) || path.toString().endsWith(".rdb"))) {
      throw new IllegalArgumentException("TO must be a directory, but is the file " + path);
    }
    return target;
  }

  /** A target that holds the source would load it, and one inside the source would change it. */
  private void requireApart() throws IOException {
    Path sourcePath = from.path();
    Path targetPath = to.path();
    if (sourcePath != null && targetPath != null) {
      Path source = real(sourcePath);
      Path target = real(targetPath.toAbsolutePath());
      if (source.startsWith(target) || target.startsWith(source)) {
        throw new IllegalArgumentException(
            "The source is the target, or one lies in the other: " + source + " and " + target);
      }
    }
  }

  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return Files.exists(path) || parent == null
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName()).normalize();
  }

  /** The one database to copy, if FROM or the option names any. */
  OptionalInt choose(@Nullable Integer option) {
    if (option == null) {
      return from.database();
    }
    if (option < 0) {
      throw new IllegalArgumentException("--database is " + option + ", but must be 0 or more");
    }
    if (from.database().orElse(option) != option) {
      throw new IllegalArgumentException(
          "--database is " + option + ", but FROM names database " + from.database().getAsInt());
    }
    return OptionalInt.of(option);
  }
}
