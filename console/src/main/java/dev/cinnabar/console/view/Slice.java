package dev.cinnabar.console.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.console.inspect.Refusals;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of a string.
 *
 * @param form "text", "hex" or "bits"
 * @param content text, or else two hexadecimal digits for each byte
 * @param estimate the count of a HyperLogLog
 */
public record Slice(
    String form, long offset, String content, @Nullable String next, @Nullable Long estimate) {
  private static final int TEXT_BYTES = 32 * 1024;
  private static final int BINARY_BYTES = 512;
  private static final int LONGEST_CHARACTER = 4;

  /** An empty form is chosen by the content. */
  static Slice of(Cinnabar store, byte[] key, long length, long offset, String wanted) {
    if (!Set.of("", "text", "hex", "bits").contains(wanted)) {
      throw new IllegalArgumentException(
          "form is '%.40s', but must be text, hex or bits".formatted(wanted));
    }
    byte[] read = store.call("GETRANGE", key, offset, offset + TEXT_BYTES).asBytes();
    byte[] text = Arrays.copyOf(read, wholeCharacters(read));
    boolean isCounter = offset == 0 && Bytes.text(read, 4).startsWith("HYLL");
    String form = wanted.isEmpty() ? fittingForm(text, isCounter) : wanted;
    int size = form.equals("text") ? text.length : Math.min(read.length, BINARY_BYTES);
    return new Slice(
        form,
        offset,
        form.equals("text") ? Printable.prose(text) : HexFormat.of().formatHex(read, 0, size),
        offset + size < length ? Long.toString(offset + size) : null,
        isCounter ? estimate(store, key) : null);
  }

  private static int wholeCharacters(byte[] read) {
    int end = Math.min(read.length, TEXT_BYTES);
    while (end < read.length
        && end > TEXT_BYTES - LONGEST_CHARACTER
        && (read[end] & 0xc0) == 0x80) {
      end--;
    }
    return end;
  }

  private static String fittingForm(byte[] bytes, boolean isCounter) {
    String decoded = new String(bytes, UTF_8);
    boolean isText =
        Arrays.equals(decoded.getBytes(UTF_8), bytes)
            && decoded.chars().noneMatch(c -> c < ' ' && !Character.isWhitespace(c));
    return isText ? "text" : isCounter ? "hex" : "bits";
  }

  /** With one key, {@code PFCOUNT} would store its result in the value. */
  private static @Nullable Long estimate(Cinnabar store, byte[] key) {
    return Refusals.unlessRefused(() -> store.call("PFCOUNT", key, key).asLong(), reason -> {})
        .orElse(null);
  }
}
