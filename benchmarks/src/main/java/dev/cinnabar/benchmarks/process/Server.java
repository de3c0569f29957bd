package dev.cinnabar.benchmarks.process;

import static java.util.stream.Collectors.toMap;

import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A running {@link Program}, with a data directory that lasts until it is closed. */
public final class Server implements AutoCloseable {
  public static final List<String> MEMORY_ONLY = List.of("--appendonly", "no");

  private static final Duration STOP_LIMIT = Duration.ofMinutes(1);

  private final Program program;
  private final Path directory;
  private final List<String> flags;
  private ServerProcess process;

  Server(Program program, List<String> storage, Path parent) throws IOException {
    this.program = program;
    directory = Files.createTempDirectory(parent, "cinnabar-bench").toAbsolutePath();
    flags = new ArrayList<>(List.of("--dir", directory.toString(), "--save", ""));
    flags.addAll(storage);
    try {
      process = launch();
    } catch (RuntimeException e) {
      ServerProcess.deleteTree(directory);
      throw e;
    }
  }

  /** The flags for an append-only log with this {@code appendfsync} policy. */
  public static List<String> logged(String fsync, String... more) {
    List<String> flags = new ArrayList<>(List.of("--appendonly", "yes", "--appendfsync", fsync));
    flags.addAll(List.of(more));
    return flags;
  }

  private ServerProcess launch() {
    return ServerProcess.start(program.command(), flags.toArray(String[]::new));
  }

  public String name() {
    return program.name();
  }

  public int port() {
    return process.port();
  }

  public Usage usage() {
    return new Usage(process.process());
  }

  /** Runs one command, and throws if the reply is an error. */
  public Resp call(Object... args) {
    try (Wire wire = process.connect()) {
      Resp reply = wire.call(args);
      if (reply.isError()) {
        throw new IllegalStateException("Error reply to " + args[0] + ": " + reply.text());
      }
      return reply;
    }
  }

  /** The fields of a section of {@code INFO}. */
  public Map<String, String> info(String section) {
    return call("INFO", section)
        .text()
        .lines()
        .map(line -> line.split(":", 2))
        .filter(field -> field.length == 2)
        .collect(toMap(field -> field[0], field -> field[1]));
  }

  /** All objects that a JVM holds after a full collection, or what Redis says that it uses. */
  public long liveMemory() throws IOException {
    if (!info("server").containsKey("cinnabar_version")) {
      return Long.parseLong(info("memory").getOrDefault("used_memory", "0"));
    }
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram =
        new ProcessBuilder(jcmd, "" + process.process().pid(), "GC.class_histogram").start();
    return histogram
        .inputReader()
        .lines()
        .filter(line -> line.startsWith("Total"))
        .map(line -> Long.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
        .findFirst()
        .orElseThrow(() -> new IOException("jcmd gave no histogram"));
  }

  /** Stops the server cleanly and starts it again. Gives the time from the start to its answer. */
  public Duration restart() throws InterruptedException {
    process.process().destroy();
    if (!process.process().waitFor(STOP_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
      throw new IllegalStateException("Still running a minute after SIGTERM");
    }
    process.close();
    long start = System.nanoTime();
    process = launch();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  @Override
  public void close() {
    try {
      process.close();
    } finally {
      ServerProcess.deleteTree(directory);
    }
  }
}
