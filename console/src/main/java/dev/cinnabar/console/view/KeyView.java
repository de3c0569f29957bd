package dev.cinnabar.console.view;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.inspect.Refusals;
import dev.cinnabar.console.inspect.Types;
import dev.cinnabar.step.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key's facts, and one page of its value: a slice of a string, or a table of elements.
 *
 * @param millisToLive -1 if it never expires
 * @param memory in bytes, or 0 if the user may not know
 * @param groups a stream's consumer groups
 */
public record KeyView(
    String type,
    long millisToLive,
    long memory,
    long length,
    @Nullable Slice slice,
    @Nullable Table table,
    @Nullable Table groups) {

  /**
   * Reads one page.
   *
   * @param from empty, or the {@code next} of the page before
   * @param form for a string, as {@link Slice} takes it
   */
  public static KeyView of(Cinnabar store, byte[] key, String from, String form) {
    List<Reply> facts =
        store.pipeline().add("TYPE", key).add("PTTL", key).add("MEMORY", "USAGE", key).run();
    String type = facts.get(0).asString();
    long millisToLive = facts.get(1).asLong();
    long memory = Refusals.unlessRefused(facts.get(2)).map(Reply::asLong).orElse(0L);
    long length = Types.lengthCommand(type).map(name -> store.call(name, key).asLong()).orElse(0L);
    Elements elements = new Elements(store, key, length, memory);
    return new KeyView(
        type,
        millisToLive,
        memory,
        length,
        type.equals(Types.STRING) ? Slice.of(store, key, length, offset(from), form) : null,
        switch (type) {
          case "list" -> elements.ofList(offset(from));
          case "zset" -> elements.ofSortedSet(offset(from));
          case "set" -> elements.ofSet(from);
          case "hash" -> elements.ofHash(from);
          case "stream" -> elements.ofStream(from);
          default -> null;
        },
        type.equals("stream") ? elements.groupsOfStream() : null);
  }

  private static long offset(String from) {
    if (!from.matches("\\d{0,15}")) {
      throw new IllegalArgumentException("from is '%.40s', but must be an offset".formatted(from));
    }
    return from.isEmpty() ? 0 : Long.parseLong(from);
  }
}
