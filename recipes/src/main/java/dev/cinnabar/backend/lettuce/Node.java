package dev.cinnabar.backend.lettuce;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.backend.Script;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisURI;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps a connection to one server, and knows that server's clock and replicas, which it asks for
 * on connecting and then every second.
 *
 * <p>Calls wait while it connects. After two failures in a row the server counts as down: calls
 * then wait only briefly for an attempt, and between attempts they fail at once.
 */
final class Node {
  private static final byte[][] TIME = Command.encode("TIME");
  private static final byte[][] REPLICATION = Command.encode("INFO", "replication");
  private static final long HEARTBEAT = SECONDS.toNanos(1);
  private static final long BETWEEN_ATTEMPTS = MILLISECONDS.toNanos(20);
  private static final long WAIT_WHEN_DOWN = MILLISECONDS.toNanos(250);

  private record Waiter(Consumer<Connection> onOpen, Consumer<Throwable> onUnreachable) {}

  private final Loop loop;
  private final RedisURI uri;
  private final boolean holdsData;
  private final List<Waiter> waiters = new ArrayList<>();
  private @Nullable Connection connection;
  private boolean ready;
  private boolean connecting;
  private boolean closed;
  private int failures;
  private Throwable lastFailure = new IOException("Not connected");

  /** When the attempt to connect began, or else when the last one failed. */
  private long changedAt;

  private long lastHeartbeat;
  private long clockMillis = System.currentTimeMillis();
  private long clockReadAt = System.nanoTime();
  private boolean hasReplica;
  private boolean wasPrimary;

  Node(Loop loop, RedisURI uri, boolean holdsData) {
    this.loop = loop;
    this.uri = uri;
    this.holdsData = holdsData;
  }

  void whenOpen(Consumer<Connection> onOpen, Consumer<Throwable> onUnreachable) {
    if (ready && connection != null && connection.isOpen()) {
      onOpen.accept(connection);
      return;
    }
    long since = System.nanoTime() - changedAt;
    if (closed || (isDown() && (connecting ? since >= WAIT_WHEN_DOWN : since < BETWEEN_ATTEMPTS))) {
      onUnreachable.accept(lastFailure);
      return;
    }
    waiters.add(new Waiter(onOpen, onUnreachable));
    if (!connecting) {
      connect();
    }
  }

  private boolean isDown() {
    return failures >= 2;
  }

  private void connect() {
    connecting = true;
    ready = false;
    if (connection != null) {
      connection.retire();
    }
    long began = System.nanoTime();
    changedAt = began;
    if (isDown()) {
      loop.schedule(
          WAIT_WHEN_DOWN,
          () -> {
            if (changedAt == began) {
              turnAway();
            }
          });
    }
    var unused =
        loop.connect(uri)
            .whenComplete(
                (socket, failure) ->
                    loop.execute(
                        () -> {
                          if (failure == null) {
                            greet(new Connection(loop, socket));
                          } else {
                            failed(failure);
                          }
                        }));
  }

  private void greet(Connection opened) {
    connection = opened;
    wasPrimary = false;
    if (closed) {
      close();
      return;
    }
    opened.watch(
        () -> {
          if (opened.isOpen() && System.nanoTime() - lastHeartbeat >= HEARTBEAT) {
            heartbeat(opened, () -> {}, cause -> {});
          }
        },
        () -> {});
    heartbeat(opened, () -> opened(opened), this::failed);
  }

  private void heartbeat(Connection on, Runnable then, Consumer<Throwable> onCut) {
    lastHeartbeat = System.nanoTime();
    if (holdsData) {
      on.send(TIME, this::readClock);
    }
    on.send(
        REPLICATION,
        info -> {
          readReplication(on, info);
          then.run();
        },
        onCut);
  }

  private void readClock(Reply time) {
    if (time.failure().isEmpty()) {
      setClock(time.get(0).asLong() * 1000 + time.get(1).asLong() / 1000);
    }
  }

  /** A demoted primary is left, as its name may lead to the new one by now. */
  private void readReplication(Connection on, Reply info) {
    if (info.failure().isEmpty()) {
      String text = info.asString();
      boolean primary = text.contains("role:master");
      if (wasPrimary && !primary) {
        on.retire();
      }
      wasPrimary = primary;
      hasReplica = primary && text.contains("state=online");
    } else if (Script.errorCode(info).equals("NOPERM") && !ready && holdsData) {
      LoggerFactory.getLogger(Node.class)
          .warn(
              "{}:{} denies INFO, so no write will wait for a replica",
              uri.getHost(),
              uri.getPort());
    }
  }

  private void opened(Connection opened) {
    ready = true;
    connecting = false;
    failures = 0;
    changedAt = System.nanoTime();
    takeWaiters().forEach(waiter -> waiter.onOpen().accept(opened));
  }

  private void failed(Throwable cause) {
    // Now and then Lettuce reports a refused login only as a closed connection.
    if (failures != 1 || !isRefusal(lastFailure)) {
      lastFailure = cause;
    }
    connecting = false;
    changedAt = System.nanoTime();
    failures = Math.min(failures + 1, 2);
    if (isDown() || closed) {
      turnAway();
    } else {
      connect();
    }
  }

  private static boolean isRefusal(@Nullable Throwable failure) {
    return failure != null
        && (failure instanceof RedisCommandExecutionException || isRefusal(failure.getCause()));
  }

  private void turnAway() {
    takeWaiters().forEach(waiter -> waiter.onUnreachable().accept(lastFailure));
  }

  private List<Waiter> takeWaiters() {
    List<Waiter> taken = List.copyOf(waiters);
    waiters.clear();
    return taken;
  }

  /** Takes a reading of the server's clock that has just arrived. */
  void setClock(long millis) {
    clockMillis = millis;
    clockReadAt = System.nanoTime();
  }

  /** What the server's clock will show at a local time, or a little less. */
  long clockAt(long nanoTime) {
    return clockMillis + NANOSECONDS.toMillis(nanoTime - clockReadAt);
  }

  boolean hasReplica() {
    return hasReplica;
  }

  void close() {
    closed = true;
    lastFailure = new IOException("The connection was given up");
    if (connection != null) {
      connection.retire();
    }
    turnAway();
  }
}
