package dev.cinnabar.junit;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Handler;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.TableCursor;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.RandomIds;
import dev.cinnabar.step.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code CLUSTER}, on a primary that serves every slot and knows no other node. */
final class ClusterCommands {
  /** Redis itself gives no host until it has met a node, which some clients cannot follow. */
  private record Address(String host, int port) {
    static Address reachedBy(Call call) {
      String text = call.client().endpoint().localAddress();
      int colon = text.lastIndexOf(':');
      return new Address(
          text.substring(0, colon).replaceAll("[\\[\\]]", ""),
          Integer.parseInt(text.substring(colon + 1)));
    }
  }

  private static final int LAST_SLOT = Slots.COUNT - 1;
  private static final String INFO =
      """
      cluster_state:ok
      cluster_slots_assigned:16384
      cluster_slots_ok:16384
      cluster_slots_pfail:0
      cluster_slots_fail:0
      cluster_known_nodes:1
      cluster_size:1
      cluster_current_epoch:0
      cluster_my_epoch:0
      cluster_stats_messages_sent:0
      cluster_stats_messages_received:0
      total_cluster_links_buffer_limit_exceeded:0
      """
          .replace("\n", "\r\n");

  private final String nodeId = RandomIds.next();
  private final String shardId = RandomIds.next();

  void install(Command cluster) {
    for (Command command : cluster.subcommands()) {
      String name = command.name().substring(cluster.name().length() + 1);
      command.wrapHandler(standalone -> handlerOf(name, standalone));
    }
  }

  private Handler handlerOf(String name, Handler standalone) {
    return switch (name) {
      case "help" -> standalone;
      case "slots" -> this::slots;
      case "shards" -> this::shards;
      case "nodes" -> this::nodes;
      case "info" -> call -> call.reply().verbatim("txt", Bytes.of(INFO));
      case "myid" -> call -> call.reply().bulk(nodeId);
      case "myshardid" -> call -> call.reply().bulk(shardId);
      case "links" -> call -> call.reply().array(0);
      case "replicas", "slaves" -> call -> aboutThisNode(call).array(0);
      case "count-failure-reports" -> call -> aboutThisNode(call).integer(0);
      case "keyslot" -> call -> call.reply().integer(Slots.of(call.next()));
      case "countkeysinslot" -> ClusterCommands::countKeys;
      case "getkeysinslot" -> ClusterCommands::listKeys;
      default ->
          call -> {
            throw Errors.error(
                "Cinnabar does not support CLUSTER %s: a test's Cluster is one node with every slot"
                    .formatted(name.toUpperCase(Locale.ROOT)));
          };
    };
  }

  private void slots(Call call) {
    Address address = Address.reachedBy(call);
    Reply reply = call.reply();
    reply.array(1);
    reply.array(3);
    reply.integer(0);
    reply.integer(LAST_SLOT);
    reply.array(4);
    reply.bulk(address.host());
    reply.integer(address.port());
    reply.bulk(nodeId);
    reply.map(0);
  }

  private void shards(Call call) {
    Reply reply = call.reply();
    reply.array(1);
    reply.map(2);
    reply.bulk("slots");
    reply.array(2);
    reply.integer(0);
    reply.integer(LAST_SLOT);
    reply.bulk("nodes");
    reply.array(1);
    describeNode(reply, Address.reachedBy(call));
  }

  private void describeNode(Reply reply, Address address) {
    reply.map(7);
    field(reply, "id").bulk(nodeId);
    field(reply, "port").integer(address.port());
    field(reply, "ip").bulk(address.host());
    field(reply, "endpoint").bulk(address.host());
    field(reply, "role").bulk("master");
    field(reply, "replication-offset").integer(0);
    field(reply, "health").bulk("online");
  }

  private static Reply field(Reply reply, String name) {
    reply.bulk(name);
    return reply;
  }

  /** There is no bus, so its port is 0. */
  private void nodes(Call call) {
    Address address = Address.reachedBy(call);
    String line =
        "%s %s:%s@0 myself,master - 0 0 0 connected 0-%s\n"
            .formatted(nodeId, address.host(), address.port(), LAST_SLOT);
    call.reply().verbatim("txt", Bytes.of(line));
  }

  private Reply aboutThisNode(Call call) {
    String id = call.nextText();
    if (!id.equals(nodeId)) {
      throw Errors.error("Unknown node " + id);
    }
    return call.reply();
  }

  private static void countKeys(Call call) {
    long slot = call.nextLong();
    if (slot < 0 || slot > LAST_SLOT) {
      throw Errors.error("Invalid slot");
    }
    call.reply().integer(keysIn(call, slot, Long.MAX_VALUE).size());
  }

  private static void listKeys(Call call) {
    long slot = call.nextLong();
    long most = call.nextLong();
    if (slot < 0 || slot > LAST_SLOT || most < 0) {
      throw Errors.error("Invalid slot or number of keys");
    }
    call.reply().bulks(keysIn(call, slot, most));
  }

  /** The engine has no index of slots, so this costs as much as {@code KEYS}. */
  private static List<byte[]> keysIn(Call call, long slot, long most) {
    List<byte[]> keys = new ArrayList<>();
    TableCursor cursor = call.db().table().cursor();
    while (keys.size() < most && cursor.next()) {
      byte[] key = call.db().table().key(cursor.place());
      if (Slots.of(key) == slot) {
        keys.add(key);
      }
    }
    return keys;
  }
}
