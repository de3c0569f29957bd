package dev.cinnabar.console.view;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Primary;
import dev.cinnabar.console.inspect.Info;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.RefusedException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every primary's {@code INFO} in Prometheus's text format. */
public final class Metrics {
  /** A name that ends in {@code _total} is a counter. */
  private record Metric(String name, String field, String help) {}

  private static final Metric UP = new Metric("up", "", "Whether the primary answers");
  private static final Metric BUILD = new Metric("build_info", "", "The product and its version");
  private static final Metric PERSISTENCE =
      new Metric("persistence_ok", "", "Whether the last save and write to the log succeeded");
  private static final Metric KEYS = new Metric("keys", "keys", "Keys");
  private static final Metric EXPIRING = new Metric("expiring_keys", "expires", "Keys with a TTL");
  private static final Metric CALLS = new Metric("command_calls_total", "calls", "Calls");
  private static final Metric TIME = new Metric("command_seconds_total", "usec", "Time in calls");
  private static final Metric LATENCY =
      new Metric("command_p99_seconds", "p99", "The 99th percentile of a call, since the start");
  private static final Metric ERRORS = new Metric("errors_total", "count", "Error replies");

  private static final List<Metric> PLAIN =
      List.of(
          new Metric("uptime_seconds", "uptime_in_seconds", "Time since the start"),
          new Metric("clients", "connected_clients", "Connected clients"),
          new Metric("clients_max", "maxclients", "The limit for clients"),
          new Metric("clients_blocked", "blocked_clients", "Clients in a blocking command"),
          new Metric("connections_total", "total_connections_received", "Accepted connections"),
          new Metric("connections_rejected_total", "rejected_connections", "Refused connections"),
          new Metric("commands_total", "total_commands_processed", "Commands run"),
          new Metric("received_bytes_total", "total_net_input_bytes", "Bytes from clients"),
          new Metric("sent_bytes_total", "total_net_output_bytes", "Bytes to clients"),
          new Metric("memory_used_bytes", "used_memory", "Memory that counts for the limit"),
          new Metric("memory_max_bytes", "maxmemory", "The limit for memory, or 0"),
          new Metric("memory_resident_bytes", "used_memory_rss", "The process's memory"),
          new Metric("cpu_user_seconds_total", "used_cpu_user", "CPU time in the process"),
          new Metric("cpu_system_seconds_total", "used_cpu_sys", "CPU time in the kernel"),
          new Metric("hits_total", "keyspace_hits", "Reads that found their key"),
          new Metric("misses_total", "keyspace_misses", "Reads that found no key"),
          new Metric("expired_keys_total", "expired_keys", "Keys that have expired"),
          new Metric("evicted_keys_total", "evicted_keys", "Keys dropped for lack of memory"),
          new Metric("changes_since_save", "rdb_changes_since_last_save", "Changes in no snapshot"),
          new Metric("last_save_timestamp_seconds", "rdb_last_save_time", "The last snapshot"),
          new Metric("log_bytes", "aof_current_size", "The size of the append-only log"),
          new Metric("replicas", "connected_slaves", "Connected replicas"));

  /** The format wants a metric's samples together, whichever primary they are from. */
  private final Map<Metric, StringBuilder> families = new LinkedHashMap<>();

  private Metrics() {}

  public static String of(Cinnabar store) {
    Metrics metrics = new Metrics();
    for (Primary primary : store.primaries()) {
      String node = label("node", primary.name());
      try {
        metrics.read(node, Info.withLatencies(primary));
      } catch (RefusedException denied) {
        throw denied;
      } catch (CinnabarException outage) {
        metrics.add(UP, node, "0");
      }
    }
    return metrics.text();
  }

  /** All that a caller may learn while the store cannot check a login. */
  public static String ofUnreachableStore() {
    Metrics metrics = new Metrics();
    metrics.add(UP, "", "0");
    return metrics.text();
  }

  private void read(String node, Info info) {
    add(UP, node, "1");
    add(BUILD, node + "," + label("product", info.product()), "1");
    add(PERSISTENCE, node, info.persistenceFails() ? "0" : "1");
    PLAIN.forEach(metric -> copy(metric, node, info));
    copyEach(KEYS, node, "db", info.databases());
    copyEach(EXPIRING, node, "db", info.databases());
    copyEach(CALLS, node, "command", info.family("cmdstat_"));
    copyEach(TIME, node, "command", info.family("cmdstat_"));
    copyEach(LATENCY, node, "command", info.family("latency_percentiles_usec_"));
    copyEach(ERRORS, node, "code", info.family("errorstat_"));
  }

  private void copyEach(Metric metric, String node, String label, Map<String, Info> family) {
    family.forEach((name, info) -> copy(metric, node + "," + label(label, name), info));
  }

  private void copy(Metric metric, String labels, Info info) {
    if (info.hasNumber(metric.field())) {
      BigDecimal value = new BigDecimal(info.text(metric.field()));
      boolean inMicros = metric.equals(TIME) || metric.equals(LATENCY);
      add(metric, labels, value.movePointLeft(inMicros ? 6 : 0).toPlainString());
    }
  }

  private void add(Metric metric, String labels, String value) {
    families
        .computeIfAbsent(metric, Metrics::heading)
        .append("cinnabar_")
        .append(metric.name())
        .append(labels.isEmpty() ? "" : "{" + labels + "}")
        .append(' ')
        .append(value)
        .append('\n');
  }

  private static StringBuilder heading(Metric metric) {
    String type = metric.name().endsWith("_total") ? "counter" : "gauge";
    return new StringBuilder(
        "# HELP cinnabar_%1$s %2$s.\n# TYPE cinnabar_%1$s %3$s\n"
            .formatted(metric.name(), metric.help(), type));
  }

  /** A script chooses its own error codes. */
  private static String label(String name, String value) {
    String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    return name + "=\"" + escaped + "\"";
  }

  private String text() {
    return String.join("", families.values());
  }
}
