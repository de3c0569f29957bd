package dev.cinnabar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Reply;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;

/**
 * Lists the keys of all primaries, one after the other, with no namespace added. A page is one
 * {@code SCAN} that looks at about as many keys as the cursor's size, so it holds up nobody. It may
 * be empty, or a little larger than that size.
 *
 * <p>A key that stays on its primary throughout is listed, seldom twice. A cursor may be repeated
 * after a failure, and kept for another process, for as long as no primary restarts.
 */
public final class KeyScan {
  private static final String LISTING = "keys";
  private static final String START = "0";

  private record Position(int primaries, int index, String cursor) {
    static Position parse(List<String> fields) {
      return new Position(
          Integer.parseInt(fields.get(0)),
          Integer.parseInt(fields.get(1)),
          Long.toUnsignedString(Long.parseUnsignedLong(fields.get(2))));
    }
  }

  private final Cinnabar cinnabar;
  private final byte[] glob;

  private KeyScan(Cinnabar cinnabar, byte[] glob) {
    this.cinnabar = cinnabar;
    this.glob = glob;
  }

  public static KeyScan of(Cinnabar cinnabar) {
    return matching(cinnabar, "*".getBytes(UTF_8));
  }

  public static KeyScan matching(Cinnabar cinnabar, byte[] glob) {
    return new KeyScan(cinnabar, glob.clone());
  }

  /** The keys that start with exactly these bytes. */
  public static KeyScan withPrefix(Cinnabar cinnabar, byte[] prefix) {
    ByteArrayOutputStream glob = new ByteArrayOutputStream();
    for (byte next : prefix) {
      if ("*?[]\\".indexOf(next) >= 0) {
        glob.write('\\');
      }
      glob.write(next);
    }
    glob.write('*');
    return new KeyScan(cinnabar, glob.toByteArray());
  }

  /**
   * Reads the next keys.
   *
   * @throws IllegalStateException if there are other primaries than when the scan began, as a
   *     cursor means nothing to another server
   */
  public Page<byte[]> keys(Cursor cursor) {
    List<Primary> primaries = cinnabar.primaries();
    Position at =
        cursor
            .position(LISTING, Position::parse)
            .orElse(new Position(fingerprint(primaries), 0, START));
    requireSame(at, primaries);
    Reply reply =
        primaries.get(at.index()).call("SCAN", at.cursor(), "MATCH", glob, "COUNT", cursor.size());
    requireSame(at, cinnabar.primaries());

    String next = reply.get(0).asString();
    int index = next.equals(START) ? at.index() + 1 : at.index();
    return new Page<>(
        reply.get(1).asList().stream().map(Reply::asBytes).toList(),
        index < primaries.size()
            ? Optional.of(cursor.at(LISTING, at.primaries(), index, next))
            : Optional.empty());
  }

  private static int fingerprint(List<Primary> primaries) {
    return primaries.stream().map(Primary::name).toList().hashCode();
  }

  private static void requireSame(Position at, List<Primary> primaries) {
    if (at.primaries() != fingerprint(primaries)
        || at.index() < 0
        || at.index() >= primaries.size()) {
      throw new IllegalStateException(
          "The primaries are now "
              + primaries
              + ", not those that this scan began on: start again");
    }
  }
}
