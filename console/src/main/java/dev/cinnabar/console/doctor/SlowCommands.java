package dev.cinnabar.console.doctor;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.console.doctor.Report.Severity;
import dev.cinnabar.console.inspect.Amounts;
import dev.cinnabar.console.inspect.SlowCommand;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;

/** Reads the slow logs, and makes one finding of the commands that have the same cure. */
final class SlowCommands {
  private static final int ENTRIES = 128;
  private static final int CITED = 3;

  private SlowCommands() {}

  static void check(Cinnabar store, Notes notes) {
    notes
        .ask(
            "Slow commands",
            () ->
                store.primaries().stream()
                    .flatMap(primary -> SlowCommand.latest(primary, ENTRIES).stream())
                    .sorted(comparingLong(SlowCommand::micros).reversed())
                    .toList())
        .ifPresent(log -> conclude(log, notes));
  }

  private static void conclude(List<SlowCommand> log, Notes notes) {
    notes.measure(Measure.SLOW_COMMANDS, log.size());
    log.stream()
        .collect(groupingBy(call -> advice(call.name()), LinkedHashMap::new, toList()))
        .forEach(
            (advice, calls) ->
                notes.find(
                    Severity.WARNING,
                    title(calls),
                    calls.stream().limit(CITED).map(SlowCommands::describe).toList(),
                    advice));
  }

  private static String title(List<SlowCommand> calls) {
    List<String> names = calls.stream().map(SlowCommand::name).distinct().toList();
    return Amounts.count(calls.size(), "slow call")
        + " of "
        + String.join(", ", names.subList(0, Math.min(CITED, names.size())))
        + (names.size() > CITED ? " and others" : "");
  }

  private static String describe(SlowCommand call) {
    return String.format(
            Locale.ROOT,
            "%.1f ms at %s: %s %s",
            call.micros() / 1000.0,
            Instant.ofEpochMilli(call.at()),
            call.name(),
            call.arguments())
        .strip();
  }

  private static String advice(String command) {
    return switch (command) {
      case "KEYS" -> "It reads every key while all clients wait. Use SCAN.";
      case "DEL" -> "Use UNLINK, which frees a big value in the background.";
      case "FLUSHALL", "FLUSHDB" -> "Add ASYNC, which frees the data in the background.";
      case "SAVE" -> "Use BGSAVE, which saves in the background.";
      case "SMEMBERS", "HGETALL", "HKEYS", "HVALS" ->
          "It reads a whole collection. Read pages with SSCAN or HSCAN, or only what is needed.";
      case "LRANGE", "ZRANGE", "ZREVRANGE", "ZRANGEBYSCORE", "XRANGE", "XREVRANGE" ->
          "Ask for a few hundred elements at a time.";
      case "SORT",
          "SUNION",
          "SUNIONSTORE",
          "SINTER",
          "SINTERSTORE",
          "SDIFF",
          "SDIFFSTORE",
          "ZUNIONSTORE",
          "ZINTERSTORE" ->
          "Its time grows with its inputs. Keep the result up to date as they change instead.";
      case "EVAL", "EVALSHA", "EVAL_RO", "EVALSHA_RO", "FCALL" ->
          "All clients wait for a script. Give each call a bounded piece of the work.";
      default ->
          "Look at the size of the keys and arguments. If they are small, the machine was busy"
              + " or swapping: give the store a core and memory of its own.";
    };
  }
}
