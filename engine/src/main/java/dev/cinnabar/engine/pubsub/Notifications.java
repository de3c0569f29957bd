package dev.cinnabar.engine.pubsub;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.keyspace.KeyspaceListener;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;

/** Publishes what happens to keys, as far as {@code notify-keyspace-events} asks for it. */
final class Notifications implements KeyspaceListener {
  private final Broker broker;
  private EventFilter filter = EventFilter.parse("");

  private Notifications(Broker broker) {
    this.broker = broker;
  }

  static void install(Core core, Broker broker) {
    Notifications notifications = new Notifications(broker);
    Format<EventFilter> format = Format.of(EventFilter::parse, EventFilter::print);
    core.config()
        .declare("notify-keyspace-events", format, notifications.filter)
        .onValue(
            filter -> {
              notifications.filter = filter;
              core.keyspace().listeners().setActive(notifications, filter.passesAny());
            });
  }

  @Override
  public void happened(Database db, byte[] key, Event event) {
    if (broker.subscribedClients() == 0 || !filter.groups().contains(event.group())) {
      return;
    }
    byte[] name = Bytes.of(event.name());
    if (filter.byKey()) {
      broker.publish(channel("__keyspace@", db, key), name);
    }
    if (filter.byEvent()) {
      broker.publish(channel("__keyevent@", db, name), key);
    }
  }

  private static byte[] channel(String kind, Database db, byte[] subject) {
    byte[] prefix = Bytes.of(kind + db.index() + "__:");
    byte[] channel = Arrays.copyOf(prefix, prefix.length + subject.length);
    System.arraycopy(subject, 0, channel, prefix.length, subject.length);
    return channel;
  }
}
