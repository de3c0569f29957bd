package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Redis's settings that have no effect here. Those that tune its internals or its replication are
 * checked and kept, so that a {@code redis.conf} loads. Those that would promise what Cinnabar does
 * not do take only the value that promises nothing.
 */
public final class InertSettings {
  private static final long INT = Integer.MAX_VALUE;
  private static final long LONG = Long.MAX_VALUE;
  private static final long PORT = 65_535;

  /** Before a name: {@code CONFIG SET} refuses the setting. */
  private static final String FIXED = "!";

  private static final Pattern NEWER_NAMES =
      Pattern.compile("(announced|write-errors|max-replicas|replica-migration)$");

  private final Config config;
  private final SortedSet<String> names = new TreeSet<>();

  private InertSettings(Config config) {
    this.config = config;
  }

  static void install(Config config) {
    InertSettings settings = new InertSettings(config);
    settings.declareAccepted();
    settings.declareRefused();
  }

  /** The settings that are accepted and have no effect, without their older names. */
  public static SortedSet<String> names() {
    InertSettings settings = new InertSettings(new Config());
    settings.declareAccepted();
    return settings.names;
  }

  private void declareAccepted() {
    declareInternals();
    declareProcess();
    declareStorage();
    declareReplication();
    declareCluster();
  }

  private void declareInternals() {
    flags(true, "activerehashing dynamic-hz jemalloc-bg-thread");
    flags(false, "activedefrag !io-threads-do-reads");
    flags(false, "lazyfree-lazy-eviction lazyfree-lazy-expire lazyfree-lazy-server-del");
    flags(false, "lazyfree-lazy-user-del lazyfree-lazy-user-flush");
    numbers(10, 0, INT, "hz");
    numbers(1, 1, 128, "!io-threads");
    numbers(1, 1, 10, "active-expire-effort");
    numbers(0, 0, INT, "list-compress-depth");
    numbers(0, 0, LONG, "latency-monitor-threshold");
    numbers(10, 1, 1000, "max-new-connections-per-cycle");
    numbers(1, 1, 1000, "max-new-tls-connections-per-cycle");
    numbers(1, 1, 99, "active-defrag-cycle-min");
    numbers(25, 1, 99, "active-defrag-cycle-max");
    numbers(10, 0, 1000, "active-defrag-threshold-lower");
    numbers(100, 0, 1000, "active-defrag-threshold-upper");
    numbers(1000, 1, LONG, "active-defrag-max-scan-fields");
    declare(Format.bytes(1, LONG), 100L << 20, "active-defrag-ignore-bytes");
  }

  private void declareProcess() {
    flags(true, "crash-log-enabled crash-memcheck-enabled !disable-thp !set-proc-title");
    flags(false, "!always-show-logo !syslog-enabled hide-user-data-from-log");
    texts("", "ignore-warnings !server-cpulist !bio-cpulist !bgsave-cpulist");
    texts("{title} {listen-addr} {server-mode}", "proc-title-template");
    texts("redis", "!syslog-ident");
    choice(
        "local0",
        "user local0 local1 local2 local3 local4 local5 local6 local7",
        "!syslog-facility");
    choice("no", "no yes relative absolute", "oom-score-adj");
    declare(
        matching("-?\\d{1,4}( -?\\d{1,4}){2}", "wrong number of arguments"),
        "0 200 800",
        "oom-score-adj-values");
    declare(
        matching("[0-7]{1,4}", "argument couldn't be parsed as an octal number"),
        "0",
        "!unixsocketperm");
    numbers(0, 0, 0xffff_ffffL, "!socket-mark-id");
  }

  private void declareStorage() {
    flags(true, "aof-use-rdb-preamble aof-rewrite-incremental-fsync rdb-save-incremental-fsync");
    flags(false, "no-appendfsync-on-rewrite rdb-del-sync-files aof-disable-auto-gc");
    numbers(0, Integer.MIN_VALUE, INT, "rdb-key-save-delay");
    numbers(10, 0, INT, "shutdown-timeout");
    texts("", "!aof-rewrite-cpulist");
    texts("default", "shutdown-on-sigint");
  }

