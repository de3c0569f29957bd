package dev.cinnabar.console.view;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.step.Reply;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pages of a collection. A page has fewer rows where the elements are large. */
final class Elements {
  private static final int MOST_ROWS = 100;
  private static final int BYTES_PER_PAGE = 1 << 20;
  private static final int BYTES_PER_CELL = 1000;
  private static final String SCAN_START = "0";

  private final Cinnabar store;
  private final byte[] key;
  private final long length;
  private final long pageSize;

  Elements(Cinnabar store, byte[] key, long length, long memory) {
    this.store = store;
    this.key = key;
    this.length = length;
    long bytesEach = Math.max(1, memory / Math.max(1, length));
    pageSize = Math.max(1, Math.min(MOST_ROWS, BYTES_PER_PAGE / bytesEach));
  }

  Table ofList(long from) {
    Reply page = store.call("LRANGE", key, from, from + pageSize - 1);
    return new Table(
        List.of("Index", "Element"),
        rows(page.size(), i -> List.of(Long.toString(from + i), cell(page.get(i)))),
        after(from));
  }

  Table ofSortedSet(long from) {
    Reply page = store.call("ZRANGE", key, from, from + pageSize - 1, "WITHSCORES");
    return new Table(
        List.of("Rank", "Member", "Score"),
        rows(
            page.size() / 2,
            i ->
                List.of(Long.toString(from + i), cell(page.get(2 * i)), cell(page.get(2 * i + 1)))),
        after(from));
  }

  private @Nullable String after(long from) {
    return from + pageSize < length ? Long.toString(from + pageSize) : null;
  }

  Table ofSet(String from) {
    return scan("SSCAN", from, List.of("Member"));
  }

  Table ofHash(String from) {
    return scan("HSCAN", from, List.of("Field", "Value"));
  }

  private Table scan(String command, String from, List<String> columns) {
    Reply page = store.call(command, key, from.isEmpty() ? SCAN_START : from, "COUNT", pageSize);
    List<String> cells = page.get(1).asList().stream().map(Elements::cell).toList();
    int width = columns.size();
    String next = page.get(0).asString();
    return new Table(
        columns,
        rows(cells.size() / width, i -> cells.subList(i * width, (i + 1) * width)),
        next.equals(SCAN_START) ? null : next);
  }

  /** The newest first. */
  Table ofStream(String from) {
    Reply page =
        store.call("XREVRANGE", key, from.isEmpty() ? "+" : from, "-", "COUNT", pageSize + 1);
    int shown = (int) Math.min(pageSize, page.size());
    return new Table(
        List.of("Id", "Added", "Fields"),
        rows(shown, i -> entry(page.get(i).get(0).asString(), page.get(i).get(1))),
        shown < page.size() ? page.get(shown).get(0).asString() : null);
  }

  private static List<String> entry(String id, Reply fields) {
    long millis = Long.parseUnsignedLong(id.substring(0, id.indexOf('-')));
    String text =
        IntStream.range(0, Math.min(fields.size() / 2, MOST_ROWS))
            .mapToObj(i -> cell(fields.get(2 * i)) + " = " + cell(fields.get(2 * i + 1)))
            .collect(joining("\n", "", fields.size() / 2 > MOST_ROWS ? "\n…" : ""));
    return List.of(id, millis < 0 ? "" : Instant.ofEpochMilli(millis).toString(), text);
  }

  Table groupsOfStream() {
    Reply groups = store.call("XINFO", "GROUPS", key);
    return new Table(
        List.of("Group", "Consumers", "Pending", "Last delivered", "Lag"),
        rows(groups.size(), i -> group(groups.get(i).asMap())),
        null);
  }

  /** A store cannot tell the lag after entries were deleted from the middle. */
  private static List<String> group(Map<String, Reply> facts) {
    return List.of("name", "consumers", "pending", "last-delivered-id", "lag").stream()
        .map(name -> facts.getOrDefault(name, Reply.NULL))
        .map(fact -> fact.isNull() ? "unknown" : cell(fact))
        .toList();
  }

  private static List<List<String>> rows(int count, IntFunction<List<String>> row) {
    return IntStream.range(0, count).mapToObj(row).toList();
  }

  private static String cell(Reply element) {
    return Printable.clipped(element.asBytes(), BYTES_PER_CELL);
  }
}
