package dev.cinnabar.engine.conf;

import dev.cinnabar.engine.config.FileNames;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads {@code --name value ...} as {@code redis-server} does. The argument after a name is a value
 * even if it starts with dashes, unless the name came with its value in one argument.
 */
final class Flags {
  static final String PREFIX = "--";

  private static final String ORIGIN = "Command line";

  /** What the JVM puts for bytes that are not text in the locale's character set. */
  private static final char LOST_BYTE = '\ufffd';

  private Flags() {}

  static List<Directive> parse(List<String> arguments) {
    List<Directive> directives = new ArrayList<>();
    int next = 0;
    while (next < arguments.size()) {
      String flag = text(arguments.get(next++));
      if (!flag.startsWith(PREFIX)) {
        throw new IllegalArgumentException(
            ORIGIN + ": Only the first argument may be a file. After it comes --DIRECTIVE VALUE");
      }
      List<String> words =
          new ArrayList<>(Directive.split(ORIGIN, flag.substring(PREFIX.length())));
      while (next < arguments.size()
          && (awaitsValue(words) || !arguments.get(next).startsWith(PREFIX))) {
        words.add(text(arguments.get(next++)));
      }
      directives.add(Directive.of(ORIGIN, words));
    }
    return directives;
  }

  /** A bare {@code --save} means no save points. */
  private static boolean awaitsValue(List<String> words) {
    return words.size() == 1 && !words.get(0).equalsIgnoreCase(SettingSyntax.SAVE);
  }

  private static String text(String argument) {
    if (argument.indexOf(LOST_BYTE) >= 0) {
      throw new IllegalArgumentException(
          ORIGIN + ": An argument is not text in this locale. Set LANG=C.UTF-8, or use a file");
    }
    return FileNames.encode(argument);
  }
}
