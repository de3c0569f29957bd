package dev.cinnabar.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A server in a process of its own, on a free loopback port and in a temporary directory. */
public final class ServerProcess implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);
  private static final int FIRST_PORT = 10_000;
  private static final int PORTS = 20_000;
  private static final AtomicInteger PORTS_GIVEN = new AtomicInteger(new Random().nextInt(PORTS));

  private final Process process;
  private final int port;
  private final Path scratch;

  private ServerProcess(Process process, int port, Path scratch) {
    this.process = process;
    this.port = port;
    this.scratch = scratch;
  }

  /** The reference server: the program named by {@code REDIS_SERVER}, or the one on the path. */
  public static String redisBinary() {
    return Objects.requireNonNullElse(System.getenv("REDIS_SERVER"), "redis-server");
  }

  /** Starts the reference server. It stores nothing unless the flags say so. */
  public static ServerProcess redis(String... flags) {
    return start(List.of(redisBinary(), "--save", ""), flags);
  }

  /** Starts a program that takes {@code redis-server}'s flags, and waits until it answers. */
  public static ServerProcess start(List<String> program, String... flags) {
    try {
      int port = freePort();
      Path scratch = Files.createTempDirectory("cinnabar-server");
      List<String> command = new ArrayList<>(program);
      command.addAll(List.of("--bind", "127.0.0.1", "--port", Integer.toString(port)));
      command.addAll(List.of(flags));
      Process process =
          new ProcessBuilder(command)
              .directory(scratch.toFile())
              .redirectErrorStream(true)
              .redirectOutput(scratch.resolve("output.log").toFile())
              .start();
      ServerProcess server = new ServerProcess(process, port, scratch);
      server.awaitReady();
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start " + program.get(0), e);
    }
  }

  /**
   * A port that stays free until it is used. It lies below those that the system gives to outgoing
   * connections, and test JVMs that run side by side count on from different places.
   */
  public static int freePort() throws IOException {
    for (int tries = 1; ; tries++) {
      int port = FIRST_PORT + PORTS_GIVEN.getAndIncrement() % PORTS;
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        if (tries == PORTS) {
          throw taken;
        }
      }
    }
  }

  private void awaitReady() {
    long start = System.nanoTime();
    while (!answers()) {
      if (!process.isAlive() || System.nanoTime() - start > START_LIMIT.toNanos()) {
        String output = output();
        close();
        throw new IllegalStateException("The server did not start:\n" + output);
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  private boolean answers() {
    try (Wire wire = connect()) {
      return !wire.run("PING").startsWith("-LOADING");
    } catch (UncheckedIOException notListeningYet) {
      return false;
    }
  }

  public int port() {
    return port;
  }

  public Process process() {
    return process;
  }

  public SocketWire connect() {
    return SocketWire.connect(port);
  }

  /** Whether the server reports this version of Redis or a later one. */
  public boolean isAtLeast(int major, int minor) {
    try (Wire wire = connect()) {
      String info = wire.call("INFO", "server").text();
      String[] version = info.split("redis_version:", -1)[1].split("\\.", 3);
      return Integer.parseInt(version[0]) * 100 + Integer.parseInt(version[1])
          >= major * 100 + minor;
    }
  }

  /** All that the process has printed. */
  public String output() {
    try {
      return Files.readString(scratch.resolve("output.log"), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills the process as {@code kill -9} does, and removes its temporary directory. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    deleteTree(scratch);
  }

  public static void deleteTree(Path root) {
    if (Files.notExists(root)) {
      return;
    }
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
