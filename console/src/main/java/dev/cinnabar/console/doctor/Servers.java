package dev.cinnabar.console.doctor;

import static dev.cinnabar.console.doctor.Report.Severity.DANGER;
import static dev.cinnabar.console.doctor.Report.Severity.NOTE;
import static dev.cinnabar.console.doctor.Report.Severity.WARNING;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Primary;
import dev.cinnabar.console.doctor.Report.Severity;
import dev.cinnabar.console.inspect.Amounts;
import dev.cinnabar.console.inspect.Info;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Checks each primary's state and settings. One finding names all the primaries that share it. */
final class Servers {
  private static final int NEARLY_FULL_PERCENT = 90;

  private record Server(String name, Info info, Map<String, Reply> settings, boolean open) {
    String setting(String name) {
      return settings.getOrDefault(name, Reply.NULL).optional().map(Reply::asString).orElse("?");
    }

    double memoryPercent() {
      return Amounts.percent(info.count("used_memory"), info.count("maxmemory"));
    }

    boolean isExposed() {
      return open
          && setting("protected-mode").equals("no")
          && !Arrays.stream(setting("bind").split(" ", -1))
              .allMatch(address -> address.matches("-?(127\\..*|::1|localhost)"));
    }
  }

  private final List<Server> servers = new ArrayList<>();
  private final Notes notes;
  private boolean allKnown = true;

  private Servers(Notes notes) {
    this.notes = notes;
  }

  static void check(Cinnabar store, Notes notes) {
    Servers check = new Servers(notes);
    List<Primary> primaries = store.primaries();
    primaries.forEach(check::read);
    if (check.servers.size() == primaries.size()) {
      check.state();
      check.settings();
    }
  }

  private void read(Primary primary) {
    Optional<Map<String, Reply>> settings =
        notes.ask(
            "Settings",
            () ->
                primary
                    .call(
                        "CONFIG",
                        "GET",
                        "save",
                        "bind",
                        "protected-mode",
                        "enable-debug-command",
                        "slowlog-log-slower-than")
                    .asMap());
    Optional<Boolean> open =
        notes.ask(
            "Passwords",
            () ->
                primary
                    .call("ACL", "GETUSER", "default")
                    .get(1)
                    .asStrings()
                    .containsAll(List.of("on", "nopass")));
    allKnown &= settings.isPresent() && open.isPresent();
    notes
        .ask("Memory, persistence and settings", () -> Info.of(primary))
        .map(
            info -> new Server(primary.name(), info, settings.orElse(Map.of()), open.orElse(false)))
        .ifPresent(servers::add);
  }

  private void state() {
    if (servers.stream().allMatch(server -> server.info().count("maxmemory") > 0)) {
      notes.measure(
          Measure.MEMORY_PERCENT,
          servers.stream().mapToDouble(Server::memoryPercent).max().orElseThrow());
    }
    find(
        DANGER,
        "Data is not reaching the disk",
        server -> server.info().persistenceFails(),
        server -> "the last snapshot or write to the log failed",
        "Look in the server's log, and check the disk's free space and permissions.");
    find(
        DANGER,
        "Memory is nearly full",
        server -> server.memoryPercent() >= NEARLY_FULL_PERCENT,
        server ->
            Math.round(server.memoryPercent())
                + "% of "
                + Amounts.bytes(server.info().count("maxmemory")),
        "Writes will fail, or keys will be evicted. Remove data, raise maxmemory, or move to a Cluster.");
    find(
        WARNING,
        "Connections have been refused",
        server -> server.info().count("rejected_connections") > 0,
        server -> server.info().text("rejected_connections") + " since the start",
        "Look for a client that leaks connections (CLIENT LIST), or raise maxclients.");
  }

  private void settings() {
    int before = notes.findings.size();
    find(
        DANGER,
        "Other machines need no password",
        Server::isExposed,
        server -> "protected-mode no, bind " + server.setting("bind"),
        "Set requirepass, or bind 127.0.0.1.");
    find(
        WARNING,
        "Memory has no limit",
        server -> server.info().count("maxmemory") == 0,
        server -> "maxmemory 0",
        "The system will kill the server when it runs out. Set maxmemory well below what the machine has.");
    find(
        WARNING,
        "Keys may be evicted",
        server ->
            server.info().count("maxmemory") > 0
                && !server.info().text("maxmemory_policy").equals("noeviction"),
        server -> "maxmemory-policy " + server.info().text("maxmemory_policy"),
        "That suits a pure cache. Locks, jobs and counters need maxmemory-policy noeviction.");
    find(
        WARNING,
        "A crash loses writes",
        server -> server.info().count("aof_enabled") == 0,
        server ->
            "appendonly no" + (server.setting("save").isEmpty() ? ", and no snapshots either" : ""),
        "Unless all the data can be rebuilt, set appendonly yes.");
    find(
        WARNING,
        "Any client may use DEBUG",
        server -> server.setting("enable-debug-command").equals("yes"),
        server -> "enable-debug-command yes",
        "It can stall the server. Set enable-debug-command no.");
    find(
        NOTE,
        "The slow log is off",
        server -> server.setting("slowlog-log-slower-than").startsWith("-"),
        server -> "slowlog-log-slower-than " + server.setting("slowlog-log-slower-than"),
        "Set it to 10000, which keeps the commands that take over 10 ms.");
    if (allKnown) {
      notes.measure(Measure.RISKY_SETTINGS, notes.findings.size() - before);
    }
  }

  private void find(
      Severity severity,
      String title,
      Predicate<Server> applies,
      Function<Server, String> evidence,
      String advice) {
    List<String> seen =
        servers.stream()
            .filter(applies)
            .map(
                server -> (servers.size() > 1 ? server.name() + ": " : "") + evidence.apply(server))
            .toList();
    if (!seen.isEmpty()) {
      notes.find(severity, title, seen, advice);
    }
  }
}
