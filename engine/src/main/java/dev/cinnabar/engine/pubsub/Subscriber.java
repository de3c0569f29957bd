package dev.cinnabar.engine.pubsub;

import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.ClientPart;
import dev.cinnabar.engine.text.ByteString;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One client's subscriptions. */
final class Subscriber implements ClientPart {
  private final Broker broker;
  private final Client client;
  private final List<Set<ByteString>> namesByScope =
      Arrays.stream(Scope.values()).<Set<ByteString>>map(scope -> new LinkedHashSet<>()).toList();

  private Subscriber(Broker broker, Client client) {
    this.broker = broker;
    this.client = client;
  }

  static Subscriber of(Client client, Broker broker) {
    Subscriber subscriber = client.part(Subscriber.class);
    return subscriber == null ? client.attach(new Subscriber(broker, client)) : subscriber;
  }

  void subscribe(Scope scope, byte[] bytes) {
    ByteString name = new ByteString(bytes);
    if (in(scope).add(name)) {
      broker.add(client, scope, name);
    }
  }

  void unsubscribe(Scope scope, byte[] bytes) {
    ByteString name = new ByteString(bytes);
    if (in(scope).remove(name)) {
      broker.remove(client, scope, name);
    }
  }

  /** In the order of subscribing. Later changes leave the list alone. */
  List<byte[]> names(Scope scope) {
    return in(scope).stream().map(ByteString::bytes).toList();
  }

  /** The number in a confirmation, which counts shard channels apart from the others. */
  int countBeside(Scope scope) {
    int shardChannels = in(Scope.SHARD_CHANNEL).size();
    return scope == Scope.SHARD_CHANNEL ? shardChannels : client.subscriptions - shardChannels;
  }

  private Set<ByteString> in(Scope scope) {
    return namesByScope.get(scope.ordinal());
  }

  @Override
  public void release() {
    for (Scope scope : Scope.values()) {
      names(scope).forEach(name -> unsubscribe(scope, name));
    }
  }

  @Override
  public void describe(Description description) {
    if (client.subscriptions > 0) {
      description.flag('P');
    }
    for (Scope scope : Scope.values()) {
      description.field(scope.field, in(scope).size());
    }
  }
}
