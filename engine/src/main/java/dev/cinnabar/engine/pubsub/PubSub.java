package dev.cinnabar.engine.pubsub;

import static dev.cinnabar.engine.pubsub.Scope.CHANNEL;
import static dev.cinnabar.engine.pubsub.Scope.PATTERN;
import static dev.cinnabar.engine.pubsub.Scope.SHARD_CHANNEL;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Glob;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The commands that publish, subscribe, and tell who listens. */
public final class PubSub {
  private final Broker broker;

  private PubSub(Broker broker) {
    this.broker = broker;
  }

  public static void install(Core core) {
    Broker broker = new Broker(core);
    PubSub pubSub = new PubSub(broker);
    pubSub.declare(core.commands().family("pubsub", "pubsub loading stale"));
    pubSub.report(core.info());
    Notifications.install(core, broker);
  }

  /** The channels or patterns that a client has subscribed to. */
  public static List<byte[]> subscriptionsOf(Client client, Scope scope) {
    Subscriber subscriber = client.part(Subscriber.class);
    return subscriber == null ? List.of() : subscriber.names(scope);
  }

  private void declare(CommandTable.Family family) {
    declareSubscribing(family, CHANNEL);
    declareSubscribing(family, PATTERN);
    declareSubscribing(family, SHARD_CHANNEL, KeySpec.keys(1, -1, 1, "not_key"));
    family.add("publish", 3, "fast may_replicate", this::publish);
    family.add(
        "spublish", 3, "fast may_replicate", this::publishToShard, KeySpec.key(1, "not_key"));
    family.add("pubsub|channels", -2, "", call -> listChannels(call, CHANNEL));
    family.add("pubsub|shardchannels", -2, "", call -> listChannels(call, SHARD_CHANNEL));
    family.add("pubsub|numsub", -2, "", call -> countSubscribers(call, CHANNEL));
    family.add("pubsub|shardnumsub", -2, "", call -> countSubscribers(call, SHARD_CHANNEL));
    family.add(
        "pubsub|numpat", 2, "", call -> call.reply().integer(broker.topics(PATTERN).count()));
  }

  private void declareSubscribing(CommandTable.Family family, Scope scope, KeySpec... keys) {
    String traits = "noscript while_subscribed";
    family.add(scope.subscribe, -2, traits, call -> subscribe(call, scope), keys);
    family.add(scope.unsubscribe, -1, traits, call -> unsubscribe(call, scope), keys);
  }

  private void report(Info info) {
    info.add(
        Info.Section.CLIENTS, fields -> fields.put("pubsub_clients", broker.subscribedClients()));
    info.add(
        Info.Section.STATS,
        fields -> {
          fields.put("pubsub_channels", broker.topics(CHANNEL).count());
          fields.put("pubsub_patterns", broker.topics(PATTERN).count());
          fields.put("pubsubshard_channels", broker.topics(SHARD_CHANNEL).count());
        });
  }

  private void subscribe(Call call, Scope scope) {
    if (scope == SHARD_CHANNEL && !call.mayBlock()) {
      throw Errors.error("SSUBSCRIBE isn't allowed for a DENY BLOCKING client");
    }
    List<byte[]> names = call.rest();
    call.core().budget().require(names.stream().mapToLong(Broker::costOf).sum());
    Subscriber subscriber = Subscriber.of(call.client(), broker);
    for (byte[] name : names) {
      subscriber.subscribe(scope, name);
      confirm(call, scope.subscribe, name, subscriber.countBeside(scope));
    }
  }

  private void unsubscribe(Call call, Scope scope) {
    Subscriber subscriber = Subscriber.of(call.client(), broker);
    List<byte[]> names = call.hasNext() ? call.rest() : subscriber.names(scope);
    for (byte[] name : names) {
      subscriber.unsubscribe(scope, name);
      confirm(call, scope.unsubscribe, name, subscriber.countBeside(scope));
    }
    if (names.isEmpty()) {
      confirm(call, scope.unsubscribe, null, subscriber.countBeside(scope));
    }
  }

  /** A confirmation stands in for the reply, yet is sent to a client that has turned those off. */
  private static void confirm(Call call, String kind, byte @Nullable [] name, int count) {
    Consumer<Reply> confirmation =
        reply -> {
          reply.push(3);
          reply.bulk(kind);
          reply.bulkOrNil(name);
          reply.integer(count);
        };
    if (call.client().replyMode == Client.ReplyMode.ON) {
      confirmation.accept(call.reply());
    } else {
      call.client().push(confirmation);
    }
  }

  private void publish(Call call) {
    call.reply().integer(broker.publish(call.next(), call.next()));
  }

  private void publishToShard(Call call) {
    call.reply().integer(broker.topics(SHARD_CHANNEL).publish(call.next(), call.next()));
  }

  private void listChannels(Call call, Scope scope) {
    if (call.remaining() > 1) {
      throw call.subcommandSyntax();
    }
    List<byte[]> names = broker.topics(scope).names();
    if (call.hasNext()) {
      names = names.stream().filter(Glob.of(call.next())::matches).toList();
    }
    call.reply().bulks(names);
  }

  private void countSubscribers(Call call, Scope scope) {
    call.reply().array(2 * call.remaining());
    for (byte[] channel : call.rest()) {
      call.reply().bulk(channel);
      call.reply().integer(broker.topics(scope).subscribers(channel));
    }
  }
}
