package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info.Fields;
import dev.cinnabar.engine.dispatch.Info.Section;
import dev.cinnabar.engine.text.RandomIds;
import java.util.List;

/** The answers of a primary that has no replica, no cluster and no module. */
final class Standalone {
  private Standalone() {}

  static void install(Core core) {
    String replicationId = RandomIds.next();
    core.info().add(Section.REPLICATION, fields -> describeReplication(fields, replicationId));
    core.info().add(Section.CLUSTER, fields -> fields.put("cluster_enabled", false));
    CommandTable.Family server = core.commands().family("server", "noscript");
    server.add("role", 1, "loading stale fast @admin @dangerous", Standalone::role);
    server.add("module|list", 2, "admin", call -> call.reply().array(0));
    for (String name : List.of("replicaof", "slaveof")) {
      server.add(name, 3, "admin stale no_async_loading", Standalone::replicaOf);
    }
    core.commands().family("generic", "@connection").add("wait", 3, "blocking", Standalone::await);
  }

  private static void describeReplication(Fields fields, String replicationId) {
    fields.put("role", "master");
    fields.put("connected_slaves", 0);
    fields.put("master_failover_state", "no-failover");
    fields.put("master_replid", replicationId);
    fields.put("master_replid2", "0".repeat(replicationId.length()));
    fields.put("master_repl_offset", 0);
    fields.put("second_repl_offset", -1);
    fields.put("repl_backlog_active", false);
    fields.put("repl_backlog_first_byte_offset", 0);
    fields.put("repl_backlog_histlen", 0);
  }

  private static void role(Call call) {
    call.reply().array(3);
    call.reply().bulk("master");
    call.reply().integer(0);
    call.reply().array(0);
  }

  private static void replicaOf(Call call) {
    if (!call.take("NO") || !call.take("ONE")) {
      throw Unsupported.refusal(call, Unsupported.REPLICATION);
    }
    call.reply().ok();
  }

  private static void await(Call call) {
    long replicas = call.nextLong();
    long deadline = call.nextTimeoutMillis();
    if (replicas <= 0) {
      call.reply().integer(0);
    } else {
      call.sleep(deadline, reply -> reply.integer(0));
    }
  }
}
