package dev.cinnabar.lua.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaError;
import dev.cinnabar.lua.Userdata;
import dev.cinnabar.lua.number.DoubleParser;

/** Cuts JSON into tokens. A NUL ends the text. */
final class JsonScanner {
  /** Named as error messages name them. */
  enum Token {
    T_OBJ_BEGIN,
    T_OBJ_END,
    T_ARR_BEGIN,
    T_ARR_END,
    T_STRING,
    T_NUMBER,
    T_BOOLEAN,
    T_NULL,
    T_COLON,
    T_COMMA,
    T_END,
    MALFORMED
  }

  private final Call call;
  private final byte[] text;

  /** Whether to take all that C reads as a number: {@code +1}, {@code 0x1}, {@code nan}. */
  private final boolean lenient;

  private int position;
  private int tokenStart;
  private Object value = Userdata.NULL;
  private String problem = "";

  JsonScanner(Call call, byte[] text, boolean lenient) {
    this.call = call;
    this.text = text;
    this.lenient = lenient;
  }

  /** The value of the last string, number, boolean or null. */
  Object value() {
    return value;
  }

  /** Where the last token starts or went wrong, counted from 1. */
  int character() {
    return tokenStart + 1;
  }

  LuaError unexpected(Token found, String expected) {
    String name = found == Token.MALFORMED ? problem : found.name();
    return call.error(
        "Expected " + expected + " but found " + name + " at character " + character());
  }

  Token next() {
    int c = at(position);
    while (c == ' ' || c == '\t' || c == '\n' || c == '\r') {
      c = at(++position);
    }
    tokenStart = position++;
    return switch (c) {
      case '{' -> Token.T_OBJ_BEGIN;
      case '}' -> Token.T_OBJ_END;
      case '[' -> Token.T_ARR_BEGIN;
      case ']' -> Token.T_ARR_END;
      case ':' -> Token.T_COLON;
      case ',' -> Token.T_COMMA;
      case 0 -> Token.T_END;
      case '"' -> string();
      default -> c == '-' || isDigit(c) ? number() : word();
    };
  }

  private Token word() {
    if (takeWord("true") || takeWord("false")) {
      value = text[tokenStart] == 't';
      return Token.T_BOOLEAN;
    } else if (takeWord("null")) {
      value = Userdata.NULL;
      return Token.T_NULL;
    }
    boolean numeric = text[tokenStart] == '+' || isInfinityOrNan(tokenStart);
    return lenient && numeric ? number() : malformed("invalid token", tokenStart);
  }

  private boolean takeWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (at(tokenStart + i) != word.charAt(i)) {
        return false;
      }
    }
    position = tokenStart + word.length();
    return true;
  }

  private Token number() {
    position = DoubleParser.end(text, tokenStart);
    if (position == tokenStart || (!lenient && isBeyondJson())) {
      return malformed("invalid number", tokenStart);
    }
    value = Lua.number(DoubleParser.value(text, tokenStart, position));
    return Token.T_NUMBER;
  }

  private boolean isBeyondJson() {
    int first = text[tokenStart] == '-' ? tokenStart + 1 : tokenStart;
    return isInfinityOrNan(first)
        || DoubleParser.hasWord(text, first, "0x")
        || (at(first) == '0' && isDigit(at(first + 1)));
  }

  private boolean isInfinityOrNan(int start) {
    return DoubleParser.hasWord(text, start, "inf") || DoubleParser.hasWord(text, start, "nan");
  }

  private Token string() {
    Buffer unescaped = null;
    int copied = position;
    for (int c = skipPlain(); c != '"'; c = skipPlain()) {
      if (c == 0) {
        return malformed("unexpected end of string", position);
      }
      unescaped = unescaped == null ? new Buffer(call) : unescaped;
      unescaped.add(text, copied, position);
      boolean unicode = at(position + 1) == 'u';
      if (!(unicode ? unicodeEscape(unescaped) : letterEscape(unescaped))) {
        return malformed(unicode ? "invalid unicode escape code" : "invalid escape code", position);
      }
      copied = position;
    }
    if (unescaped == null) {
      value = call.newString(text, copied, position++);
    } else {
      unescaped.add(text, copied, position++);
      value = unescaped.finish();
    }
    return Token.T_STRING;
  }

  /** Moves to the next quote, backslash or end of the text, and gives that. */
  private int skipPlain() {
    int end = position;
    while (end < text.length && text[end] != '"' && text[end] != '\\' && text[end] != 0) {
      end++;
    }
    position = end;
    return at(end);
  }

  private boolean letterEscape(Buffer out) {
    int known = JsonEncoder.ESCAPE_LETTERS.indexOf(at(position + 1));
    if (known >= 0) {
      out.add(JsonEncoder.ESCAPED.charAt(known));
      position += 2;
    }
    return known >= 0;
  }

  private boolean unicodeEscape(Buffer out) {
    int code = codeUnit(position);
    if (code < 0 || Character.isLowSurrogate((char) code)) {
      return false;
    } else if (Character.isHighSurrogate((char) code)) {
      int low = codeUnit(position + 6);
      if (low < 0 || !Character.isLowSurrogate((char) low)) {
        return false;
      }
      code = Character.toCodePoint((char) code, (char) low);
    }
    out.add(Character.toString(code).getBytes(UTF_8));
    position += 6 * Character.charCount(code);
    return true;
  }

  /** The value of an escape of four hexadecimal digits, or a negative number if there is none. */
  private int codeUnit(int start) {
    int unit = at(start) == '\\' && at(start + 1) == 'u' ? 0 : -1;
    for (int i = 2; i < 6; i++) {
      unit = unit << 4 | Character.digit(at(start + i), 16);
    }
    return unit;
  }

  private Token malformed(String description, int where) {
    problem = description;
    tokenStart = where;
    return Token.MALFORMED;
  }

  private int at(int index) {
    return index < text.length ? text[index] & 0xff : 0;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
