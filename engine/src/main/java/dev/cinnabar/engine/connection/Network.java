package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import java.util.Comparator;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.LoggerFactory;

/** What all of an engine's connections share: the settings, the limits and the counts. */
public final class Network {
  private static final long SWEEP_MILLIS = 1000;

  public final Setting<String> bind;
  public final Setting<Long> port;
  public final Setting<Long> backlog;
  public final Setting<Long> keepAliveSeconds;

  /** Bytes read from all sockets. */
  public final LongAdder inputBytes = new LongAdder();

  private final Core core;
  private final Setting<Long> maxClients;
  private final Setting<Long> idleSeconds;
  private final BufferLimits limits;
  private boolean sweepScheduled;
  private long accepted;
  private long rejected;
  private long outputBytes;
  private long droppedForInput;
  private long droppedForOutput;

  private Network(Core core) {
    this.core = core;
    Config config = core.config();
    Format<Long> positive = Format.integer(0, Integer.MAX_VALUE);
    bind = config.declare("bind", Format.text(), "127.0.0.1");
    port = config.declare("port", Format.integer(0, 65535), 6379L);
    backlog = config.declare("tcp-backlog", positive, 511L).fixedAtStart();
    keepAliveSeconds = config.declare("tcp-keepalive", positive, 300L);
    maxClients = config.declare("maxclients", Format.integer(1, 0xffffffffL), 10_000L);
    idleSeconds = config.declare("timeout", positive, 0L);
    limits = new BufferLimits(core);
  }

  public static void install(Core core) {
    Network network = new Network(core);
    core.provide(network);
    core.onStart(() -> network.idleSeconds.onValue(seconds -> network.keepSweeping()));
    core.info().add(Info.Section.SERVER, fields -> fields.put("tcp_port", network.port.get()));
    core.info()
        .add(Info.Section.CLIENTS, fields -> fields.put("maxclients", network.maxClients.get()));
    core.info().add(Info.Section.STATS, network::describe);
    core.info().onReset(network::resetStatistics);
  }

  /** Notes the port that a server has taken. From now on, the address cannot be changed. */
  public void listening(int actualPort) {
    port.unpin();
    port.set((long) actualPort);
    port.pin();
    bind.pin();
  }

  BufferLimits limits() {
    return limits;
  }

  /** Makes a client of a new connection. If there is no room, it is already being closed. */
  Client admit(Connection connection) {
    Client client = core.clients().connect(connection);
    if (core.clients().count() > maxClients.get()) {
      rejected++;
      client.reply().error("ERR max number of clients reached");
      core.clients().close(client);
    } else {
      accepted++;
    }
    return client;
  }

  /** False if these bytes would pass the client's limit, in which case it has been dropped. */
  boolean maySend(Client client, Connection connection, long bytes) {
    long unread = connection.pendingOutput() + bytes;
    if (!limits.allowsOutput(client, connection, unread, core.keyspace().now())
        || (unread - bytes > BufferLimits.SMALL_BYTES && !core.budget().fits(0))) {
      dropForOutput(client);
      return false;
    }
    outputBytes += bytes;
    if (unread > BufferLimits.SMALL_BYTES) {
      keepSweeping();
    }
    return true;
  }

  void dropForInput(Client client) {
    droppedForInput++;
    drop(client, "it has sent more commands than can be held");
  }

  private void dropForOutput(Client client) {
    droppedForOutput++;
    drop(client, "it leaves too many replies unread");
  }

  private void drop(Client client, String reason) {
    LoggerFactory.getLogger(Network.class)
        .warn(
            "Dropped client {} at {}: {}", client.id(), client.endpoint().remoteAddress(), reason);
    core.clients().drop(client);
  }

  private void keepSweeping() {
    if (!sweepScheduled && (idleSeconds.get() > 0 || limits.isHeapTight())) {
      sweepScheduled = true;
      core.schedule(core.keyspace().now() + SWEEP_MILLIS, this::sweep);
    }
  }

  /** Drops idle clients and, while the heap is tight, the one that is furthest behind. */
  private void sweep() {
    sweepScheduled = false;
    core.clients().all().stream().filter(this::isIdle).forEach(core.clients()::drop);
    if (limits.isHeapTight()) {
      core.clients().all().stream()
          .filter(client -> client.endpoint().pendingOutput() > BufferLimits.SMALL_BYTES)
          .max(Comparator.comparingLong(client -> client.endpoint().pendingOutput()))
          .ifPresent(this::dropForOutput);
    }
    keepSweeping();
  }

  private boolean isIdle(Client client) {
    return idleSeconds.get() > 0
        && core.keyspace().now() - client.lastActiveAt() > idleSeconds.get() * 1000
        && client.subscriptions == 0
        && !client.isBlocked()
        && !client.endpoint().isInProcess();
  }

  private void describe(Info.Fields fields) {
    fields.put("total_connections_received", accepted);
    fields.put("rejected_connections", rejected);
    fields.put("total_net_input_bytes", inputBytes.sum());
    fields.put("total_net_output_bytes", outputBytes);
    fields.put("client_query_buffer_limit_disconnections", droppedForInput);
    fields.put("client_output_buffer_limit_disconnections", droppedForOutput);
  }

  private void resetStatistics() {
    accepted = 0;
    rejected = 0;
    inputBytes.reset();
    outputBytes = 0;
    droppedForInput = 0;
    droppedForOutput = 0;
  }
}
