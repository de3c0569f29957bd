package dev.cinnabar.engine.command.key;

import dev.cinnabar.engine.command.Scan;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.structure.Headed;
import dev.cinnabar.engine.structure.Prefixed;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.structure.TableCursor;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.ArrayList;
import java.util.List;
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
    List<byte[]> heads = new ArrayList<>();
    TableCursor<Object> cursor = call.db().table().cursor();
    while (nextLive(call, cursor)) {
      byte[] head = Headed.head(cursor.entry());
      if (pattern.matches(head, Prefixed.offset(head, 0), Prefixed.length(head, 0))) {
        // A list that grows holds its old array and its new one.
        call.reserve(3L * heads.size() * Sizes.REFERENCE);
        heads.add(head);
      }
    }
    call.reply().array(heads.size());
    for (byte[] head : heads) {
      call.reply().bulk(head, Prefixed.offset(head, 0), Prefixed.length(head, 0));
    }
  }

  private static void scan(Call call) {
    Scan scan = new Scan(call);
    TypeFilter type = new TypeFilter();
    scan.readOptions(() -> type.take(call));
    TableCursor<Object> cursor = call.db().table().scan(scan.cursor(), scan.count());
    while (nextLive(call, cursor)) {
      byte[] head = Headed.head(cursor.entry());
      int offset = Prefixed.offset(head, 0);
      int length = Prefixed.length(head, 0);
      if (scan.matches(head, offset, length) && type.accepts(cursor.entry())) {
        scan.add(head, offset, length);
      }
    }
    scan.reply(cursor.resumeAt());
  }

  private static boolean nextLive(Call call, TableCursor<Object> cursor) {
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
      byte[] key = Entries.key(db.table().entry(db.table().random(call.random())));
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

    boolean accepts(Object entry) {
      return name == null || Bytes.isWord(name, Entries.value(entry).kind().label());
    }
  }
}
