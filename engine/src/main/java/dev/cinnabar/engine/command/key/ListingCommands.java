package dev.cinnabar.engine.command.key;

import dev.cinnabar.engine.command.Scan;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.TableCursor;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Commands that find keys without being told their names. None shows a key that is due. */
final class ListingCommands {
  private ListingCommands() {}

  static void declare(CommandTable.Family family) {
    family.add("keys", 2, "readonly @dangerous", ListingCommands::matchingKeys);
    family.add("scan", -2, "readonly", ListingCommands::scan);
    family.add("randomkey", 1, "readonly", ListingCommands::randomKey);
  }

  private static void matchingKeys(Call call) {
    Glob pattern = Glob.of(call.next());
    HashTable<Object> table = call.db().table();
    LongStream.Builder places = LongStream.builder();
    int count = 0;
    for (TableCursor cursor = table.cursor(); nextLive(call, cursor); ) {
      byte[] array = cursor.array();
      int at = cursor.start();
      if (pattern.matches(array, Prefixed.offset(array, at), Prefixed.length(array, at))) {
        // The builder doubles its room as it grows.
        call.reserve(2L * ++count * Long.BYTES);
        places.add(cursor.place());
      }
    }
    call.reply().array(count);
    places.build().forEach(place -> replyKey(call, table.array(place), table.start(place)));
  }

  private static void replyKey(Call call, byte[] array, int at) {
    call.reply().bulk(array, Prefixed.offset(array, at), Prefixed.length(array, at));
  }

  private static void scan(Call call) {
    Scan scan = new Scan(call);
    TypeFilter type = new TypeFilter();
    scan.readOptions(() -> type.take(call));
    TableCursor cursor = call.db().table().scan(scan.cursor(), scan.count());
    while (nextLive(call, cursor)) {
      byte[] head = cursor.array();
      int offset = Prefixed.offset(head, cursor.start());
      int length = Prefixed.length(head, cursor.start());
      if (scan.matches(head, offset, length) && type.accepts(call.db(), cursor.place())) {
        scan.add(head, offset, length);
      }
    }
    scan.reply(cursor.resumeAt());
  }

  private static boolean nextLive(Call call, TableCursor cursor) {
    while (cursor.next()) {
      if (!call.keyspace().isDue(cursor.deadline())) {
        return true;
      }
    }
    return false;
  }

  /** Looking up a key that is due removes it, so the loop ends. */
  private static void randomKey(Call call) {
    Database db = call.db();
    while (db.size() > 0) {
      byte[] key = db.table().key(db.table().random(call.random()));
      if (db.contains(key)) {
        call.reply().bulk(key);
        return;
      }
    }
    call.reply().nil();
  }

  /** The option {@code TYPE}. An unknown type is no error: no key has it. */
  private static final class TypeFilter {
    private byte @Nullable [] name;

    boolean take(Call call) {
      boolean given = call.take("TYPE", 1);
      if (given) {
        name = call.next();
      }
      return given;
    }

    boolean accepts(Database db, long place) {
      return name == null || Bytes.isWord(name, Entries.value(db.table(), place).kind().label());
    }
  }
}
