package dev.cinnabar.cli.soak;

import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.cinnabar.cli.Main;
import dev.cinnabar.testing.ServerProcess;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code cinnabar serve} with the launcher's options, which prints its JVM's figures on demand. */
final class SoakedServer implements AutoCloseable {
  record Jvm(long heap, long direct, long threads, long files) {}

  private static final String FIGURES = "figures ";

  final ServerProcess process;

  SoakedServer(String... flags) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:MaxRAMPercentage=75", "@" + Path.of("serve.options").toAbsolutePath()));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(SoakedServer.class.getName(), "serve"));
    process = ServerProcess.start(command, flags);
  }

  /** Collects the garbage, and measures what is left. */
  Jvm measure() throws IOException {
    int known = reports().size();
    process.process().getOutputStream().write('\n');
    process.process().getOutputStream().flush();
    String report =
        await()
            .atMost(Duration.ofMinutes(2))
            .until(this::reports, all -> all.size() > known)
            .get(known);
    long[] figures = Stream.of(report.split(" ")).skip(1).mapToLong(Long::parseLong).toArray();
    return new Jvm(figures[0], figures[1], figures[2], figures[3]);
  }

  private List<String> reports() {
    return process.output().lines().filter(line -> line.startsWith(FIGURES)).toList();
  }

  @Override
  public void close() {
    process.close();
  }

  public static void main(String[] args) {
    Thread reporter = new Thread(SoakedServer::reportUntilTheTestEnds, "figures");
    reporter.setDaemon(true);
    reporter.start();
    Main.main(args);
  }

  private static void reportUntilTheTestEnds() {
    try {
      while (System.in.read() >= 0) {
        System.gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        int threads = ManagementFactory.getThreadMXBean().getThreadCount();
        long files =
            ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
                .getOpenFileDescriptorCount();
        System.err.println(FIGURES + heap + " " + directBytes() + " " + threads + " " + files);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().halt(1);
  }

  /** Where Netty allocates behind the JVM's back, it keeps a count of its own. */
  private static long directBytes() {
    return Math.max(0, PlatformDependent.usedDirectMemory())
        + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
  }
}
