package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.KeyspaceListener;
import dev.cinnabar.engine.structure.Sizes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The keys that clients {@code WATCH}. */
public final class Watches implements KeyspaceListener {
  /** The entries in three maps, a set of its own, and the key's wrappers. */
  private static final int WATCH_BYTES = 320;

  private final Core core;
  private final Map<DatabaseKey, Set<Watcher>> byKey = new HashMap<>();
  private int watchers;

  /** One client's watched keys. */
  final class Watcher implements ClientPart {
    private final Set<DatabaseKey> keys = new HashSet<>();
    private long bytes;
    private boolean disturbed;

    @Override
    public void release() {
      for (DatabaseKey key : keys) {
        byKey.computeIfPresent(
            key, (unused, all) -> all.remove(this) && all.isEmpty() ? null : all);
      }
      core.budget().release(bytes);
      watchers--;
      core.keyspace().listeners().setActive(Watches.this, watchers > 0);
    }

    @Override
    public void describe(Description description) {
      description.field("watch", keys.size());
      if (disturbed) {
        description.flag('d');
      }
    }
  }

  Watches(Core core) {
    this.core = core;
  }

  public void watch(Client client, byte[] key) {
    // A key that is due must go now: its going later would look like a change.
    client.db().peek(key);
    Watcher watcher = client.part(Watcher.class);
    if (watcher == null) {
      watcher = client.attach(new Watcher());
      watchers++;
      core.keyspace().listeners().setActive(this, true);
    }
    DatabaseKey watched = DatabaseKey.of(client.db(), key);
    if (watcher.keys.contains(watched)) {
      return;
    }
    long bytes = WATCH_BYTES + Sizes.of(key);
    core.budget().requireUnlessSmall(bytes, watcher.bytes);
    core.budget().charge(bytes);
    watcher.bytes += bytes;
    watcher.keys.add(watched);
    byKey.computeIfAbsent(watched, unused -> new HashSet<>()).add(watcher);
  }

  public void unwatch(Client client) {
    client.detach(Watcher.class);
  }

  /** Whether a key that the client watches has changed or expired. */
  public boolean isDisturbed(Client client) {
    Watcher watcher = client.part(Watcher.class);
    if (watcher == null) {
      return false;
    }
    watcher.keys.forEach(watched -> watched.db().peek(watched.key()));
    return watcher.disturbed;
  }

  @Override
  public void changed(Database db, byte[] key) {
    for (Watcher watcher : byKey.getOrDefault(DatabaseKey.of(db, key), Set.of())) {
      watcher.disturbed = true;
    }
  }

  @Override
  public void replacing(Database db, Database incoming) {
    for (DatabaseKey watched : List.copyOf(byKey.keySet())) {
      byte[] key = watched.key();
      if (watched.db().equals(db) && (db.contains(key) || incoming.contains(key))) {
        changed(db, key);
      }
    }
  }

  public int watchingClients() {
    return watchers;
  }

  public int watchedKeys() {
    return byKey.size();
  }
}
