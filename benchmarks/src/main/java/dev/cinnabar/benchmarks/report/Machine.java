package dev.cinnabar.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Describes the computer that the figures come from. */
public final class Machine {
  private Machine() {}

  public static String describe() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        "%d cores (%s), %.0f GiB, %s %s, Java %s, load average %.1f at the start",
        system.getAvailableProcessors(),
        processor(system.getArch()),
        system.getTotalMemorySize() / (double) (1 << 30),
        system.getName(),
        system.getVersion(),
        System.getProperty("java.version"),
        system.getSystemLoadAverage());
  }

  /** Linux names the model on x86 only. */
  private static String processor(String architecture) throws IOException {
    return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(architecture);
  }
}
