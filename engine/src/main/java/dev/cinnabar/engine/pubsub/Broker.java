package dev.cinnabar.engine.pubsub;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Guard;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.ByteString;
import java.util.Arrays;
import java.util.List;

/** Who has subscribed to what in one engine. Subscriptions count against the heap's budget. */
final class Broker {
  /** The entries in three maps, and a topic of its own. */
  private static final int SUBSCRIPTION_BYTES = 320;

  private final Core core;
  private final List<Topics> topics = Arrays.stream(Scope.values()).map(Topics::new).toList();
  private int subscribedClients;

  Broker(Core core) {
    this.core = core;
  }

  static long costOf(byte[] name) {
    return SUBSCRIPTION_BYTES + (long) name.length;
  }

  Topics topics(Scope scope) {
    return topics.get(scope.ordinal());
  }

  int subscribedClients() {
    return subscribedClients;
  }

  /** Publishes to a channel's subscribers, then to those of the patterns that match it. */
  int publish(byte[] channel, byte[] message) {
    return topics(Scope.CHANNEL).publish(channel, message)
        + topics(Scope.PATTERN).publish(channel, message);
  }

  /** Records a subscription that the client does not have. */
  void add(Client client, Scope scope, ByteString name) {
    topics(scope).add(name, client);
    core.budget().charge(costOf(name.bytes()));
    if (client.subscriptions++ == 0 && subscribedClients++ == 0) {
      core.dispatcher().setGuard(Guard.Stage.SUBSCRIPTION, Broker::refuseWhileSubscribed);
    }
  }

  /** Forgets a subscription that the client has. */
  void remove(Client client, Scope scope, ByteString name) {
    topics(scope).remove(name, client);
    core.budget().release(costOf(name.bytes()));
    if (--client.subscriptions == 0 && --subscribedClients == 0) {
      core.dispatcher().setGuard(Guard.Stage.SUBSCRIPTION, null);
    }
  }

  /** In RESP2 a client could not tell most replies from messages. */
  private static void refuseWhileSubscribed(Call call) {
    if (call.client().subscriptions > 0
        && call.origin() == Call.Origin.CLIENT
        && !call.reply().isResp3()
        && !call.command().is(Flag.WHILE_SUBSCRIBED)) {
      throw Errors.error(
          "Can't execute '"
              + call.command().name()
              + "': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in"
              + " this context");
    }
  }
}
