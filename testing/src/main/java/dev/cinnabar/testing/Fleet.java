package dev.cinnabar.testing;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Servers that end together: on {@link #close}, or else when the JVM exits. */
final class Fleet implements AutoCloseable {
  private static final Duration WAIT_LIMIT = Duration.ofMinutes(2);

  private final List<ServerProcess> servers = new CopyOnWriteArrayList<>();
  private final Thread atExit = new Thread(() -> servers.forEach(ServerProcess::close));

  Fleet() {
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  ServerProcess add(ServerProcess server) {
    servers.add(server);
    return server;
  }

  List<ServerProcess> living() {
    return List.copyOf(servers);
  }

  void kill(ServerProcess server) {
    server.close();
    servers.remove(server);
  }

  /** Polls for a condition. If it never holds, the failure shows what each server has printed. */
  void await(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!holds(condition)) {
      if (System.nanoTime() - start > WAIT_LIMIT.toNanos()) {
        List<String> outputs = servers.stream().map(ServerProcess::output).toList();
        throw new IllegalStateException(
            "Gave up waiting until " + what + ":\n" + String.join("\n", outputs));
      }
      LockSupport.parkNanos(20_000_000);
    }
  }

  private static boolean holds(BooleanSupplier condition) {
    try {
      return condition.getAsBoolean();
    } catch (UncheckedIOException cutBySentinel) {
      // A sentinel that changes a server's role also hangs up on its clients.
      return false;
    }
  }

  /** Waits until a replica has loaded its primary's data and follows its writes. */
  void awaitSynchronized(ServerProcess replica) {
    await(
        "the replica on port " + replica.port() + " follows its primary",
        () -> ask(replica, "INFO", "replication").text().contains("master_link_status:up"));
  }

  /** Runs a command that must succeed, on a connection of its own. */
  static Resp ask(ServerProcess server, Object... command) {
    try (Wire wire = server.connect()) {
      Resp reply = wire.call(command);
      if (reply.isError()) {
        throw new IllegalStateException(List.of(command) + " failed: " + reply.text());
      }
      return reply;
    }
  }

  @Override
  public void close() {
    servers.forEach(this::kill);
    Runtime.getRuntime().removeShutdownHook(atExit);
  }
}
