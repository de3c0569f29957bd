package dev.cinnabar.testing;

import static dev.cinnabar.testing.Fleet.ask;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * A real primary, its replica and three sentinels on loopback.
 *
 * <p>A failover is ordered with {@code SENTINEL FAILOVER}. Sentinels quick enough to notice a dead
 * primary within a test would also depose a live one whenever the machine is busy.
 */
public final class RedisSentinel implements AutoCloseable {
  /** The name under which the sentinels know the primary. */
  public static final String NAME = "main";

  private static final int SENTINELS = 3;

  private final Fleet fleet = new Fleet();
  private final List<ServerProcess> sentinels = new ArrayList<>();
  private ServerProcess primary;
  private ServerProcess replica;

  private RedisSentinel() {
    try {
      primary = fleet.add(ServerProcess.redis("--repl-diskless-sync-delay", "0"));
      replica = fleet.add(ServerProcess.redis("--repl-diskless-sync-delay", "0"));
      follow();
      for (int i = 0; i < SENTINELS; i++) {
        sentinels.add(startSentinel());
      }
      for (ServerProcess sentinel : sentinels) {
        fleet.await("the sentinels have found the replica and each other", () -> isReady(sentinel));
      }
    } catch (RuntimeException e) {
      fleet.close();
      throw e;
    }
  }

  public static RedisSentinel start() {
    return new RedisSentinel();
  }

  private void follow() {
    fleet.await(
        "the replica takes its order",
        () -> ask(replica, "REPLICAOF", "127.0.0.1", primary.port()).text().startsWith("OK"));
    fleet.awaitSynchronized(replica);
  }

  private ServerProcess startSentinel() {
    // A sentinel rewrites its file, so the file is made in the process's own directory.
    String launch = "touch sentinel.conf && exec \"$0\" sentinel.conf \"$@\" --sentinel";
    ServerProcess sentinel =
        fleet.add(ServerProcess.start(List.of("sh", "-c", launch, ServerProcess.redisBinary())));
    ask(sentinel, Wire.words("SENTINEL DEBUG info-period 500 publish-period 500 tilt-period 1"));
    ask(sentinel, "SENTINEL", "MONITOR", NAME, "127.0.0.1", primary.port(), 2);
    ask(sentinel, "SENTINEL", "SET", NAME, "down-after-milliseconds", 600_000);
    return sentinel;
  }

  private static boolean isReady(ServerProcess sentinel) {
    return ask(sentinel, "INFO", "sentinel").text().contains("slaves=1,sentinels=" + SENTINELS);
  }

  /** A {@code redis-sentinel://} URI that names every sentinel. */
  public String uri() {
    return sentinels.stream()
        .map(sentinel -> "127.0.0.1:" + sentinel.port())
        .collect(joining(",", "redis-sentinel://", "#" + NAME));
  }

  public ServerProcess primary() {
    return primary;
  }

  /** The replica. After {@link #killPrimary}, it is the dead process. */
  public ServerProcess replica() {
    return replica;
  }

  /** Kills the primary, and waits until every sentinel names the replica in its place. */
  public void killPrimary() {
    fleet.kill(primary);
    failOver();
  }

  /**
   * Promotes the replica, and makes the primary its replica. The old primary stays up, and keeps
   * its clients' connections open unless a sentinel reconfigures it first.
   */
  public void demotePrimary() {
    failOver();
    follow();
  }

  private void failOver() {
    ServerProcess heir = replica;
    try (Wire leader = sentinels.get(0).connect()) {
      fleet.await(
          "a sentinel has promoted the replica",
          () -> {
            if (names(sentinels.get(0), heir)) {
              return true;
            }
            // Refused while one is in progress, or while the replica's last report is too old.
            if (ask(heir, "ROLE").get(0).text().equals("slave")) {
              leader.call("SENTINEL", "FAILOVER", NAME);
            }
            return false;
          });
    }
    for (ServerProcess sentinel : sentinels) {
      fleet.await("every sentinel names the new primary", () -> names(sentinel, heir));
    }
    replica = primary;
    primary = heir;
  }

  private static boolean names(ServerProcess sentinel, ServerProcess server) {
    return ask(sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME).get(1).asLong()
        == server.port();
  }

  @Override
  public void close() {
    fleet.close();
  }
}
