package dev.cinnabar.testing;

import static dev.cinnabar.testing.Fleet.ask;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A real Redis Cluster of three primaries on loopback. It starts in a little over two seconds,
 * which is how long a new primary refuses to serve.
 */
public final class RedisCluster implements AutoCloseable {
  private static final int PRIMARIES = 3;
  private static final int SLOTS = 16_384;
  private static final int START_ATTEMPTS = 5;

  private final Fleet fleet = new Fleet();
  private final List<ServerProcess> primaries = new ArrayList<>();
  private final List<ServerProcess> replicas = new ArrayList<>();
  private final Map<Integer, Integer> movedSlots = new HashMap<>();
  private final Map<ServerProcess, CuttingProxy> proxies = new HashMap<>();
  private final boolean proxied;
  private final List<String> flags;

  private RedisCluster(boolean proxied, String... flags) {
    this.proxied = proxied;
    this.flags = List.of(flags);
  }

  /** Starts three primaries, each with these further {@code redis-server} flags. */
  public static RedisCluster start(String... flags) {
    return start(new RedisCluster(false, flags), 0);
  }

  /** As {@link #start(String...)}, with a replica for each primary. */
  public static RedisCluster withReplicas(String... flags) {
    return start(new RedisCluster(false, flags), PRIMARIES);
  }

  /** As {@link #withReplicas}, and each node tells clients to reach it through a proxy. */
  public static RedisCluster behindProxies(String... flags) {
    return start(new RedisCluster(true, flags), PRIMARIES);
  }

