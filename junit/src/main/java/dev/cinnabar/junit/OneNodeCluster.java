package dev.cinnabar.junit;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.engine.command.client.Handshake;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Handler;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.error.Errors;
import java.util.List;

/**
 * Makes an engine answer as the only node of a Redis Cluster. It is laid over an engine that has no
 * client yet, so other engines carry nothing of it.
 */
final class OneNodeCluster {
  private final Core core;

  private OneNodeCluster(Core core) {
    this.core = core;
  }

  static void install(Core core) {
    OneNodeCluster cluster = new OneNodeCluster(core);
    cluster.announce();
    cluster.replaceHandlers();
    new ClusterCommands().install(cluster.command("cluster"));
    new SlotRules().install(core, cluster.command("exec"));
  }

  @SuppressWarnings("unchecked") // The engine keeps it as text, and takes only "no" from users.
  private void announce() {
    core.service(Handshake.class).announceMode("cluster");
    core.info().add(Info.Section.SERVER, fields -> fields.put("redis_mode", "cluster"));
    core.info().add(Info.Section.CLUSTER, fields -> fields.put("cluster_enabled", true));
    ((Setting<String>) core.config().require("cluster-enabled")).set("yes");
  }

  private void replaceHandlers() {
    for (String name : List.of("readonly", "readwrite", "asking")) {
      command(name).wrapHandler(standalone -> call -> call.reply().ok());
    }
    command("select").wrapHandler(standalone -> call -> select(call, standalone));
    refuse("move", "MOVE is not allowed in cluster mode");
    refuse("swapdb", "SWAPDB is not allowed in cluster mode");
    for (String name : List.of("replicaof", "slaveof")) {
      refuse(name, "REPLICAOF not allowed in cluster mode.");
    }
  }

  private static void select(Call call, Handler standalone) {
    if (call.nextLong(Integer.MIN_VALUE, Integer.MAX_VALUE) != 0) {
      throw Errors.error("SELECT is not allowed in cluster mode");
    }
    call.seek(1);
    standalone.run(call);
  }

  private void refuse(String name, String error) {
    command(name)
        .wrapHandler(
            standalone ->
                call -> {
                  throw Errors.error(error);
                });
  }

  private Command command(String name) {
    return requireNonNull(core.commands().named(name), name);
  }
}
