package dev.cinnabar.cli.tool;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.backend.lettuce.Servers;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A store as an argument names it. Neither its text nor its errors show a password. */
public final class Address {
  private static final String FILE = "file:";

  /** A password may hold anything, so the last {@code @} ends it. */
  private static final Pattern DATABASE = Pattern.compile("(?s)[^:]*://(?:.*@)?+[^/?#]*/(\\d+).*");

  private final String text;
  private final @Nullable Path path;

  private Address(String text, @Nullable Path path) {
    this.text = text;
    this.path = path;
  }

  public static Address ofPath(String name) {
    return new Address(name, Path.of(name));
  }

  /** The role is what an error calls the argument. */
  public static Address parse(String role, String argument) {
    String uri = argument.strip();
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
  public @Nullable Path path() {
    return path;
  }

  public Cinnabar.Builder builder() {
    return Cinnabar.builder(text);
  }

  public boolean hasLogin() {
    return path == null && text.contains("@");
  }

  public boolean isCluster() {
    return path == null && text.matches("(?is)rediss?-cluster:.*");
  }

  /** The database that the URI names. */
  public OptionalInt database() {
    Matcher named = DATABASE.matcher(text);
    return path == null && named.matches()
        ? OptionalInt.of(Integer.parseInt(named.group(1)))
        : OptionalInt.empty();
  }

  @Override
  public String toString() {
    return path == null ? Servers.parse(text).toString() : text;
  }
}
