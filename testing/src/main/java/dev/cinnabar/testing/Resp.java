package dev.cinnabar.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One reply as it was on the wire. Two replies are equal only if their bytes were.
 *
 * <p>{@link #toString} is a short form for assertions: {@code +OK}, {@code -ERR no}, {@code :1},
 * {@code "text"}, {@code nil} ({@code $-1}), {@code nil[]} ({@code *-1}), {@code _}, {@code ,1.5},
 * {@code ["a", :1]}, {@code %["key", "value"]}, {@code ~["member"]}, {@code >["message"]}.
 *
 * @param type the first byte of the frame, or {@link #NIL} for RESP2's two nulls
 * @param text the bytes of a scalar, one per char
 * @param items the elements of an aggregate; a map's keys and values alternate
 */
public record Resp(char type, String text, List<Resp> items) {
  public static final char NIL = '0';

  public static Resp scalar(char type, String text) {
    return new Resp(type, text, List.of());
  }

  /** Reads one reply, waiting for its bytes. */
  public static Resp read(InputStream in) throws IOException {
    String line = readLine(in);
    char type = line.charAt(0);
    String rest = line.substring(1);
    if ((type == '$' || type == '*') && rest.equals("-1")) {
      return scalar(NIL, type == '$' ? "nil" : "nil[]");
    }
    return switch (type) {
      case '$', '=' -> {
        byte[] body = in.readNBytes(Integer.parseInt(rest));
        if (!readLine(in).isEmpty()) {
          throw new IOException("A string is longer than its stated " + rest + " bytes");
        }
        yield scalar(type, new String(body, ISO_8859_1));
      }
      case '*', '~', '>', '%', '|' -> {
        int count = Integer.parseInt(rest) * (type == '%' || type == '|' ? 2 : 1);
        List<Resp> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
          items.add(read(in));
        }
        yield new Resp(type, "", items);
      }
      case '+', '-', ':', ',', '#', '(', '_' -> scalar(type, rest);
      default -> throw new IOException("Not RESP: " + line);
    };
  }

  private static String readLine(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException("The connection was closed");
      }
      line.append((char) next);
    }
    if (line.isEmpty() || line.charAt(line.length() - 1) != '\r') {
      throw new IOException("A line does not end with CRLF: " + line);
    }
    return line.substring(0, line.length() - 1);
  }

  public boolean isError() {
    return type == '-';
  }

  public boolean isNil() {
    return type == NIL || type == '_';
  }

  public long asLong() {
    return Long.parseLong(text);
  }

  public Resp get(int index) {
    return items.get(index);
  }

  public List<String> texts() {
    return items.stream().map(Resp::text).toList();
  }

  /** This aggregate with its elements in a fixed order, moved in groups of {@code width}. */
  public Resp sorted(int width) {
    List<List<Resp>> groups = new ArrayList<>();
    for (int i = 0; i < items.size(); i += width) {
      groups.add(items.subList(i, Math.min(items.size(), i + width)));
    }
    groups.sort(Comparator.comparing(List::toString));
    return new Resp(type, text, groups.stream().flatMap(List::stream).toList());
  }

  @Override
  public String toString() {
    return switch (type) {
      case NIL -> text;
      case '$' -> '"' + text + '"';
      case '*' -> itemsInBrackets();
      case '~', '>', '%', '|' -> type + itemsInBrackets();
      default -> type + text;
    };
  }

  private String itemsInBrackets() {
    return items.stream().map(Resp::toString).collect(joining(", ", "[", "]"));
  }
}
