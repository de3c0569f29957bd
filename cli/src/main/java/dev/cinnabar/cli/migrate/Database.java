package dev.cinnabar.cli.migrate;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;
import static java.util.stream.Collectors.groupingBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.KeyScan;
import dev.cinnabar.Pipeline;
import dev.cinnabar.Primary;
import dev.cinnabar.engine.rdb.Payloads;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.LuaSource;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one of a store's databases, read and written in batches. A batch is one script, as a
 * pipeline of its commands would cost this process several times as much.
 */
final class Database {
  /** A key with its value in a version that this store takes. */
  @SuppressWarnings("ArrayRecordComponent") // It carries the payload, and is never compared.
  record Restore(Item item, byte[] payload) {}

  static final int BATCH_KEYS = 1000;
  static final int BATCH_BYTES = 1 << 20;

  private static final String READ = LuaSource.read(Database.class, "read.lua");
  private static final String RESTORE = LuaSource.read(Database.class, "restore.lua");
  private static final long ROUNDED_FROM = 1L << 53;
  private static final long NO_KEY = -2;

  private final Store store;
  private final Cinnabar connection;
  private final List<Primary> primaries;
  private final @Nullable SlotOwners owners;

  /** Takes over the connection. */
  Database(Store store, Cinnabar connection, boolean cluster) {
    this.store = store;
    this.connection = connection;
    try {
      primaries = connection.primaries();
      owners = cluster ? new SlotOwners(primaries) : null;
    } catch (RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  Store store() {
    return store;
  }

  Cinnabar connection() {
    return connection;
  }

  void scan(Consumer<List<byte[]>> pages) {
    KeyScan scan = KeyScan.of(connection);
    for (Optional<Cursor> at = Optional.of(Cursor.first(BATCH_KEYS)); at.isPresent(); ) {
      Page<byte[]> page = scan.keys(at.get());
      pages.accept(page.items());
      at = page.next();
    }
  }

  /**
   * Reads the key of each subject, and hands on a bounded share of the two lists at a time.
   *
   * @param mayBeLarge false saves the server a third of the work, by not measuring the values
   */
  <T> void read(
      List<T> subjects,
      Function<T, byte[]> keyOf,
      boolean mayBeLarge,
      BiConsumer<List<T>, List<Item>> taker) {
    Map<Integer, List<T>> shares = byPrimary(subjects, keyOf);
    shares.forEach(
        (primary, share) -> {
          for (int done = 0, step = share.size(); done < share.size(); ) {
            List<T> asked = share.subList(done, Math.min(share.size(), done + step));
            List<Item> items =
                readSome(primaries.get(primary), asked.stream().map(keyOf).toList(), mayBeLarge);
            taker.accept(asked.subList(0, items.size()), items);
            done += items.size();
            step = 2 * items.size();
          }
        });
  }

  private List<Item> readSome(Primary primary, List<byte[]> keys, boolean mayBeLarge) {
    List<Object> words =
        new ArrayList<>(
            List.of("EVAL_RO", READ, 0, mayBeLarge ? Content.LARGE_BYTES : 0, BATCH_BYTES));
    words.addAll(keys);
    Reply reply = primary.call(words.toArray());
    List<Item> items = new ArrayList<>(reply.size() / 2);
    for (int i = 0; i < reply.size(); i += 2) {
      items.add(item(keys.get(i / 2), reply.get(i).asLong(), reply.get(i + 1).asBytes()));
    }
    return items;
  }

  private Item item(byte[] key, long deadline, byte[] payload) {
    if (deadline == NO_KEY) {
      return new Item(key, NO_DEADLINE, Content.NONE);
    }
    long exact = deadline < ROUNDED_FROM ? deadline : connection.call("PEXPIRETIME", key).asLong();
    return new Item(
        key,
        Math.max(NO_DEADLINE, exact),
        payload.length > 0 && Payloads.isReadable(payload)
            ? new Dumped(payload)
            : new Pager(this, key));
  }

  /** Writes small keys, and tells how many were there already. */
  long restore(List<Restore> restores, boolean replace) {
    return byPrimary(restores, restore -> restore.item().key()).entrySet().stream()
        .mapToLong(share -> restoreOn(primaries.get(share.getKey()), share.getValue(), replace))
        .sum();
  }

  private long restoreOn(Primary primary, List<Restore> restores, boolean replace) {
    List<Object> words = new ArrayList<>(List.of("EVAL", RESTORE, 0, replace ? 1 : 0));
    for (Restore restore : restores) {
      words.add(restore.item().key());
      words.add(restore.item().deadline());
      words.add(restore.payload());
    }
    store.countWrites(restores.size());
    Reply reply = primary.call(words.toArray());
    if (reply.size() > 1) {
      Item refused = restores.get((int) reply.get(1).asLong()).item();
      throw store.refusal(refused.toString(), new RefusedException(reply.get(2).asString()));
    }
    return reply.get(0).asLong();
  }

  private <T> Map<Integer, List<T>> byPrimary(List<T> subjects, Function<T, byte[]> keyOf) {
    SlotOwners slots = owners;
    return subjects.stream()
        .collect(groupingBy(subject -> slots == null ? 0 : slots.of(keyOf.apply(subject))));
  }

  /** Sends write commands as one pipeline. Each reply may be a failure. */
  List<Reply> write(List<Object[]> commands) {
    Pipeline pipeline = connection.pipeline();
    commands.forEach(pipeline::add);
    store.countWrites(commands.size());
    return pipeline.run();
  }
}
