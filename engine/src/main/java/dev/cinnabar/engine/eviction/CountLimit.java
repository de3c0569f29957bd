package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.hash.HashValue;
import dev.cinnabar.engine.structure.list.ListValue;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the keys of a database, and the elements of a collection, within the {@code int} that
 * counts them. A command cannot stop half-way, so it is refused beforehand unless there is room for
 * each of its arguments, and for all that it copies from other keys.
 *
 * <p>Nothing is looked up until the data is large enough to hold that many: a list's element takes
 * at least a byte, and any other at least a table's slot.
 */
final class CountLimit {
  private static final int SLOT_BYTES = Long.BYTES;
  private static final Set<String> GROUPS_WITH_TABLES = Set.of("hash", "set", "sorted-set", "geo");
  private static final Set<String> BETWEEN_DATABASES = Set.of("move", "copy");

  private final Keyspace keyspace;
  private int most = Integer.MAX_VALUE;

  CountLimit(Keyspace keyspace) {
    this.keyspace = keyspace;
  }

  void lowerTo(int count) {
    most = count;
  }

  void check(Call call) {
    long room = (long) most - call.count();
    if (keyspace.memory() > room && mayAdd(call.command())) {
      boolean tableMayBeFull = keyspace.memory() / SLOT_BYTES > room;
      if (tableMayBeFull) {
        checkKeys(call, room);
      }
      String group = call.command().group();
      if (group.equals("list") || (tableMayBeFull && GROUPS_WITH_TABLES.contains(group))) {
        checkElements(call, room);
      }
    }
  }

  private static boolean mayAdd(Command command) {
    return command.is(Flag.DENYOOM)
        || command.name().equals("move")
        || command.name().equals("smove");
  }

  private void checkKeys(Call call, long room) {
    boolean reachesOthers = BETWEEN_DATABASES.contains(call.command().name());
    for (Database db : keyspace.databases()) {
      boolean mayGain = db.equals(call.db()) ? call.command().is(Flag.DENYOOM) : reachesOthers;
      if (mayGain && db.size() > room) {
        throw Errors.error(
            "database %s has %s keys, and holds at most %s. Delete some, or use another database"
                .formatted(db.index(), db.size(), most));
      }
    }
  }

  private void checkElements(Call call, long room) {
    List<KeySpec.Use> uses = call.command().findKeys(call.args());
    long elements = 0;
    for (KeySpec.Use use : uses == null ? List.<KeySpec.Use>of() : uses) {
      if (!use.flags().contains("OW") && !use.flags().contains("delete")) {
        elements += sizeOf(call.db().peek(call.arg(use.position())));
      }
    }
    if (elements > room) {
      throw Errors.error(
          "a collection holds at most %s elements, and this one could get %s. Use several keys"
              .formatted(most, elements + call.count()));
    }
  }

  private static int sizeOf(@Nullable Value value) {
    if (value == null) {
      return 0;
    }
    return switch (value.kind()) {
      case LIST -> ((ListValue) value).size();
      case SET -> ((SetValue) value).size();
      case ZSET -> ((SortedSetValue) value).size();
      case HASH -> ((HashValue) value).size();
      case STRING, STREAM -> 0;
    };
  }
}