  private static RedisCluster start(RedisCluster cluster, int replicas) {
    try {
      for (int i = 0; i < PRIMARIES + replicas; i++) {
        (i < PRIMARIES ? cluster.primaries : cluster.replicas).add(cluster.startNode());
      }
      cluster.form();
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /**
   * The default bus port, 10,000 above the client port, may be taken or past 65,535. So a node gets
   * a free one, and another if that is taken before the node binds it.
   */
  private ServerProcess startNode() {
    for (int attempt = 1; ; attempt++) {
      try {
        List<String> all = new ArrayList<>(List.of("--cluster-enabled", "yes"));
        all.addAll(List.of("--cluster-port", Integer.toString(ServerProcess.freePort())));
        all.addAll(List.of("--repl-diskless-sync-delay", "0"));
        all.addAll(flags);
        ServerProcess node = fleet.add(ServerProcess.redis(all.toArray(String[]::new)));
        if (proxied) {
          proxies.put(node, CuttingProxy.to(node.port()));
          ask(node, "CONFIG", "SET", "cluster-announce-port", publicPort(node));
        }
        return node;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } catch (IllegalStateException didNotStart) {
        if (attempt == START_ATTEMPTS) {
          throw didNotStart;
        }
      }
    }
  }

  private void form() {
    for (int i = 0; i < PRIMARIES; i++) {
      ask(primaries.get(i), "CLUSTER", "ADDSLOTSRANGE", firstSlot(i), firstSlot(i + 1) - 1);
      ask(primaries.get(i), "CLUSTER", "SET-CONFIG-EPOCH", i + 1);
    }
    List<ServerProcess> nodes = fleet.living();
    for (int i = 0; i < nodes.size(); i++) {
      introduce(nodes.get(i), nodes.subList(0, i));
    }
    IntStream.range(0, replicas.size()).forEach(this::replicate);
    IntStream.range(0, replicas.size()).forEach(this::awaitReplica);
    awaitOnEveryNode("INFO", "cluster_state:ok");
  }

  private static void introduce(ServerProcess node, List<ServerProcess> others) {
    String busPort = ask(node, "CONFIG", "GET", "cluster-port").get(1).text();
    others.forEach(other -> ask(other, "CLUSTER", "MEET", "127.0.0.1", node.port(), busPort));
  }

  private void replicate(int shard) {
    String primary = id(primaries.get(shard));
    awaitOnEveryNode("NODES", primary);
    ask(replicas.get(shard), "CLUSTER", "REPLICATE", primary);
  }

  private void awaitReplica(int shard) {
    fleet.awaitSynchronized(replicas.get(shard));
    awaitOnEveryNode("NODES", "slave " + id(primaries.get(shard)));
  }

  private int publicPort(ServerProcess node) {
    CuttingProxy proxy = proxies.get(node);
    return proxy == null ? node.port() : proxy.port();
  }

  private static int firstSlot(int shard) {
    return SLOTS * shard / PRIMARIES;
  }

  private static String id(ServerProcess node) {
    return ask(node, "CLUSTER", "MYID").text();
  }

  private void awaitOnEveryNode(String report, String text) {
    for (ServerProcess node : fleet.living()) {
      fleet.await(
          "CLUSTER " + report + " shows " + text,
          () -> ask(node, "CLUSTER", report).text().contains(text));
    }
  }

  /** A {@code redis-cluster://} URI that names every primary. */
  public String uri() {
    return primaries.stream()
        .map(node -> "127.0.0.1:" + publicPort(node))
        .collect(joining(",", "redis-cluster://", ""));
  }

  public List<ServerProcess> primaries() {
    return List.copyOf(primaries);
  }

  public int slotOf(String key) {
    return (int) ask(primaries.get(0), "CLUSTER", "KEYSLOT", key.getBytes(UTF_8)).asLong();
  }

  public ServerProcess primaryOf(int slot) {
    return primaries.get(shardOf(slot));
  }

  public ServerProcess replicaOf(int slot) {
    return replicas.get(shardOf(slot));
  }

  /** The proxies of the primaries, if it was started {@link #behindProxies}. */
  public List<CuttingProxy> proxies() {
    return primaries.stream().map(proxies::get).toList();
  }

  private int shardOf(int slot) {
    int shard = 0;
    while (slot >= firstSlot(shard + 1)) {
      shard++;
    }
    return Objects.requireNonNullElse(movedSlots.get(slot), shard);
  }

  /** Kills a slot's primary, has its replica take over, and waits until every node agrees. */
  public void killPrimaryOf(int slot) {
    killPrimaryOf(slot, () -> {});
  }

  /** As {@link #killPrimaryOf(int)}, and runs a task while the slot has no living primary. */
  public void killPrimaryOf(int slot, Runnable meanwhile) {
    int shard = shardOf(slot);
    if (replicas.isEmpty() || primaries.get(shard) == replicas.get(shard)) {
      throw new IllegalStateException("The primary of slot " + slot + " has no replica");
    }
    ServerProcess heir = replicas.get(shard);
    ServerProcess dead = primaries.set(shard, heir);
    String deadId = id(dead);
    fleet.kill(dead);
    Optional.ofNullable(proxies.get(dead)).ifPresent(CuttingProxy::goDown);
    meanwhile.run();
    ask(heir, "CLUSTER", "FAILOVER", "TAKEOVER");
    awaitServing(heir, slot);
    fleet.living().forEach(node -> ask(node, "CLUSTER", "FORGET", deadId));
    awaitOnEveryNode("INFO", "cluster_state:ok");
  }

  /** Gives a new replica to a slot's primary that has taken over, so that it can be killed too. */
  public void replaceReplicaOf(int slot) {
    List<ServerProcess> others = fleet.living();
    ServerProcess replica = startNode();
    replicas.set(shardOf(slot), replica);
    introduce(replica, others);
    replicate(shardOf(slot));
    awaitReplica(shardOf(slot));
    awaitOnEveryNode("INFO", "cluster_state:ok");
  }

  private void awaitServing(ServerProcess primary, int slot) {
    for (ServerProcess node : fleet.living()) {
      fleet.await(
          "slot " + slot + " has its new primary",
          () -> servingPort(node, slot) == publicPort(primary));
    }
  }

  private static long servingPort(ServerProcess node, int slot) {
    return ask(node, "CLUSTER", "SLOTS").items().stream()
        .filter(range -> range.get(0).asLong() <= slot && slot <= range.get(1).asLong())
        .mapToLong(range -> range.get(2).get(1).asLong())
        .findFirst()
        .orElse(0);
  }

  /** Starts to move a slot to the next primary, and holds it in {@code MIGRATING}. */
  public Migration beginMigration(int slot) {
    return new Migration(slot);
  }

  /** A slot on its way from one primary to another. No key moves until it is told to. */
  public final class Migration {
    private final int slot;
    private final int targetShard;
    private final ServerProcess source;
    private final ServerProcess target;

    private Migration(int slot) {
      this.slot = slot;
      targetShard = (shardOf(slot) + 1) % PRIMARIES;
      source = primaryOf(slot);
      target = primaries.get(targetShard);
      ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", id(source));
      ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", id(target));
    }

    /** Moves at most so many keys, and tells how many there were to move. */
    public int moveKeys(int most) {
      List<String> keys = ask(source, "CLUSTER", "GETKEYSINSLOT", slot, most).texts();
      if (!keys.isEmpty()) {
        List<Object> command =
            new ArrayList<>(List.of("MIGRATE", "127.0.0.1", target.port(), "", 0, 60_000, "KEYS"));
        keys.forEach(key -> command.add(key.getBytes(ISO_8859_1)));
        ask(source, command.toArray());
      }
      return keys.size();
    }

    /** Moves the remaining keys, and hands the slot over. */
    public void finish() {
      fleet.await("slot " + slot + " is empty", () -> moveKeys(10_000) == 0);
      String owner = id(target);
      ask(target, "CLUSTER", "SETSLOT", slot, "NODE", owner);
      primaries.forEach(node -> ask(node, "CLUSTER", "SETSLOT", slot, "NODE", owner));
      movedSlots.put(slot, targetShard);
      awaitServing(target, slot);
    }
  }

  @Override
  public void close() {
    proxies.values().forEach(CuttingProxy::close);
    fleet.close();
  }
}
