package dev.cinnabar.benchmarks.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.ToLongFunction;

/** What a process and its descendants use, from Linux's {@code /proc}. */
public final class Usage {
  /** Linux reports CPU time in these units, whatever its own timer's rate. */
  public static final Duration TICK = Duration.ofMillis(10);

  private static final Duration QUIET = TICK.multipliedBy(5);
  private static final int MAX_WAITS = 200;

  private final ProcessHandle root;

  public Usage(Process process) {
    root = process.toHandle();
  }

  /**
   * The CPU time so far, once it has stopped growing (or after ten seconds). So work that a server
   * puts off, such as a concurrent collection or a rewrite of its log, is charged to it.
   */
  public Duration settledCpu() throws InterruptedException {
    long ticks = sum("stat", Usage::cpuTicks);
    long before = -1;
    for (int i = 0; i < MAX_WAITS && ticks != before; i++) {
      Thread.sleep(QUIET.toMillis());
      before = ticks;
      ticks = sum("stat", Usage::cpuTicks);
    }
    return TICK.multipliedBy(ticks);
  }

  /** Resident bytes as proportional set size, so that a page shared with a fork counts once. */
  public long memory() {
    return sum("smaps_rollup", Usage::proportionalBytes);
  }

  /** User and system time of all threads and of the children that have ended. */
  static long cpuTicks(String stat) {
    // The program's name, in parentheses, may itself hold spaces and parentheses.
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
    return Arrays.stream(fields, 11, 15).mapToLong(Long::parseLong).sum();
  }

  static long proportionalBytes(String rollup) {
    return rollup
        .lines()
        .filter(line -> line.startsWith("Pss:"))
        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  private long sum(String file, ToLongFunction<String> parser) {
    long total;
    try {
      total = parser.applyAsLong(read(root, file));
    } catch (IOException e) {
      throw new UncheckedIOException("The server has ended, or this system is not Linux", e);
    }
    for (ProcessHandle child : root.descendants().toList()) {
      try {
        total += parser.applyAsLong(read(child, file));
      } catch (IOException ended) {
        // Its memory is free, and its CPU time passes to its parent.
      }
    }
    return total;
  }

  private static String read(ProcessHandle process, String file) throws IOException {
    return Files.readString(Path.of("/proc", Long.toString(process.pid()), file), ISO_8859_1);
  }
}
