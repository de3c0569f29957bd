package dev.cinnabar.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Demands that commands cause the same keyspace events, in order, in the engine and in Redis. */
public final class TwinEvents implements AutoCloseable {
  private final Wire ours;
  private final Wire theirs;

  private TwinEvents(Twins twins, String classes) {
    twins.configure("notify-keyspace-events", classes);
    ours = new EngineWire(twins.engine());
    theirs = twins.connectToRedis();
    ours.call("PSUBSCRIBE", "*");
    theirs.call("PSUBSCRIBE", "*");
  }

  /** Runs the lines as {@link Twins#run} does. Misses count as events too. */
  public static void compare(Twins twins, String lines) {
    try (TwinEvents events = new TwinEvents(twins, "KEAnm")) {
      twins.run(lines);
      assertThat(heard(events.ours)).isNotEmpty().containsExactlyElementsOf(heard(events.theirs));
    }
  }

  /** Runs random commands on both, and after each runs the checks and compares the events. */
  public static void compare(Twins twins, Grammar commands, int count, String checks) {
    try (TwinEvents events = new TwinEvents(twins, "EAn")) {
      for (int i = 0; i < count; i++) {
        Object[] command = commands.next();
        twins.same(command);
        twins.run(checks);
        assertThat(heard(events.ours))
            .as("events of %s", Arrays.asList(command))
            .isEqualTo(heard(events.theirs));
      }
    }
  }

  /** The messages that have come since the last call, which the answer to a ping ends. */
  private static List<String> heard(Wire subscriber) {
    List<String> events = new ArrayList<>();
    for (Resp message = subscriber.call("PING");
        message.items().size() == 4;
        message = subscriber.read()) {
      events.add(message.get(2).text() + " " + message.get(3).text());
    }
    return events;
  }

  @Override
  public void close() {
    ours.close();
    theirs.close();
  }
}
