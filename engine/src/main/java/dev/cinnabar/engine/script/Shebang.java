package dev.cinnabar.engine.script;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Words;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The first line of a library or script, such as {@code #!lua flags=no-writes}. */
final class Shebang {
  private static final int MARK_LENGTH = 2;

  private Shebang() {}

  static boolean isIn(byte[] source) {
    return source.length >= MARK_LENGTH && source[0] == '#' && source[1] == '!';
  }

  /** The code after any shebang. It keeps the line's end, so that line numbers stay right. */
  static byte[] strip(byte[] source) {
    return isIn(source) ? Arrays.copyOfRange(source, lineEnd(source), source.length) : source;
  }

  /** The flags that a script's shebang declares. */
  static Set<ScriptFlag> flagsOfScript(byte[] source) {
    List<String> words =
        words(source, "Invalid script shebang", "Invalid engine in script shebang");
    if (!words.get(0).equals("#!lua")) {
      throw Errors.error("Unexpected engine in script shebang: " + words.get(0));
    }
    Set<ScriptFlag> flags = EnumSet.noneOf(ScriptFlag.class);
    for (String option : words.subList(1, words.size())) {
      if (!option.startsWith("flags=")) {
        throw Errors.error("Unknown lua shebang option: " + option);
      }
      addFlags(valueOf(option), flags);
    }
    return flags;
  }

  /** False also if the shebang is faulty: running the script will say how. */
  static boolean declaresNoWrites(byte[] source) {
    try {
      return isIn(source) && flagsOfScript(source).contains(ScriptFlag.NO_WRITES);
    } catch (CommandException faulty) {
      return false;
    }
  }

  private static void addFlags(String labels, Set<ScriptFlag> flags) {
    for (String label : labels.isEmpty() ? new String[0] : labels.split(",", -1)) {
      ScriptFlag flag = ScriptFlag.labelled(label);
      if (flag == null) {
        throw Errors.error("Unexpected flag in script shebang: " + label);
      }
      flags.add(flag);
    }
  }

  /** The name that a library's shebang gives it. */
  static String nameOfLibrary(byte[] source) {
    if (!isIn(source)) {
      throw Errors.error("Missing library metadata");
    }
    List<String> words = words(source, "Invalid library metadata", "Invalid library metadata");
    String name = nameAmong(words.subList(1, words.size()));
    if (!Library.isValidName(name)) {
      throw Errors.error(Library.NAME_RULE);
    }
    String engine = words.get(0).substring(MARK_LENGTH);
    if (!engine.equalsIgnoreCase(Library.ENGINE)) {
      throw Errors.error("Engine '" + engine + "' not found");
    }
    return name;
  }

  private static String nameAmong(List<String> options) {
    String name = null;
    for (String option : options) {
      if (!option.toLowerCase(Locale.ROOT).startsWith("name=")) {
        throw Errors.error("Invalid metadata value given: " + option);
      }
      if (name != null) {
        throw Errors.error("Invalid metadata value, name argument was given multiple times");
      }
      name = valueOf(option);
    }
    if (name == null) {
      throw Errors.error("Library name was not given");
    }
    return name;
  }

  private static String valueOf(String option) {
    return option.substring(option.indexOf('=') + 1);
  }

  private static List<String> words(byte[] source, String ifUnended, String ifBadlyQuoted) {
    int end = lineEnd(source);
    if (end == source.length) {
      throw Errors.error(ifUnended);
    }
    List<byte[]> words = Words.split(source, 0, end);
    if (words == null) {
      throw Errors.error(ifBadlyQuoted);
    }
    return words.stream().map(Bytes::text).toList();
  }

  private static int lineEnd(byte[] source) {
    int end = 0;
    while (end < source.length && source[end] != '\n') {
      end++;
    }
    return end;
  }
}
