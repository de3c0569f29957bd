package dev.cinnabar.engine.dispatch;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.KeyspaceListener;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.structure.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The clients that wait for keys. A change marks its key as ready; when the command, transaction or
 * script that made it has ended, the waiting commands are run again in the order in which they
 * blocked.
 */
public final class Blocking implements KeyspaceListener {
  /** The entries in two maps, a line of its own, and the key's wrappers. */
  private static final int BYTES_PER_KEY = 304;

  private final Core core;
  private final Map<DatabaseKey, WaitingLine> lines = new HashMap<>();
  private final Map<Wait, Long> turns = new LinkedHashMap<>();
  private final Set<DatabaseKey> ready = new LinkedHashSet<>();
  private long nextTurn;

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
    Long turn = nextTurn++;
    turns.put(wait, turn);
    for (byte[] key : wait.keys) {
      lines
          .computeIfAbsent(DatabaseKey.of(client.db(), key), unused -> new WaitingLine())
          .add(turn, wait);
    }
    core.keyspace().listeners().setActive(this, !lines.isEmpty());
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

  /** Answers the blocked commands that match as their timeouts would. */
  public void timeOutAll(Predicate<Call> which) {
    for (Wait wait : List.copyOf(turns.keySet())) {
      if (which.test(wait.call)) {
        timeOut(wait.call.client());
      }
    }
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
    Long turn = requireNonNull(turns.remove(wait));
    core.budget().release(memoryOf(wait));
    if (wait.alarm != null) {
      wait.alarm.cancel();
    }
    for (byte[] key : wait.keys) {
      lines.computeIfPresent(
          DatabaseKey.of(client.db(), key),
          (unused, line) -> {
            line.remove(turn);
            return line.isEmpty() ? null : line;
          });
    }
    core.keyspace().listeners().setActive(this, !lines.isEmpty());
  }

  @Override
  public void changed(Database db, byte[] key) {
    wake(db, key);
  }

  /** Has the commands that wait for a key run again, once the running one has ended. */
  public void wake(Database db, byte[] key) {
    DatabaseKey changed = DatabaseKey.of(db, key);
    if (lines.containsKey(changed)) {
      ready.add(changed);
    }
  }

  @Override
  public void replacing(Database db, Database incoming) {
    lines.keySet().stream().filter(key -> key.db().equals(db)).forEach(ready::add);
  }

  void serveReady() {
    while (!ready.isEmpty()) {
      DatabaseKey key = ready.iterator().next();
      ready.remove(key);
      serve(key);
    }
  }

  /** Stops once the key is used up, so a push costs what it serves however many wait. */
  private void serve(DatabaseKey key) {
    WaitingLine line = lines.get(key);
    if (line == null) {
      return;
    }
    Value value = key.db().peek(key.key());
    for (Map.Entry<Long, Wait> next = line.first();
        next != null && (value != null || line.anyEndsWithKey());
        next = line.after(next.getKey())) {
      if (next.getValue().isWokenBy(value)) {
        core.dispatcher().retry(next.getValue().call);
        value = key.db().peek(key.key());
      }
    }
  }

  public int blockedClients() {
    return turns.size();
  }

  public int awaitedKeys() {
    return lines.size();
  }

  /** How many keys have a client that is woken if the key goes. */
  public long keysAwaitedWhileTheyExist() {
    return lines.values().stream().filter(WaitingLine::anyEndsWithKey).count();
  }
}
