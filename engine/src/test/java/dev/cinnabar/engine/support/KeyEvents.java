package dev.cinnabar.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;

/** Compares the keyspace events that commands cause in the engine and in Redis. */
public final class KeyEvents {
  private static final String LAST_CHANNEL = "__keyspace@end";

  private KeyEvents() {}

  /** Runs the lines as {@link Twins#run} does, and demands the same events in the same order. */
  public static void assertSame(Twins twins, String lines) {
    twins.configure("notify-keyspace-events", "KAnm");
    try (Wire ours = new EngineWire(twins.engine());
        Wire theirs = twins.connectToRedis()) {
      ours.run("PSUBSCRIBE __keyspace@*");
      theirs.run("PSUBSCRIBE __keyspace@*");
      twins.run(lines);
      twins.same("PUBLISH", LAST_CHANNEL, "");
      assertThat(heard(ours)).isNotEmpty().containsExactlyElementsOf(heard(theirs));
    }
  }

  private static List<String> heard(Wire subscriber) {
    List<String> events = new ArrayList<>();
    while (true) {
      List<String> message = subscriber.read().texts();
      if (message.get(2).equals(LAST_CHANNEL)) {
        return events;
      }
      events.add(message.get(2) + " " + message.get(3));
    }
  }
}
