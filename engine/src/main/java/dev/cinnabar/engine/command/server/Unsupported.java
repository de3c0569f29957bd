package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Handler;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Redis's commands for what Cinnabar lacks. They are in the table so that they are refused by name,
 * and so that ACL rules which mention them load.
 */
final class Unsupported {
  static final String REPLICATION =
      "it has no replication. For replicas, move the data to Redis or Valkey";
  static final String CLUSTERING =
      "it has no clustering. For a cluster, move the data to Redis or Valkey";
  static final String MODULES = "it has no modules. Use Lua scripts or functions";

  private static final String ALLOCATOR = "the JVM manages its memory. Use INFO memory";
  private static final String LATENCY =
      "it has no latency monitor. Use SLOWLOG or LATENCY HISTOGRAM";

  /** Client libraries look for these words to tell that a server is no cluster node. */
  private static final Handler NO_CLUSTER =
      call -> {
        throw Errors.error("This instance has cluster support disabled");
      };

  private final CommandTable table;
  private final Set<Command> commands = new HashSet<>();

  private Unsupported(CommandTable table) {
    this.table = table;
  }

  static void install(Core core) {
    Unsupported unsupported = new Unsupported(core.commands());
    unsupported.declareServerCommands();
    unsupported.declareClusterCommands();
    unsupported.declareMigrate();
    core.provide(unsupported);
  }

  boolean includes(Command command) {
    return commands.contains(command);
  }

  static CommandException refusal(Call call, String reason) {
    String name = call.command().name().replace('|', ' ').toUpperCase(Locale.ROOT);
    return Errors.error("Cinnabar does not support " + name + ": " + reason);
  }

  private static Handler because(String reason) {
    return call -> {
      throw refusal(call, reason);
    };
  }

  private void declareServerCommands() {
    String admin = "admin noscript ";
    server(REPLICATION, admin + "no_async_loading no_multi", "sync 1, psync -3");
    server(REPLICATION, admin + "loading stale allow_busy", "replconf -1");
    server(REPLICATION, admin + "stale", "failover -1");
    server(
        MODULES, admin + "no_async_loading", "module|load -3, module|loadex -3, module|unload 3");
    server(LATENCY, admin + "loading stale", "latency|doctor 2, latency|graph 3");
    server(ALLOCATOR, "", "memory|purge 2, memory|malloc-stats 2");
    server("it draws no art. For its version, use INFO server", "readonly fast", "lolwut -1");
  }

  private void declareClusterCommands() {
    declare("cluster", NO_CLUSTER, "loading stale fast @connection", "readonly 1, readwrite 1");
    declare("cluster", NO_CLUSTER, "fast @connection", "asking 1");
    cluster("loading stale", "slots 2, shards 2");
    cluster("stale", "info 2, nodes 2, myid 2, myshardid 2, links 2");
    cluster("stale", "keyslot 3, countkeysinslot 3, getkeysinslot 4");
    cluster("admin stale", "replicas 3, slaves 3, count-failure-reports 3");
    cluster("admin noscript stale", "reset -2");
    cluster(
        "admin stale no_async_loading",
        "addslots -3, addslotsrange -4, delslots -3, delslotsrange -4, flushslots 2, setslot -4, "
            + "meet -4, forget 3, replicate 3, failover -2, bumpepoch 2, set-config-epoch 3, "
            + "saveconfig 2");
  }

  private void server(String reason, String traits, String namesAndArities) {
    declare("server", because(reason), traits, namesAndArities);
  }

  private void cluster(String traits, String subcommands) {
    declare("cluster", NO_CLUSTER, traits, "cluster|" + subcommands.replace(", ", ", cluster|"));
  }

  private void declare(String group, Handler handler, String traits, String namesAndArities) {
    for (String declaration : namesAndArities.split(", ", -1)) {
      String[] words = declaration.split(" ", -1);
      commands.add(
          table.family(group, "").add(words[0], Integer.parseInt(words[1]), traits, handler));
    }
  }

  private void declareMigrate() {
    Command migrate =
        table
            .family("generic", "@keyspace @dangerous")
            .add(
                "migrate",
                -6,
                "write",
                because("its engine opens no connections. Use DUMP and RESTORE"),
                KeySpec.key(MigrateArguments.KEY, MigrateArguments.KEY_FLAGS),
                KeySpec.after("KEYS", -2, -1, 0, MigrateArguments.KEY_FLAGS + " incomplete"));
    migrate.findKeysWith(MigrateArguments::keys);
    commands.add(migrate);
  }
}
