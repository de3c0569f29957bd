package dev.cinnabar.engine.text;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a line as Redis splits an inline command or a line of {@code redis.conf}: at white space,
 * with double quotes that know C's escapes and single quotes that know only {@code \'}.
 */
public final class Words {
  private static final String ESCAPE_LETTERS = "nrtba";
  private static final String ESCAPED = "\n\r\t\b\007";

  private final byte[] line;
  private final int end;
  private final ByteArrayOutputStream word = new ByteArrayOutputStream();
  private int at;

  private Words(byte[] line, int start, int end) {
    this.line = line;
    this.at = start;
    this.end = end;
  }

  /** The words, or null if a quote is not closed or is followed by more than white space. */
  public static @Nullable List<byte[]> split(byte[] line, int start, int end) {
    return new Words(line, start, end).readAll();
  }

  private @Nullable List<byte[]> readAll() {
    List<byte[]> words = new ArrayList<>();
    while (at < end) {
      if (atSpace()) {
        at++;
      } else if (readWord()) {
        words.add(word.toByteArray());
        word.reset();
      } else {
        return null;
      }
    }
    return words;
  }

  private boolean atSpace() {
    return line[at] == ' ' || (line[at] >= '\t' && line[at] <= '\r');
  }

  private boolean readWord() {
    while (at < end && !atSpace()) {
      byte next = line[at++];
      if (next == '"' || next == '\'') {
        return readQuoted(next) && (at == end || atSpace());
      }
      word.write(next);
    }
    return true;
  }

  private boolean readQuoted(byte quote) {
    while (at < end) {
      byte next = line[at++];
      if (next == quote) {
        return true;
      }
      boolean escapes = next == '\\' && at < end && (quote == '"' || line[at] == quote);
      word.write(escapes ? readEscape() : next);
    }
    return false;
  }

  private int readEscape() {
    byte letter = line[at++];
    if (letter == 'x'
        && at + 1 < end
        && HexFormat.isHexDigit(line[at])
        && HexFormat.isHexDigit(line[at + 1])) {
      at += 2;
      return HexFormat.fromHexDigit(line[at - 2]) << 4 | HexFormat.fromHexDigit(line[at - 1]);
    }
    int known = ESCAPE_LETTERS.indexOf(letter);
    return known < 0 ? letter : ESCAPED.charAt(known);
  }
}
