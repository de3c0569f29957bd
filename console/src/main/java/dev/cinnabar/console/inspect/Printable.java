package dev.cinnabar.console.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Any bytes as one line of visible text, and back. UTF-8 stays readable. A backslash is doubled,
 * and what is not UTF-8, is invisible or could steer a terminal becomes {@code \xff}.
 */
public final class Printable {
  private static final HexFormat HEX = HexFormat.of();
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\\\|x(\\p{XDigit}{2}))");

  private Printable() {}

  public static String of(byte[] bytes) {
    return render(bytes, false);
  }

  public static String of(String text) {
    return of(text.getBytes(UTF_8));
  }

  /** The start of a value that may be long, with its whole size if some is left out. */
  public static String clipped(byte[] bytes, int limit) {
    return bytes.length <= limit
        ? of(bytes)
        : of(Arrays.copyOf(bytes, limit)) + "… (" + Amounts.bytes(bytes.length) + ")";
  }

  /** For reading only: line breaks, tabs and backslashes stay as they are. */
  public static String prose(byte[] bytes) {
    return render(bytes, true);
  }

  private static String render(byte[] bytes, boolean prose) {
    StringBuilder text = new StringBuilder(bytes.length);
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    while (in.hasRemaining()) {
      CoderResult result = decoder.decode(in, decoded.clear(), true);
      decoded.flip().codePoints().forEach(character -> append(text, character, prose));
      if (result.isError()) {
        appendEscape(text, in.get());
      }
    }
    return text.toString();
  }

  private static void append(StringBuilder text, int character, boolean prose) {
    if (character == '\\' && !prose) {
      text.append("\\\\");
    } else if (isVisible(character) || (prose && "\n\r\t".indexOf(character) >= 0)) {
      text.appendCodePoint(character);
    } else {
      for (byte next : Character.toString(character).getBytes(UTF_8)) {
        appendEscape(text, next);
      }
    }
  }

  private static void appendEscape(StringBuilder text, byte next) {
    text.append("\\x").append(HEX.toHexDigits(next));
  }

  private static boolean isVisible(int character) {
    return switch (Character.getType(character)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }

  /** The inverse of {@link #of}. A backslash that starts no escape stands for itself. */
  public static byte[] parse(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Matcher escape = ESCAPE.matcher(text);
    int from = 0;
    while (escape.find()) {
      bytes.writeBytes(text.substring(from, escape.start()).getBytes(UTF_8));
      bytes.write(escape.group(1) == null ? '\\' : HexFormat.fromHexDigits(escape.group(1)));
      from = escape.end();
    }
    bytes.writeBytes(text.substring(from).getBytes(UTF_8));
    return bytes.toByteArray();
  }
}
