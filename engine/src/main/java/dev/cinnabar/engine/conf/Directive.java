package dev.cinnabar.engine.conf;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Words;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a {@code redis.conf}, or one flag.
 *
 * @param origin where it was written, for messages
 * @param name in lower case
 * @param values with one char per byte
 */
public record Directive(String origin, String name, List<String> values) {
  private static final String PLAIN_MARKS = "-_./:*@+~&%<>|=,!#()";

  /** Null for a blank line or a comment. */
  static @Nullable Directive parse(String origin, String line) {
    if (line.indexOf(0) >= 0) {
      throw problem(origin, "This is not plain text. Save the file as UTF-8");
    }
    if (line.stripLeading().startsWith("#")) {
      return null;
    }
    List<String> words = split(origin, line);
    return words.isEmpty() ? null : of(origin, words);
  }

  /** The first word is the name. No message shows the others, as any may be a password. */
  static Directive of(String origin, List<String> words) {
    String name = words.isEmpty() ? "" : words.get(0).toLowerCase(Locale.ROOT);
    if (!name.matches("[a-z][a-z0-9_-]*")) {
      throw problem(origin, "Expected a directive's name, then a space and its value");
    }
    return new Directive(origin, name, List.copyOf(words.subList(1, words.size())));
  }

  static List<String> split(String origin, String line) {
    List<byte[]> words = Words.split(Bytes.of(line), 0, line.length());
    if (words == null) {
      throw problem(origin, "A quote is not closed, or is not followed by a space");
    }
    return words.stream().map(Bytes::text).toList();
  }

  /** The value of a directive that takes exactly one. */
  public String onlyValue() {
    if (values.size() == 1) {
      return values.get(0);
    }
    String advice = "";
    if (values.size() > 1) {
      advice =
          values.get(1).startsWith("#")
              ? ". A comment needs a line of its own"
              : ". A value with spaces needs quotes";
    }
    throw problem("'" + name + "' takes one value, not " + values.size() + advice);
  }

  /** An exception that names this directive's place. */
  public IllegalArgumentException problem(String cause) {
    return problem(origin, cause);
  }

  private static IllegalArgumentException problem(String origin, String cause) {
    return new IllegalArgumentException(origin + ": " + cause);
  }

  /** A line of ASCII that splits into exactly these words. */
  static String line(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream())
        .map(Directive::quote)
        .collect(joining(" "));
  }

  private static String quote(String word) {
    if (!word.isEmpty() && word.chars().allMatch(Directive::isPlain)) {
      return word;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (byte next : Bytes.of(word)) {
      if (next == '"' || next == '\\') {
        quoted.append('\\').append((char) next);
      } else if (next >= ' ' && next <= '~') {
        quoted.append((char) next);
      } else {
        quoted.append("\\x").append(HexFormat.of().toHexDigits(next));
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean isPlain(int character) {
    return character < 128
        && (Character.isLetterOrDigit(character) || PLAIN_MARKS.indexOf(character) >= 0);
  }

  /** Leaves out the values, as any may be a password. */
  @Override
  public String toString() {
    return origin + ": " + name;
  }
}
