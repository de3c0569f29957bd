package dev.cinnabar.cli.migrate;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.inspect.Printable;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A value that is read from its store in pages, so that neither side holds or stalls on it. */
final class Pager implements Content {
  private static final long NO_FIELD = -2;

  private final Database database;
  private final Cinnabar store;
  private final byte[] key;

  Pager(Database database, byte[] key) {
    this.database = database;
    this.key = key;
    store = database.connection();
  }

  @Override
  public void tell(Parts parts) {
    String type = store.call("TYPE", key).asString();
    PageSize size = new PageSize();
    switch (type) {
      case "none" -> {}
      case "string" -> tellString(parts);
      case "list" -> tellList(parts, size);
      case "set" ->
          scan("SSCAN", size, page -> page.forEach(member -> parts.member(size.count(member))));
      case "zset" -> tellSortedSet(parts, size);
      case "hash" -> scan("HSCAN", size, page -> tellFields(page, parts, size));
      case "stream" -> new StreamPager(store, key).tell(parts);
      default -> throw new Unmovable("of the unknown type " + Printable.of(type));
    }
  }

  private void tellString(Parts parts) {
    long length = store.call("STRLEN", key).asLong();
    for (long from = 0; from == 0 || from < length; from += LARGE_BYTES) {
      parts.chunk(store.call("GETRANGE", key, from, from + LARGE_BYTES - 1).asBytes());
    }
  }

  private void tellList(Parts parts, PageSize size) {
    long length = store.call("LLEN", key).asLong();
    for (long from = 0, end; from < length; from = end) {
      end = from + size.next();
      for (Reply element : store.call("LRANGE", key, from, end - 1).asList()) {
        parts.element(size.count(element));
      }
    }
  }

  private void tellSortedSet(Parts parts, PageSize size) {
    long length = store.call("ZCARD", key).asLong();
    for (long from = 0, end; from < length; from = end) {
      end = from + size.next();
      Reply page = store.call("ZRANGE", key, from, end - 1, "WITHSCORES");
      for (int i = 0; i < page.size(); i += 2) {
        parts.scored(size.count(page.get(i)), page.get(i + 1).asDouble());
      }
    }
  }

  private void scan(String command, PageSize size, Consumer<List<Reply>> pages) {
    String cursor = "0";
    do {
      Reply page = store.call(command, key, cursor, "COUNT", size.next());
      pages.accept(page.get(1).asList());
      cursor = page.get(0).asString();
    } while (!cursor.equals("0"));
  }

  private void tellFields(List<Reply> page, Parts parts, PageSize size) {
    long[] deadlines = deadlinesOf(page);
    for (int i = 0; i < deadlines.length; i++) {
      if (deadlines[i] != NO_FIELD) {
        parts.field(
            size.count(page.get(2 * i)),
            size.count(page.get(2 * i + 1)),
            Math.max(NO_DEADLINE, deadlines[i]));
      }
    }
  }

  private long[] deadlinesOf(List<Reply> page) {
    int fields = page.size() / 2;
    if (fields == 0 || !database.store().hasFieldDeadlines()) {
      return new long[fields];
    }
    List<Object> words = new ArrayList<>(List.of("HPEXPIRETIME", key, "FIELDS", fields));
    for (int i = 0; i < fields; i++) {
      words.add(page.get(2 * i).asBytes());
    }
    return store.call(words.toArray()).asList().stream().mapToLong(Reply::asLong).toArray();
  }
}
