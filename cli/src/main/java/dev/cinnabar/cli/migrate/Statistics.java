package dev.cinnabar.cli.migrate;

import dev.cinnabar.Primary;
import dev.cinnabar.console.inspect.Info;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a store's primaries say of themselves at one moment. */
final class Statistics {
  private final Map<String, Info> byServer = new HashMap<>();

  Statistics(List<Primary> primaries) {
    for (Primary primary : primaries) {
      Info info = Info.of(primary);
      byServer.put(info.text("run_id"), info);
    }
  }

  /** Ids that tell a server under any address, and change when it restarts. */
  Set<String> servers() {
    return byServer.keySet();
  }

  boolean isCluster() {
    return total("cluster_enabled") > 0;
  }

  boolean isSentinel() {
    return byServer.values().stream().anyMatch(info -> info.hasNumber("sentinel_masters"));
  }

  boolean isReplica() {
    return byServer.values().stream().anyMatch(info -> info.text("role").equals("slave"));
  }

  long evictions() {
    return total("evicted_keys");
  }

  private long total(String field) {
    return byServer.values().stream().mapToLong(info -> info.count(field)).sum();
  }

  /** The version of Redis that the oldest server claims, as 704 for 7.4. */
  int oldestVersion() {
    return byServer.values().stream()
        .map(info -> info.text("redis_version").split("\\.", -1))
        .mapToInt(parts -> 100 * Integer.parseInt(parts[0]) + Integer.parseInt(parts[1]))
        .min()
        .orElseThrow();
  }

  /** How many keys each database has, if it has any. */
  SortedMap<Integer, Long> sizes() {
    SortedMap<Integer, Long> sizes = new TreeMap<>();
    for (Info info : byServer.values()) {
      info.databases()
          .forEach(
              (number, parts) ->
                  sizes.merge(Integer.valueOf(number), parts.count("keys"), Long::sum));
    }
    return sizes;
  }

  /** False after a restart or a failover. */
  boolean hasSamePrimariesAs(Statistics earlier) {
    return servers().equals(earlier.servers()) && !isReplica();
  }

  /** Whether these are the same primaries, and they have not begun to count anew. */
  boolean continues(Statistics earlier) {
    return hasSamePrimariesAs(earlier)
        && callsSince(earlier).values().stream().allMatch(calls -> calls > 0);
  }

  /** How often each command has run, also inside scripts. Unlike changes, no save resets these. */
  SortedMap<String, Long> callsSince(Statistics earlier) {
    SortedMap<String, Long> calls = calls();
    earlier.calls().forEach((name, old) -> calls.merge(name, -old, Long::sum));
    calls.values().removeIf(count -> count == 0);
    return calls;
  }

  private SortedMap<String, Long> calls() {
    SortedMap<String, Long> totals = new TreeMap<>();
    for (Info info : byServer.values()) {
      info.family("cmdstat_")
          .forEach((name, parts) -> totals.merge(name, parts.count("calls"), Long::sum));
    }
    return totals;
  }
}
