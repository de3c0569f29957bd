package dev.cinnabar.lua.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cinnabar.lua.number.DoubleParser;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts source into tokens, one at a time. */
final class Lexer {
  static final String NAME = "<name>";
  static final String NUMBER = "<number>";
  static final String STRING = "<string>";
  static final String END = "<eof>";

  private static final Set<String> KEYWORDS =
      Set.of(
          "and",
          "break",
          "do",
          "else",
          "elseif",
          "end",
          "false",
          "for",
          "function",
          "if",
          "in",
          "local",
          "nil",
          "not",
          "or",
          "repeat",
          "return",
          "then",
          "true",
          "until",
          "while");
  private static final List<String> LONG_SYMBOLS = List.of("...", "..", "==", "~=", "<=", ">=");

  /**
   * A token.
   *
   * @param kind the keyword or symbol itself, or one of the constants of {@link Lexer}
   * @param text how an error message quotes it
   * @param value a literal's Double or String
   */
  record Token(String kind, String text, @Nullable Object value) {}

  private final String source;
  private int position;
  private int line = 1;

  Lexer(byte[] source) {
    this.source = new String(source, ISO_8859_1);
  }

  /** The line on which the last token ended. */
  int line() {
    return line;
  }

  SyntaxError error(String problem, String near) {
    int nul = near.indexOf(0);
    return new SyntaxError(
        line, problem + " near '" + (nul < 0 ? near : near.substring(0, nul)) + "'");
  }

  Token next() {
    skipBlanks();
    int c = peek(0);
    if (c < 0) {
      return symbol(END);
    } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
      return number();
    } else if (isWordPart(c)) {
      return word();
    } else if (c == '"' || c == '\'') {
      return quoted((char) c);
    } else if (c == '[' && (peek(1) == '[' || peek(1) == '=')) {
      return longString();
    }
    for (String symbol : LONG_SYMBOLS) {
      if (source.startsWith(symbol, position)) {
        position += symbol.length();
        return symbol(symbol);
      }
    }
    position++;
    return symbol(c < ' ' || c == 127 ? "char(" + c + ")" : Character.toString(c));
  }

  private static Token symbol(String text) {
    return new Token(text, text, null);
  }

  private void skipBlanks() {
    while (true) {
      int c = peek(0);
      if (isLineBreak(c)) {
        skipLineBreak();
      } else if (c == ' ' || (c >= '\t' && c <= '\r')) {
        position++;
      } else if (c == '-' && peek(1) == '-') {
        position += 2;
        skipComment();
      } else {
        return;
      }
    }
  }

  private void skipComment() {
    if (peek(0) == '[' && peek(equalSigns() + 1) == '[') {
      bracketed("comment");
      return;
    }
    while (peek(0) >= 0 && !isLineBreak(peek(0))) {
      position++;
    }
  }

  private void skipLineBreak() {
    position += isLineBreak(peek(1)) && peek(1) != peek(0) ? 2 : 1;
    line++;
  }

  private Token word() {
    int start = position;
    skipWord();
    String word = source.substring(start, position);
    return KEYWORDS.contains(word) ? symbol(word) : new Token(NAME, word, null);
  }

  private void skipWord() {
    while (isWordPart(peek(0))) {
      position++;
    }
  }

  private Token number() {
    int start = position;
    while (isDigit(peek(0)) || peek(0) == '.') {
      position++;
    }
    if ((peek(0) == 'e' || peek(0) == 'E') && (peek(1) == '+' || peek(1) == '-')) {
      position += 2;
    }
    skipWord();
    String text = source.substring(start, position);
    Double value = DoubleParser.parse(text.getBytes(ISO_8859_1));
    if (value == null) {
      throw error("malformed number", text);
    }
    return new Token(NUMBER, text, value);
  }

  private Token quoted(char quote) {
    StringBuilder text = new StringBuilder().append(quote);
    position++;
    for (int c = peek(0); c != quote; c = peek(0)) {
      if (c < 0 || isLineBreak(c)) {
        throw error("unfinished string", c < 0 ? END : text.toString());
      }
      position++;
      if (c != '\\') {
        text.append((char) c);
      } else if (peek(0) >= 0) {
        text.append(escaped(text));
      }
    }
    position++;
    return new Token(STRING, text.toString() + quote, text.substring(1));
  }

  private char escaped(StringBuilder before) {
    int c = peek(0);
    if (isLineBreak(c)) {
      skipLineBreak();
      return '\n';
    }
    if (!isDigit(c)) {
      position++;
      int control = "abtnvfr".indexOf(c);
      return (char) (control < 0 ? c : 7 + control);
    }
    int code = 0;
    for (int i = 0; i < 3 && isDigit(peek(0)); i++) {
      code = code * 10 + source.charAt(position++) - '0';
    }
    if (code > 255) {
      throw error("escape sequence too large", before.toString());
    }
    return (char) code;
  }

  private Token longString() {
    String level = "=".repeat(equalSigns());
    if (peek(level.length() + 1) != '[') {
      throw error("invalid long string delimiter", "[" + level);
    }
    String value = bracketed("string");
    return new Token(STRING, "[" + level + "[" + value + "]" + level + "]", value);
  }

  private String bracketed(String what) {
    int level = equalSigns();
    position += level + 2;
    if (isLineBreak(peek(0))) {
      skipLineBreak();
    }
    StringBuilder text = new StringBuilder();
    while (peek(0) != ']' || equalSigns() != level || peek(level + 1) != ']') {
      if (peek(0) < 0) {
        throw error("unfinished long " + what, END);
      } else if (level == 0 && peek(0) == '[' && peek(1) == '[') {
        throw error("nesting of [[...]] is deprecated", "[");
      } else if (isLineBreak(peek(0))) {
        skipLineBreak();
        text.append('\n');
      } else {
        text.append(source.charAt(position++));
      }
    }
    position += level + 2;
    return text.toString();
  }

  /** How many equal signs follow the bracket at the current position. */
  private int equalSigns() {
    int count = 0;
    while (peek(count + 1) == '=') {
      count++;
    }
    return count;
  }

  private int peek(int ahead) {
    return position + ahead < source.length() ? source.charAt(position + ahead) : -1;
  }

  private static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(int c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }
}
