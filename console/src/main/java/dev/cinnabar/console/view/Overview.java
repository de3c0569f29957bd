package dev.cinnabar.console.view;

import static java.util.Comparator.comparingLong;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Primary;
import dev.cinnabar.console.inspect.Info;
import dev.cinnabar.console.inspect.Refusals;
import dev.cinnabar.console.inspect.SlowCommand;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One reading of every primary's counters. The page makes rates from two of them. */
public record Overview(List<Node> nodes, List<SlowCommand> slowLog, List<String> problems) {
  private static final int SLOW_COMMANDS = 20;

  public record Usage(long calls, long micros) {}

  public record Node(
      String name,
      String product,
      long uptimeSeconds,
      long memory,
      long memoryLimit,
      long clients,
      long hits,
      long misses,
      Map<String, Long> keysByDatabase,
      Map<String, Usage> commands) {}

  public static Overview of(Cinnabar store) {
    List<Node> nodes = new ArrayList<>();
    List<SlowCommand> slowLog = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Primary primary : store.primaries()) {
      try {
        nodes.add(node(primary.name(), Info.of(primary)));
        Refusals.unlessRefused(() -> SlowCommand.latest(primary, SLOW_COMMANDS), problems::add)
            .ifPresent(slowLog::addAll);
      } catch (RefusedException denied) {
        throw denied;
      } catch (CinnabarException outage) {
        problems.add(primary.name() + " does not answer: " + outage.getMessage());
      }
    }
    return new Overview(
        nodes,
        slowLog.stream()
            .sorted(comparingLong(SlowCommand::at).reversed())
            .limit(SLOW_COMMANDS)
            .toList(),
        problems.stream().distinct().toList());
  }

  private static Node node(String name, Info info) {
    Map<String, Long> keys = new TreeMap<>();
    info.databases().forEach((number, database) -> keys.put(number, database.count("keys")));
    Map<String, Usage> commands = new TreeMap<>();
    info.family("cmdstat_")
        .forEach(
            (command, stats) ->
                commands.put(command, new Usage(stats.count("calls"), stats.count("usec"))));
    return new Node(
        name,
        info.product(),
        info.count("uptime_in_seconds"),
        info.count("used_memory"),
        info.count("maxmemory"),
        info.count("connected_clients"),
        info.count("keyspace_hits"),
        info.count("keyspace_misses"),
        keys,
        commands);
  }
}
