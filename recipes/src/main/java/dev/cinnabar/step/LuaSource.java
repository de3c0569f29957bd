package dev.cinnabar.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a script from resources, and pastes in what it includes and the built-ins that it uses. */
public final class LuaSource {
  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^[ \\t]*-- ?include +(\\S+\\.lua)[ \\t]*$");
  private static final Pattern CLOCK = Pattern.compile("\\bnow_[mu]s\\b");
  private static final Pattern DIGITS = Pattern.compile("\\bdigits\\b");
  private static final Pattern MEMO = Pattern.compile("\\bmemo\\b");
  private static final Pattern SCRIPT_WIDE =
      Pattern.compile("(?m)^(?:(?!--).)*?\\b(KEYS|ARGV) *\\[");

  private LuaSource() {}

  /** The text of a resource beside a class, or at an absolute path. */
  public static String read(Class<?> owner, String resource) {
    try (InputStream in = owner.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IllegalArgumentException(
            "There is no resource " + resource + " for " + owner.getName());
      }
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n").replace("\uFEFF", "");
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the resource " + resource, e);
    }
  }

  static String load(Class<?> owner, String resource) {
    String folder = "/" + owner.getPackageName().replace('.', '/') + "/";
    String body = expand(owner, resolve(folder, resource), new HashSet<>());
    if (SCRIPT_WIDE.matcher(body).find()) {
      throw new IllegalArgumentException(
          "The step " + resource + " uses KEYS or ARGV, but must use keys and args");
    }
    return body + "\n";
  }

  /** A whole script, preceded by the built-in functions that it uses. */
  public static String withBuiltIns(String script) {
    return builtIn(CLOCK, "clock.lua", script)
        + builtIn(DIGITS, "digits.lua", script)
        + builtIn(MEMO, "memo.lua", script)
        + script;
  }

  private static String builtIn(Pattern use, String resource, String body) {
    return use.matcher(body).find() ? read(LuaSource.class, resource) : "";
  }

  private static String expand(Class<?> owner, String path, Set<String> pasted) {
    if (!pasted.add(path)) {
      return "";
    }
    return INCLUDE
        .matcher(read(owner, path))
        .replaceAll(
            line -> Matcher.quoteReplacement(expand(owner, resolve(path, line.group(1)), pasted)));
  }

  private static String resolve(String base, String resource) {
    return URI.create(base).resolve(resource).getPath();
  }
}
