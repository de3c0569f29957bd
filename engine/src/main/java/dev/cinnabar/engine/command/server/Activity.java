package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Blocking;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandStatistics;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.dispatch.Info.Fields;
import dev.cinnabar.engine.dispatch.Info.Section;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.structure.TableCursor;

/** The counts of clients, commands, errors and keys in {@code INFO}. */
final class Activity {
  private static final int TTL_SAMPLE = 1000;
  private static final long RATE_MILLIS = 1000;

  private final Core core;
  private long rateSince;
  private long commandsBefore;
  private long rate;

  private Activity(Core core) {
    this.core = core;
    rateSince = core.keyspace().now();
  }

  static void install(Core core) {
    Activity activity = new Activity(core);
    Info info = core.info();
    info.add(Section.CLIENTS, activity::describeClients);
    info.add(Section.STATS, activity::describeTotals);
    info.add(Section.COMMANDSTATS, activity::describeCommands);
    info.add(Section.ERRORSTATS, activity::describeErrors);
    info.add(Section.KEYSPACE, activity::describeDatabases);
    info.onReset(activity::reset);
  }

  private void describeClients(Fields fields) {
    Blocking blocking = core.blocking();
    fields.put("connected_clients", core.clients().count());
    fields.put("cluster_connections", 0);
    fields.put("blocked_clients", blocking.blockedClients() + core.dispatcher().postponedClients());
    fields.put("watching_clients", core.watches().watchingClients());
    fields.put("total_watched_keys", core.watches().watchedKeys());
    fields.put("total_blocking_keys", blocking.awaitedKeys());
    fields.put("total_blocking_keys_on_nokey", blocking.keysAwaitedWhileTheyExist());
  }

  private void describeTotals(Fields fields) {
    Keyspace keyspace = core.keyspace();
    long commands =
        core.commands().everything().stream().mapToLong(each -> each.statistics().calls()).sum();
    fields.put("total_commands_processed", commands);
    fields.put("instantaneous_ops_per_sec", rate(commands));
    fields.put("expired_subkeys", keyspace.expiredParts());
    fields.put("expired_keys", keyspace.expiredKeys());
    fields.put("keyspace_hits", keyspace.hits());
    fields.put("keyspace_misses", keyspace.misses());
    fields.put("total_error_replies", core.dispatcher().errors().total());
  }

  /** Measured from one {@code INFO} to a later one, so that an idle engine needs no timer. */
  private long rate(long commands) {
    long elapsed = core.keyspace().now() - rateSince;
    if (elapsed >= RATE_MILLIS) {
      rate = (commands - commandsBefore) * 1000 / elapsed;
      rateSince += elapsed;
      commandsBefore = commands;
    }
    return rate;
  }

  private void describeCommands(Fields fields) {
    for (Command command : core.commands().everything()) {
      CommandStatistics counts = command.statistics();
      if (counts.calls() + counts.rejected() + counts.failed() > 0) {
        double microsPerCall = counts.nanos() / 1000.0 / Math.max(1, counts.calls());
        fields.put(
            "cmdstat_" + command.name(),
            "calls=%s,usec=%s,usec_per_call=%s,rejected_calls=%s,failed_calls=%s"
                .formatted(
                    counts.calls(),
                    counts.nanos() / 1000,
                    Figures.fixed(microsPerCall, 2),
                    counts.rejected(),
                    counts.failed()));
      }
    }
  }

  /** A script makes up its own codes, which must not break the reply's lines. */
  private void describeErrors(Fields fields) {
    core.dispatcher()
        .errors()
        .byCode()
        .forEach(
            (code, count) ->
                fields.put("errorstat_" + code.replaceAll("[#:\r\n]", "_"), "count=" + count));
  }

  private void describeDatabases(Fields fields) {
    for (Database db : core.keyspace().databases()) {
      if (db.size() > 0) {
        int expiring = db.table().countWithDeadline();
        fields.put(
            "db" + db.index(),
            "keys=%s,expires=%s,avg_ttl=%s,subexpiry=%s"
                .formatted(
                    db.size(), expiring, expiring == 0 ? 0 : averageTtl(db), db.partlyExpiring()));
      }
    }
  }

  /** An estimate. The first keys in the order of their hashes are a fair sample. */
  private long averageTtl(Database db) {
    double sum = 0;
    int count = 0;
    for (TableCursor keys = db.table().scan(0, TTL_SAMPLE); keys.next(); ) {
      if (keys.deadline() > core.keyspace().now()) {
        sum += (double) (keys.deadline() - core.keyspace().now());
        count++;
      }
    }
    return (long) (sum / Math.max(1, count));
  }

  private void reset() {
    core.commands().everything().forEach(command -> command.statistics().reset());
    core.dispatcher().errors().reset();
    core.keyspace().resetStatistics();
    rateSince = core.keyspace().now();
    commandsBefore = 0;
    rate = 0;
  }
}
