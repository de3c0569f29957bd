package dev.cinnabar.engine.script;

import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaError;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import org.jspecify.annotations.Nullable;

/** The tables that stand in Lua for the reply types that it lacks, such as {@code {ok = 'OK'}}. */
final class ReplyTables {
  static final LuaString OK = LuaString.permanent("ok");
  static final LuaString ERR = LuaString.permanent("err");
  static final LuaString DOUBLE = LuaString.permanent("double");
  static final LuaString BIG_NUMBER = LuaString.permanent("big_number");
  static final LuaString VERBATIM = LuaString.permanent("verbatim_string");
  static final LuaString FORMAT = LuaString.permanent("format");
  static final LuaString STRING = LuaString.permanent("string");
  static final LuaString MAP = LuaString.permanent("map");
  static final LuaString SET = LuaString.permanent("set");

  /** Marks a command's error, which {@code INFO errorstats} has counted already. */
  private static final LuaString COUNTED = LuaString.permanent("ignore_error_stats_update");

  private ReplyTables() {}

  static LuaTable of(LuaString type, Object content) {
    LuaTable table = new LuaTable(0, 1);
    table.set(type, content);
    return table;
  }

  /** An error whose first word is its code. A single word gets the code {@code ERR}. */
  static LuaTable error(String text) {
    int start = text.indexOf(' ') + 1;
    String code = start == 0 ? "ERR " : text.substring(0, start);
    while (start < text.length() && isLineBreak(text.charAt(start))) {
      start++;
    }
    return of(ERR, LuaString.of(code + withoutLineEnd(text.substring(start))));
  }

  /** The error of a command that the script called. */
  static LuaTable countedError(String text) {
    LuaTable error = error(oneLine(text));
    error.set(COUNTED, true);
    return error;
  }

  static boolean isCounted(LuaTable error) {
    return Lua.isTrue(error.get(COUNTED));
  }

  /** An error to throw from a function of the {@code redis} table. */
  static LuaError raise(String message) {
    return new LuaError(error("ERR " + message));
  }

  /** The text of whatever a script raised, starting with an error code. */
  static String describe(@Nullable Object raised) {
    LuaString text = Lua.toText(raised instanceof LuaTable table ? table.get(ERR) : raised);
    if (raised instanceof LuaTable) {
      return text == null ? "ERR unknown error" : text.asInC();
    } else if (text != null) {
      return "ERR " + text.asInC();
    }
    return "ERR " + (raised instanceof Boolean ? raised : Lua.typeName(raised));
  }

  static String oneLine(String text) {
    return text.replace('\r', ' ').replace('\n', ' ');
  }

  static String withoutLineEnd(String text) {
    int end = text.length();
    while (end > 0 && isLineBreak(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }

  private static boolean isLineBreak(char character) {
    return character == '\r' || character == '\n';
  }
}
