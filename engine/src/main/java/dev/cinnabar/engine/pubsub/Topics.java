package dev.cinnabar.engine.pubsub;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Glob;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The names in one {@link Scope} that have subscribers. */
final class Topics {
  private record Topic(ByteString name, @Nullable Glob pattern, Set<Client> clients) {}

  private final Scope scope;
  private final byte[] messageKind;
  private final Map<ByteString, Topic> byName = new LinkedHashMap<>();

  Topics(Scope scope) {
    this.scope = scope;
    messageKind = Bytes.of(scope.message);
  }

  void add(ByteString name, Client client) {
    byName.computeIfAbsent(name, this::newTopic).clients().add(client);
  }

  private Topic newTopic(ByteString name) {
    Glob pattern = scope == Scope.PATTERN ? Glob.of(name.bytes()) : null;
    return new Topic(name, pattern, new LinkedHashSet<>(2));
  }

  void remove(ByteString name, Client client) {
    Topic topic = byName.get(name);
    if (topic != null && topic.clients().remove(client) && topic.clients().isEmpty()) {
      byName.remove(name);
    }
  }

  int count() {
    return byName.size();
  }

  List<byte[]> names() {
    return byName.keySet().stream().map(ByteString::bytes).toList();
  }

  int subscribers(byte[] name) {
    Topic topic = byName.get(new ByteString(name));
    return topic == null ? 0 : topic.clients().size();
  }

  /** Sends a message for each subscription that covers the channel, and says how many there are. */
  int publish(byte[] channel, byte[] message) {
    if (byName.isEmpty()) {
      return 0;
    }
    if (scope != Scope.PATTERN) {
      Topic topic = byName.get(new ByteString(channel));
      return topic == null ? 0 : deliver(topic, channel, message);
    }
    int receivers = 0;
    for (Topic topic : byName.values()) {
      if (topic.pattern() != null && topic.pattern().matches(channel)) {
        receivers += deliver(topic, channel, message);
      }
    }
    return receivers;
  }

  private int deliver(Topic topic, byte[] channel, byte[] message) {
    Consumer<Reply> push =
        reply -> {
          reply.push(scope == Scope.PATTERN ? 4 : 3);
          reply.bulk(messageKind);
          if (scope == Scope.PATTERN) {
            reply.bulk(topic.name().bytes());
          }
          reply.bulk(channel);
          reply.bulk(message);
        };
    int receivers = 0;
    for (Client client : topic.clients()) {
      receivers += client.isClosing() ? 0 : 1;
      client.push(push);
    }
    return receivers;
  }
}
