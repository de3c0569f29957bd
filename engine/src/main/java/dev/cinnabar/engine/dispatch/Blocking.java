package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.KeyspaceListener;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.structure.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The clients that wait for keys. A change marks its key as ready; when the command, transaction or
 * script that made it has ended, the waiting commands are run again in the order in which they
 * blocked.
 */
public final class Blocking implements KeyspaceListener {
  /** The entries in two maps, a set of its own, and the key's wrappers. */
  private static final int BYTES_PER_KEY = 304;

  private final Core core;
  private final Map<DatabaseKey, Set<Wait>> waitsByKey = new HashMap<>();
  private final Set<DatabaseKey> ready = new LinkedHashSet<>();
  private int blockedClients;

  Blocking(Core core) {
    this.core = core;
  }

  void block(Wait wait, long deadline) {
    if (!wait.call.mayBlock()) {
      wait.onTimeout.accept(wait.call.reply());
      return;
    }
    Client client = wait.call.client();
    if (client.wait != null) {
      client.unanswered = true;
      return;
    }
    core.budget().requireUnlessSmall(memoryOf(wait), 0);
    core.budget().charge(memoryOf(wait));
    client.unanswered = true;
    client.wait = wait;
    blockedClients++;
    for (byte[] key : wait.keys) {
      waitsByKey
          .computeIfAbsent(DatabaseKey.of(client.db(), key), unused -> new LinkedHashSet<>())
          .add(wait);
    }
    core.keyspace().listeners().setActive(this, !waitsByKey.isEmpty());
    if (deadline != Call.FOREVER) {
      wait.alarm = core.schedule(deadline, () -> timeOut(client));
    }
  }

  private static long memoryOf(Wait wait) {
    return Sizes.of(wait.call.args()) + (long) BYTES_PER_KEY * wait.keys.size();
  }

  /** Answers a blocked client as its timeout would. False if it is not blocked. */
  public boolean timeOut(Client client) {
    return client.wait != null && answer(client, client.wait.onTimeout);
  }

  /** Ends a client's wait with an error. False if it is not blocked. */
  public boolean fail(Client client, CommandException error) {
    return answer(
        client,
        reply -> {
          throw error;
        });
  }

  /** Ends a client's wait with a reply, or with the error that it throws. */
  public boolean answer(Client client, Consumer<Reply> answer) {
    Wait wait = client.wait;
    if (wait != null) {
      release(client);
      core.dispatcher().answerLate(wait.call, answer);
    }
    return wait != null;
  }

  /** Forgets a client's wait without answering. */
  void release(Client client) {
    Wait wait = client.wait;
    if (wait == null) {
      return;
    }
    client.wait = null;
    blockedClients--;
    core.budget().release(memoryOf(wait));
    if (wait.alarm != null) {
      wait.alarm.cancel();
    }
    for (byte[] key : wait.keys) {
      waitsByKey.computeIfPresent(
          DatabaseKey.of(client.db(), key),
          (unused, waits) -> waits.remove(wait) && waits.isEmpty() ? null : waits);
    }
    core.keyspace().listeners().setActive(this, !waitsByKey.isEmpty());
  }

  @Override
  public void changed(Database db, byte[] key) {
    wake(db, key);
  }

  /** Has the commands that wait for a key run again, once the running one has ended. */
  public void wake(Database db, byte[] key) {
    DatabaseKey changed = DatabaseKey.of(db, key);
    if (waitsByKey.containsKey(changed)) {
      ready.add(changed);
    }
  }

  @Override
  public void replacing(Database db, Database incoming) {
    waitsByKey.keySet().stream().filter(key -> key.db().equals(db)).forEach(ready::add);
  }

  void serveReady() {
    while (!ready.isEmpty()) {
      DatabaseKey key = ready.iterator().next();
      ready.remove(key);
      serve(key);
    }
  }

  private void serve(DatabaseKey key) {
    Value value = key.db().peek(key.key());
    for (Wait wait : List.copyOf(waitsByKey.getOrDefault(key, Set.of()))) {
      if (wait.equals(wait.call.client().wait) && wait.isWokenBy(value)) {
        core.dispatcher().retry(wait.call);
        value = key.db().peek(key.key());
      }
    }
  }

  public int blockedClients() {
    return blockedClients;
  }

  public int awaitedKeys() {
    return waitsByKey.size();
  }

  /** How many keys have a client that is woken if the key goes. */
  public long keysAwaitedWhileTheyExist() {
    return waitsByKey.values().stream()
        .filter(waits -> waits.stream().anyMatch(wait -> wait.endsWithKey))
        .count();
  }
}
