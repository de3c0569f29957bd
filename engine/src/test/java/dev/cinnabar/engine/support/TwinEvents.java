package dev.cinnabar.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.keyspace.KeyspaceListener;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Compares the events of the engine's keyspace with the notifications that its twin sends. */
public final class TwinEvents implements KeyspaceListener, AutoCloseable {
  private final Wire subscriber;
  private final Twins twins;
  private final List<String> ours = new ArrayList<>();

  private TwinEvents(Twins twins) {
    this.twins = twins;
    twins.theirs().call("CONFIG", "SET", "notify-keyspace-events", "EAn");
    subscriber = twins.connectToRedis();
    subscriber.call("PSUBSCRIBE", "*");
    Core core = twins.engine().core();
    core.lock().run(() -> core.keyspace().listeners().setActive(this, true));
  }

  /** Runs random commands on both, and after each compares the events and runs the checks. */
  public static void compare(Twins twins, Grammar commands, int count, String checks) {
    try (TwinEvents events = new TwinEvents(twins)) {
      for (int i = 0; i < count; i++) {
        Object[] command = commands.next();
        twins.same(command);
        twins.run(checks);
        events.assertSameAfter(command);
      }
    }
  }

  private void assertSameAfter(Object[] command) {
    List<String> theirs = new ArrayList<>();
    subscriber.send("PING");
    for (Resp message = subscriber.read();
        message.items().size() == 4;
        message = subscriber.read()) {
      theirs.add(message.get(2).text() + " " + message.get(3).text());
    }
    assertThat(ours).as("events of %s", Arrays.asList(command)).isEqualTo(theirs);
    ours.clear();
  }

  @Override
  public void happened(Database db, byte[] key, Event event) {
    if (event.group() != Event.Group.MISS) {
      ours.add("__keyevent@%d__:%s %s".formatted(db.index(), event.name(), Bytes.text(key)));
    }
  }

  @Override
  public void close() {
    subscriber.close();
    twins.theirs().call("CONFIG", "SET", "notify-keyspace-events", "");
  }
}
