package dev.cinnabar.cli.migrate;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Primary;
import dev.cinnabar.cli.tool.Address;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.rdb.Payloads;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Reply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A server, a Cluster or an engine, with all its databases. Any thread may use it. */
final class Store implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final Address address;
  private final @Nullable Engine engine;
  private final Map<Integer, Database> databases = new ConcurrentHashMap<>();
  private final LongAdder writesSent = new LongAdder();
  private final Cinnabar home;
  private final Statistics atStart;
  private final long clockAhead;
  private final boolean hasFieldDeadlines;

  private Store(Address address, @Nullable Engine engine) {
    this.address = address;
    this.engine = engine;
    try {
      home = database(address.database().orElse(0)).connection();
      atStart = statistics();
      requireFit();
      clockAhead = primaries().stream().mapToLong(Store::clockAhead).max().orElseThrow();
      hasFieldDeadlines =
          primaries().stream().allMatch(primary -> !about(primary, "hpexpireat").isNull());
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Connects, or opens a directory for writing, and creates that if need be. */
  static Store open(Address address) {
    Path path = address.path();
    // No reply need wait for the disk: closing syncs the log.
    return new Store(
        address,
        path == null ? null : Engine.builder().directory(path).set("appendfsync", "no").start());
  }

  /** Takes over an engine, and will close it. */
  static Store of(Address address, Engine engine) {
    return new Store(address, engine);
  }

  private void requireFit() {
    if (atStart.isCluster() && !address.isCluster()) {
      throw new IllegalArgumentException(
          address + " is one node of a Cluster: write redis-cluster:// to reach them all");
    }
    if (atStart.isSentinel()) {
      throw new IllegalArgumentException(
          address + " is a Sentinel: write redis-sentinel://HOST:PORT#PRIMARY");
    }
    if (atStart.isReplica()) {
      throw new IllegalArgumentException(
          address + " is a replica, which may lack data of its primary: name the primary");
    }
    if (atStart.oldestVersion() < 700) {
      throw new IllegalArgumentException(
          address + " is older than Redis 7.0. The RDB file of such a server can be migrated");
    }
  }

  /** Never too little, so that no key is missed that has expired there. */
  private static long clockAhead(Primary primary) {
    long before = System.currentTimeMillis();
    return millis(primary.call("TIME")) + 1 - before;
  }

  /** A reply to {@code TIME} in Unix milliseconds. */
  static long millis(Reply time) {
    return 1000 * time.get(0).asLong() + time.get(1).asLong() / 1000;
  }

  private static Reply about(Primary primary, String command) {
    return primary.call("COMMAND", "INFO", command).get(0);
  }

  Database database(int number) {
    return databases.computeIfAbsent(number, this::connect);
  }

  private Database connect(int number) {
    Cinnabar.Builder builder = engine == null ? address.builder() : Cinnabar.builder(engine);
    return new Database(
        this, builder.database(number).timeout(TIMEOUT).open(), address.isCluster());
  }

  List<Primary> primaries() {
    return home.primaries();
  }

  Statistics atStart() {
    return atStart;
  }

  Statistics statistics() {
    return new Statistics(primaries());
  }

  /** The latest of its primaries' clocks, in Unix milliseconds. */
  long now() {
    return System.currentTimeMillis() + clockAhead;
  }

  /** The newest version that {@code RESTORE} takes here. */
  int payloadVersion() {
    return atStart.oldestVersion() >= 704 ? Payloads.NEWEST_VERSION : Payloads.PLAIN_VERSION;
  }

  boolean hasFieldDeadlines() {
    return hasFieldDeadlines;
  }

  boolean isWrite(String command) {
    Reply about = about(primaries().get(0), command);
    return !about.isNull() && about.get(2).asStrings().contains("write");
  }

  /** Where the source is on the same server, these are not changes to it. */
  void countWrites(int commands) {
    writesSent.add(commands);
  }

  long writesSent() {
    return writesSent.sum();
  }

  MigrationException refusal(String what, CinnabarException cause) {
    boolean heapIsFull =
        engine != null && cause instanceof RefusedException refused && refused.code().equals("OOM");
    return new MigrationException(
        "Cannot write %s to %s: %s%s"
            .formatted(
                what,
                address,
                cause.getMessage(),
                heapIsFull ? " Give the JVM more heap, as in CINNABAR_OPTS=-Xmx16g" : ""));
  }

  @Override
  public void close() {
    databases.values().forEach(database -> database.connection().close());
    if (engine != null) {
      engine.close();
    }
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
