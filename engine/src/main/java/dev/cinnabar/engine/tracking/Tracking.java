package dev.cinnabar.engine.tracking;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandObserver;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.keyspace.KeyspaceListener;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.tracking.Tracker.Mode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Watches reads and writes while any client tracks keys. It promises that a client which has read a
 * key, or asked for its prefix, hears of its next change before any later command runs. The table
 * of keys is bounded: the readers of a key that it gives up are told that the key has changed.
 */
final class Tracking implements CommandObserver, KeyspaceListener {
  private final Core core;
  private final Map<Long, Tracker> trackers = new LinkedHashMap<>();

  /** The trackers whose {@code CLIENT CACHING} is in force. */
  private final Set<Tracker> excepting = new HashSet<>();

  private final ReadKeys readKeys;
  private final Prefixes prefixes;
  private final Invalidations invalidations;
  private long maxKeys;

  /** The tracker that the last change was kept from, as it seemed to be its own. */
  private @Nullable Tracker spared;

  Tracking(Core core) {
    this.core = core;
    readKeys = new ReadKeys(core.budget(), id -> core.clients().find(id) != null);
    prefixes = new Prefixes(core.budget());
    invalidations = new Invalidations(core);
    core.config()
        .declare("tracking-table-max-keys", Format.integer(0, Long.MAX_VALUE), 1_000_000L)
        .onValue(keys -> maxKeys = keys);
    core.info()
        .add(Info.Section.CLIENTS, fields -> fields.put("tracking_clients", trackers.size()));
    core.info().add(Info.Section.STATS, this::describe);
  }

  private void describe(Info.Fields fields) {
    fields.put("tracking_total_keys", readKeys.keys());
    fields.put("tracking_total_items", readKeys.readings());
    fields.put("tracking_total_prefixes", prefixes.count());
  }

  /** The client's tracker, which is made if there is none. */
  Tracker enable(Client client, List<ByteString> newPrefixes) {
    Tracker tracker =
        trackers.computeIfAbsent(client.id(), unused -> client.attach(new Tracker(this, client)));
    newPrefixes.forEach(prefix -> prefixes.add(tracker, prefix));
    setActive(true);
    return tracker;
  }

  void remove(Tracker tracker) {
    trackers.remove(tracker.client.id());
    excepting.remove(tracker);
    prefixes.remove(tracker);
    spared = null;
    if (trackers.isEmpty()) {
      readKeys.clear();
      invalidations.clear();
      setActive(false);
    }
  }

  private void setActive(boolean active) {
    core.dispatcher().observers().setActive(this, active);
    core.keyspace().listeners().setActive(this, active);
  }

  /** Reverses the tracker's habit for its next command or transaction. */
  void makeException(Tracker tracker) {
    excepting.add(tracker);
  }

  boolean makesException(Tracker tracker) {
    return excepting.contains(tracker);
  }

  @Override
  public void finished(Call call, long nanos) {
    Command command = call.command();
    if (command.is(Flag.READONLY) && !command.is(Flag.RUNS_COMMANDS)) {
      Tracker tracker = call.client().part(Tracker.class);
      if (tracker != null && remembersReads(tracker)) {
        remember(call);
      }
    }
    for (ByteString key = readKeys.surplus(maxKeys); key != null; key = readKeys.surplus(maxKeys)) {
      ByteString givenUp = key;
      forEachReader(key, tracker -> invalidations.add(tracker, givenUp));
    }
  }

  private boolean remembersReads(Tracker tracker) {
    return switch (tracker.mode) {
      case DEFAULT -> true;
      case OPTIN -> makesException(tracker);
      case OPTOUT -> !makesException(tracker);
      case BCAST -> false;
    };
  }

  private void remember(Call call) {
    List<KeySpec.Use> uses = call.command().findKeys(call.args());
    if (uses != null) {
      for (KeySpec.Use use : uses) {
        readKeys.add(new ByteString(call.arg(use.position())), call.client().id());
      }
    }
  }

  /** Forgets the key. */
  private void forEachReader(ByteString key, Consumer<Tracker> action) {
    for (long id : readKeys.remove(key)) {
      Tracker tracker = trackers.get(id);
      if (tracker != null && tracker.mode != Mode.BCAST) {
        action.accept(tracker);
      }
    }
  }

  @Override
  public void changed(Database db, byte[] key) {
    ByteString name = new ByteString(key);
    Consumer<Tracker> tell = tracker -> tell(tracker, name);
    spared = null;
    forEachReader(name, tell);
    prefixes.forEachWanting(name, tell);
  }

  private void tell(Tracker tracker, ByteString key) {
    if (tracker.noLoop && tracker.client.equals(core.dispatcher().currentClient())) {
      spared = tracker;
    } else {
      invalidations.add(tracker, key);
    }
  }

  /** Expiry and eviction are nobody's own writes, even if their command set them off. */
  @Override
  public void happened(Database db, byte[] key, Event event) {
    if (spared != null
        && (event.equals(Event.EXPIRED)
            || event.equals(Event.EVICTED)
            || event.name().equals("hexpired"))) {
      invalidations.add(spared, new ByteString(key));
    }
  }

  /** Redis tells nobody of {@code SWAPDB}, and so leaves their caches wrong. */
  @Override
  public void replacing(Database db, Database incoming) {
    flushed();
  }

  @Override
  public void flushed() {
    readKeys.clear();
    invalidations.addEverything();
  }

  @Override
  public void settled() {
    invalidations.send(trackers);
    if (!excepting.isEmpty()) {
      excepting.removeIf(tracker -> hasUsedException(tracker.client));
    }
  }

  private static boolean hasUsedException(Client client) {
    Command last = client.lastCommand();
    return client.transaction() == null
        && !client.isBlocked()
        && (last == null || !last.name().startsWith("client|"));
  }
}
