package dev.cinnabar.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Escapes;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.CRC32;

/**
 * Which page of a listing to read: where it starts, and the most items that it may hold.
 *
 * <p>A token is safe in a URL and does not expire. One that was altered, or that comes from another
 * listing, is an illegal argument. It is not secret: it can show the last id of its page.
 *
 * @param token empty for the first page
 */
public record Cursor(String token, int size) {
  public static final int MAX_SIZE = 1000;

  private static final String SEPARATOR = ":";

  public Cursor {
    requireNonNull(token, "token");
    Require.between("The page size", size, 1, MAX_SIZE);
  }

  public static Cursor first(int size) {
    return new Cursor("", size);
  }

  /**
   * For recipes: the cursor of the next page.
   *
   * @param listing tells this listing from all others, as the name of its key does
   * @param position whatever the recipe needs to go on, as {@code toString} gives it
   */
  public Cursor at(String listing, Object... position) {
    StringBuilder joined = new StringBuilder();
    for (Object field : position) {
      joined.append(SEPARATOR).append(Escapes.escape(field.toString()));
    }
    String fields = joined.toString();
    byte[] text = (checksum(listing, fields) + fields).getBytes(UTF_8);
    return new Cursor(Base64.getUrlEncoder().withoutPadding().encodeToString(text), size);
  }

  /**
   * For recipes: what was given to {@link #at}, or empty for the first page. Anybody can compute a
   * checksum, so {@code parse} checks the fields, and throws if they make no sense.
   */
  public <P> Optional<P> position(String listing, Function<List<String>, P> parse) {
    if (token.isEmpty()) {
      return Optional.empty();
    }
    try {
      String text = new String(Base64.getUrlDecoder().decode(token), UTF_8);
      String fields = text.substring(text.indexOf(SEPARATOR));
      if (text.equals(checksum(listing, fields) + fields)) {
        String[] escaped = fields.substring(1).split(SEPARATOR, -1);
        return Optional.of(parse.apply(Arrays.stream(escaped).map(Escapes::unescape).toList()));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw forged();
    }
    throw forged();
  }

  private IllegalArgumentException forged() {
    return Require.refusal(
        "The cursor",
        "'%.100s'".formatted(Escapes.escape(token)),
        "must come from an earlier page of the same listing");
  }

  private static String checksum(String listing, String fields) {
    CRC32 crc = new CRC32();
    crc.update((listing + fields).getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