  private void declareReplication() {
    flags(false, "dual-channel-replication-enabled");
    flags(true, "replica-announced replica-ignore-maxmemory replica-read-only");
    flags(true, "replica-serve-stale-data repl-diskless-sync");
    flags(false, "replica-ignore-disk-write-errors replica-lazy-flush repl-disable-tcp-nodelay");
    numbers(100, 0, INT, "replica-priority");
    numbers(0, 0, PORT, "replica-announce-port");
    numbers(3600, 0, LONG, "repl-backlog-ttl");
    numbers(5, 0, INT, "repl-diskless-sync-delay");
    numbers(0, 0, INT, "repl-diskless-sync-max-replicas");
    numbers(10, 1, INT, "repl-ping-replica-period");
    numbers(60, 1, INT, "repl-timeout");
    numbers(10, 0, INT, "min-replicas-max-lag");
    declare(Format.bytes(1, LONG), 1L << 20, "repl-backlog-size");
    choice("disabled", "disabled on-empty-db swapdb", "repl-diskless-load");
    choice("ignore", "ignore panic panic-on-replicas", "propagation-error-behavior");
    texts("", "replica-announce-ip bind-source-addr");
    declare(Format.text(), "", "masteruser masterauth").forEach(Setting::secret);
  }

  private void declareCluster() {
    flags(true, "cluster-allow-pubsubshard-when-down cluster-allow-replica-migration");
    flags(true, "cluster-require-full-coverage");
    flags(false, "cluster-allow-reads-when-down cluster-replica-no-failover");
    numbers(0, 0, PORT, "!cluster-port cluster-announce-port");
    numbers(0, 0, PORT, "cluster-announce-bus-port cluster-announce-tls-port");
    numbers(1, 0, INT, "cluster-migration-barrier");
    numbers(15_000, 0, LONG, "cluster-node-timeout");
    numbers(10, 0, INT, "cluster-replica-validity-factor");
    declare(Format.bytes(0, LONG), 0L, "cluster-link-sendbuf-limit");
    choice("ip", "ip hostname unknown-endpoint", "cluster-preferred-endpoint-type");
    texts("", "cluster-announce-ip cluster-announce-hostname cluster-announce-human-nodename");
    texts("nodes.conf", "!cluster-config-file");
  }

  private void declareRefused() {
    only("no", "no", "!cluster-enabled", Unsupported.CLUSTERING);
    only("0", "0", "min-replicas-to-write", Unsupported.REPLICATION);
    only("", "|no one", "!replicaof", Unsupported.REPLICATION);
    only("", "", "loadmodule", Unsupported.MODULES);
    only("", "", "rename-command", "it cannot rename commands. Deny them with an ACL rule");
    only("", "", "!unixsocket", "it has no Unix socket. Use a port on 127.0.0.1");
    only("", "|C|POSIX", "locale-collate", "it compares strings by their bytes. Use \"\" or C");
  }

  private void only(String initial, String pattern, String name, String reason) {
    declare(matching(pattern, "Cinnabar does not support it: " + reason), initial, name);
  }

  private void flags(boolean initial, String words) {
    declare(Format.yesOrNo(), initial, words);
  }

  private void numbers(long initial, long min, long max, String words) {
    declare(Format.integer(min, max), initial, words);
  }

  private void texts(String initial, String words) {
    declare(Format.text(), initial, words);
  }

  private void choice(String initial, String choices, String name) {
    String problem = "argument(s) must be one of the following: " + choices.replace(" ", ", ");
    declare(matching(choices.replace(' ', '|'), problem), initial, name);
  }

  private static Format<String> matching(String pattern, String problem) {
    return Format.of(
        text -> {
          if (!text.matches("(?i)" + pattern)) {
            throw new IllegalArgumentException(problem);
          }
          return text;
        },
        Function.identity());
  }

  private <T> List<Setting<T>> declare(Format<T> format, T initial, String words) {
    List<Setting<T>> settings = new ArrayList<>();
    for (String word : words.split(" ", -1)) {
      String name = word.replace(FIXED, "");
      Setting<T> setting = config.declare(name, format, initial, olderNames(name));
      settings.add(word.startsWith(FIXED) ? setting.fixedAtStart() : setting);
      names.add(name);
    }
    return settings;
  }

  /** Redis keeps the old word in the names of the settings that it had before version 5. */
  private static String[] olderNames(String name) {
    if (name.endsWith("-cpulist")) {
      return new String[] {name.replace('-', '_')};
    }
    return name.contains("replica") && !NEWER_NAMES.matcher(name).find()
        ? new String[] {name.replace("replica", "slave")}
        : new String[0];
  }
}
