package dev.cinnabar.cli.migrate;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.backend.lettuce.Servers;
import dev.cinnabar.engine.storage.DataFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One end of a migration, as the user named it. Neither its text nor its errors show a password.
 */
final class Address {
  private static final String FILE = "file:";

  /** A password may hold anything, so the last {@code @} ends it. */
  private static final Pattern DATABASE = Pattern.compile("(?s)[^:]*://(?:.*@)?+[^/?#]*/(\\d+).*");

  private final String text;
  private final @Nullable Path path;

  private Address(String text, @Nullable Path path) {
    this.text = text;
    this.path = path;
  }

  static Address ofSource(String text) {
    boolean isPath = !text.isBlank() && (!text.matches("(?s).*[:@].*") || new File(text).exists());
    Address source = isPath ? new Address(text, Path.of(text)) : parse("FROM", text.strip());
    Path path = source.path;
    if (path != null && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
      throw new IllegalArgumentException("There is no file or directory " + path.toAbsolutePath());
    }
    if (path != null && Files.isDirectory(path) && !new DataFiles(path).exist()) {
      throw new IllegalArgumentException(
          path.toAbsolutePath() + " is no data directory: it has no appendonlydir or dump.rdb");
    }
    return source;
  }

  static Address ofTarget(String text) {
    Address target = parse("TO", text.strip());
    Path path = target.path;
    if (path != null
        && !Files.isDirectory(path)
        && (Files.exists(path) || path.toString().endsWith(".rdb"))) {
      throw new IllegalArgumentException("TO must be a directory, but is the file " + path);
    }
    return target;
  }

  private static Address parse(String role, String uri) {
    if (uri.regionMatches(true, 0, FILE, 0, FILE.length()) && uri.length() > FILE.length()) {
      return new Address(uri, Path.of(uri.substring(FILE.length())));
    }
    if (!uri.matches("(?is)redis[a-z-]*://.*")) {
      throw new IllegalArgumentException(
          role
              + " must be file:PATH, or start with redis://, rediss://, redis-sentinel:// or"
              + " redis-cluster://");
    }
    try {
      Servers.parse(uri);
    } catch (IllegalArgumentException e) {
      // In a malformed URI there is no telling which part is the password.
      throw new IllegalArgumentException(
          String.valueOf(e.getMessage()).replaceFirst("(?s)^The URI '.*'", role));
    }
    return new Address(uri, null);
  }

  /** The file or directory, or null for a server. */
  @Nullable Path path() {
    return path;
  }

  Cinnabar.Builder builder() {
    return Cinnabar.builder(text);
  }

  boolean isCluster() {
    return path == null && text.matches("(?is)rediss?-cluster:.*");
  }

  /** The database that the URI names. */
  OptionalInt database() {
    Matcher named = DATABASE.matcher(text);
    return path == null && named.matches()
        ? OptionalInt.of(Integer.parseInt(named.group(1)))
        : OptionalInt.empty();
  }

  /** The one database to copy, if the URI or the option names any. */
  OptionalInt choose(@Nullable Integer option) {
    if (option == null) {
      return database();
    }
    if (option < 0) {
      throw new IllegalArgumentException("--database is " + option + ", but must be 0 or more");
    }
    if (database().orElse(option) != option) {
      throw new IllegalArgumentException(
          "--database is " + option + ", but FROM names database " + database().getAsInt());
    }
    return OptionalInt.of(option);
  }

  /** A target that holds the source would load it, and one inside the source would change it. */
  void requireApartFrom(Address source) throws IOException {
    if (path != null && source.path != null) {
      Path from = real(source.path);
      Path to = real(path.toAbsolutePath());
      if (from.startsWith(to) || to.startsWith(from)) {
        throw new IllegalArgumentException(
            "The source is the target, or one lies in the other: " + from + " and " + to);
      }
    }
  }

  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return Files.exists(path) || parent == null
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName()).normalize();
  }

  @Override
  public String toString() {
    return path == null ? Servers.parse(text).toString() : text;
  }
}
