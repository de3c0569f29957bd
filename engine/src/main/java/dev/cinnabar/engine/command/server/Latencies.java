package dev.cinnabar.engine.command.server;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.CommandStatistics;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info.Fields;
import dev.cinnabar.engine.dispatch.Info.Section;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Doubles;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** How long commands take: {@code INFO latencystats} and {@code LATENCY}. */
final class Latencies {
  private static final String PERCENTILES = "latency-tracking-info-percentiles";

  /** Redis's histogram counts a microsecond as this many nanoseconds. */
  private static final long BUCKET_NANOS = 1024;

  private final CommandTable table;
  private final Setting<Boolean> shown;
  private final Setting<List<Double>> percentiles;

  private Latencies(Core core) {
    table = core.commands();
    shown = core.config().declare("latency-tracking", Format.yesOrNo(), true);
    percentiles =
        core.config()
            .declare(
                PERCENTILES,
                Format.of(
                    Latencies::parsePercentiles,
                    all -> all.stream().map(Latencies::print).collect(joining(" "))),
                List.of(50.0, 99.0, 99.9));
  }

  static void install(Core core) {
    Latencies latencies = new Latencies(core);
    core.info().add(Section.LATENCYSTATS, latencies::describe);
    CommandTable.Family family = core.commands().family("server", "admin noscript loading stale");
    family.add("latency|histogram", -2, "", latencies::histogram);
    // As in Redis with its latency monitor off, which is its default.
    family.add("latency|latest", 2, "", call -> call.reply().array(0));
    family.add("latency|history", 3, "", call -> call.reply().array(0));
    family.add("latency|reset", -2, "", call -> call.reply().integer(0));
  }

  private static List<Double> parsePercentiles(String text) {
    return text.isEmpty()
        ? List.of()
        : Stream.of(text.split(" ", -1)).map(Latencies::parsePercentile).toList();
  }

  private static double parsePercentile(String word) {
    double percent = Doubles.parse(Bytes.of(word));
    if (Double.isNaN(percent)) {
      throw new IllegalArgumentException("Invalid " + PERCENTILES + " parameters");
    }
    if (percent < 0 || percent > 100) {
      throw new IllegalArgumentException(
          PERCENTILES + " parameters should sit between [0.0,100.0]");
    }
    return percent;
  }

  private static String print(double percent) {
    return Bytes.text(Doubles.format(percent));
  }

  private List<Command> measured(Collection<Command> commands) {
    return commands.stream().filter(each -> shown.get() && each.statistics().calls() > 0).toList();
  }

  private void describe(Fields fields) {
    for (Command command : measured(table.everything())) {
      StringJoiner line = new StringJoiner(",");
      for (double percent : percentiles.get()) {
        double micros = command.statistics().percentile(percent) / 1000.0;
        line.add("p" + print(percent) + "=" + Figures.fixed(micros, 3));
      }
      fields.put("latency_percentiles_usec_" + command.name(), line);
    }
  }

  private void histogram(Call call) {
    Set<Command> wanted = new LinkedHashSet<>(call.hasNext() ? List.of() : table.everything());
    while (call.hasNext()) {
      Command command = table.named(call.nextText());
      if (command != null) {
        wanted.add(command);
        wanted.addAll(command.subcommands());
      }
    }
    List<Command> commands = measured(wanted);
    Reply reply = call.reply();
    reply.map(commands.size());
    for (Command command : commands) {
      reply.bulk(command.name());
      reply.map(2);
      reply.bulk("calls");
      reply.integer(command.statistics().calls());
      reply.bulk("histogram_usec");
      replyBuckets(reply, command.statistics());
    }
  }

  /** For each power of two that adds some, the number of calls that took no longer. */
  private static void replyBuckets(Reply reply, CommandStatistics statistics) {
    Map<Long, Long> buckets = new LinkedHashMap<>();
    for (long nanos = BUCKET_NANOS, counted = 0; counted < statistics.calls(); nanos *= 2) {
      long within = callsWithin(statistics, nanos);
      if (within > counted) {
        buckets.put(nanos / 1000, within);
        counted = within;
      }
    }
    reply.map(buckets.size());
    buckets.forEach(
        (micros, calls) -> {
          reply.integer(micros);
          reply.integer(calls);
        });
  }

  /** Bisects the calls, ranked from quickest to slowest. */
  private static long callsWithin(CommandStatistics statistics, long nanos) {
    long low = 0;
    for (long high = statistics.calls(); low < high; ) {
      long rank = (low + high + 1) / 2;
      if (statistics.percentile(100 * (rank - 0.5) / statistics.calls()) <= nanos) {
        low = rank;
      } else {
        high = rank - 1;
      }
    }
    return low;
  }
}
