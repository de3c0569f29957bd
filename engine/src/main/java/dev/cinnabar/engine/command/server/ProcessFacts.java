package dev.cinnabar.engine.command.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info.Fields;
import dev.cinnabar.engine.dispatch.Info.Section;
import dev.cinnabar.engine.dispatch.Version;
import dev.cinnabar.engine.keyspace.AccessClock;
import dev.cinnabar.engine.text.Longs;
import dev.cinnabar.engine.text.RandomIds;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Who the engine is, its time, and what its JVM uses of the machine. */
final class ProcessFacts {
  private static final double TICKS_PER_SECOND = 100;

  /** Among the fields of {@code /proc/self/stat} that follow the program's name. */
  private static final int FIRST_TIME_FIELD = 11;

  private static final List<String> TIME_FIELDS =
      List.of("user", "sys", "user_children", "sys_children");

  private final Core core;
  private final long startedAt;
  private final String runId = RandomIds.next();

  private ProcessFacts(Core core) {
    this.core = core;
    startedAt = core.clock().millis();
  }

  static void install(Core core) {
    core.info().add(Section.SERVER, new ProcessFacts(core)::describe);
    core.info().add(Section.CPU, ProcessFacts::describeCpu);
    core.commands().family("server", "loading stale fast").add("time", 1, "", ProcessFacts::time);
  }

  private static void time(Call call) {
    long micros = call.core().clock().micros();
    call.reply().array(2);
    call.reply().bulk(Longs.format(micros / 1_000_000));
    call.reply().bulk(Longs.format(micros % 1_000_000));
  }

  private void describe(Fields fields) {
    long now = core.keyspace().now();
    fields.put("redis_version", Version.REDIS);
    fields.put("cinnabar_version", Version.CINNABAR);
    fields.put("redis_mode", "standalone");
    fields.put(
        "os",
        Stream.of("os.name", "os.version", "os.arch")
            .map(System::getProperty)
            .collect(joining(" ")));
    fields.put("arch_bits", System.getProperty("sun.arch.data.model", "64"));
    fields.put("java_version", Runtime.version());
    fields.put("process_id", ProcessHandle.current().pid());
    fields.put("run_id", runId);
    fields.put("server_time_usec", core.clock().micros());
    fields.put("uptime_in_seconds", MILLISECONDS.toSeconds(now - startedAt));
    fields.put("uptime_in_days", MILLISECONDS.toDays(now - startedAt));
    fields.put("lru_clock", AccessClock.RECENCY.initial(now));
  }

  /** Java does not tell a process's user time from its system time, so only Linux has these. */
  private static void describeCpu(Fields fields) {
    String stat = readOwn("stat");
    if (!stat.isEmpty()) {
      String[] numbers = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      for (int i = 0; i < TIME_FIELDS.size(); i++) {
        double seconds = Long.parseLong(numbers[FIRST_TIME_FIELD + i]) / TICKS_PER_SECOND;
        fields.put("used_cpu_" + TIME_FIELDS.get(i), Figures.fixed(seconds, 6));
      }
    }
  }

  /** The bytes that the whole JVM has in RAM, where the system tells. */
  static OptionalLong residentBytes() {
    return readOwn("status")
        .lines()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst();
  }

  /** Empty on a system without {@code /proc}. Unlike a channel, a stream ignores interrupts. */
  private static String readOwn(String file) {
    try (InputStream in = new FileInputStream("/proc/self/" + file)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException notLinux) {
      return "";
    }
  }
}
