package dev.cinnabar.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.conf.TlsSettings;
import dev.cinnabar.engine.connection.Network;
import dev.cinnabar.engine.connection.Round;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.time.Threads;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Lets any Redis client talk to an engine.
 *
 * <pre>{@code
 * try (Engine engine = Engine.inMemory();
 *     Server server = Server.start(engine, 0)) {
 *   connectAnyClient("127.0.0.1", server.port());
 * }
 * }</pre>
 */
public final class Server implements AutoCloseable {
  /** Commands are serial, so more threads than this only wait for the lock. */
  private static final int MAX_THREADS = 4;

  /** Reads from one socket before the others have their turn. */
  private static final int MAX_READS = 4;

  private final Core core;
  private final Network network;
  private final TlsSettings tlsSettings;
  private final Threads threads = new Threads("cinnabar-network", FastThreadLocalThread::new);
  private final Transport transport = Transport.best();
  private final EventLoopGroup loops;
  private final Map<EventExecutor, Round> rounds = new HashMap<>();
  private List<InetSocketAddress> addresses = List.of();
  private List<InetSocketAddress> tlsAddresses = List.of();

  private Server(Engine engine) {
    core = engine.core();
    network = core.service(Network.class);
    tlsSettings = core.service(TlsSettings.class);
    int cores = Runtime.getRuntime().availableProcessors();
    loops = transport.newLoops(Math.max(1, Math.min(MAX_THREADS, cores / 2)), threads);
    loops.forEach(loop -> rounds.put(loop, new Round(core, loop)));
  }

  /**
   * Serves on the engine's {@code port} setting, which is 6379 unless it was set, and on its {@code
   * tls-port}. As in Redis, a setting of 0 means no such port.
   */
  public static Server start(Engine engine) {
    int port = engine.core().service(Network.class).port.get().intValue();
    return start(engine, port == 0 ? OptionalInt.empty() : OptionalInt.of(port));
  }

  /**
   * Serves on the addresses of the engine's {@code bind} setting, which is loopback unless it was
   * set. If the engine has a {@code tls-port}, that is served too.
   *
   * @param port the plain port, or 0 for any free one
   * @throws UncheckedIOException naming the address, if it cannot be listened on
   * @throws IllegalArgumentException naming the setting, if one does not allow a start
   */
  public static Server start(Engine engine, int port) {
    return start(engine, OptionalInt.of(port));
  }

  private static Server start(Engine engine, OptionalInt plainPort) {
    Server server = new Server(engine);
    try {
      server.open(plainPort);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
    return server;
  }

  private void open(OptionalInt plainPort) {
    int tlsPort = tlsSettings.port.get().intValue();
    if (plainPort.isEmpty() && tlsPort == 0) {
      throw new IllegalArgumentException("No port to listen on: set 'port' or 'tls-port'");
    }
    if (tlsPort != 0) {
      AtomicReference<TlsContext> tls = new AtomicReference<>(TlsContext.load(tlsSettings));
      tlsAddresses =
          listen(
              tlsPort,
              channel ->
                  TlsHandshake.begin(
                      channel, requireNonNull(tls.get()), () -> handlerFor(channel)));
      tlsSettings.onChange(() -> tls.set(TlsContext.load(tlsSettings)));
    }
    if (plainPort.isPresent()) {
      addresses =
          listen(plainPort.getAsInt(), channel -> channel.pipeline().addLast(handlerFor(channel)));
    }
    core.lock()
        .run(
            () -> {
              network.listening(port());
              tlsSettings.port.pin();
            });
  }

  private ClientHandler handlerFor(Channel channel) {
    return new ClientHandler(core, channel, requireNonNull(rounds.get(channel.eventLoop())));
  }

  private List<InetSocketAddress> listen(int port, Consumer<Channel> welcome) {
    List<BindAddress> done = new ArrayList<>();
    List<InetSocketAddress> taken = new ArrayList<>();
    for (BindAddress bind : BindAddress.parse(network.bind.get())) {
      if (done.stream().anyMatch(earlier -> earlier.covers(bind))) {
        continue;
      }
      int wanted = taken.isEmpty() ? port : taken.get(0).getPort();
      ChannelFuture bound =
          bootstrap(bind, welcome).bind(bind.host(), wanted).awaitUninterruptibly();
      if (bound.isSuccess()) {
        done.add(bind);
        taken.add((InetSocketAddress) bound.channel().localAddress());
      } else if (!bind.optional() || bind.exists()) {
        String reason = requireNonNullElse(bound.cause().getMessage(), "No such address");
        throw new UncheckedIOException(
            "Cannot listen on " + bind.withPort(wanted) + ": " + reason,
            new IOException(bound.cause()));
      }
    }
    if (taken.isEmpty()) {
      throw new IllegalArgumentException(
          "No address to listen on: 'bind' is '" + network.bind.get() + "'");
    }
    return List.copyOf(taken);
  }

  private ServerBootstrap bootstrap(BindAddress bind, Consumer<Channel> welcome) {
    ChannelFactory<ServerChannel> sockets = () -> transport.newListener(bind.isIpv4());
    return new ServerBootstrap()
        .group(loops)
        .channelFactory(sockets)
        .option(ChannelOption.SO_BACKLOG, network.backlog.get().intValue())
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                channel
                    .config()
                    .setRecvByteBufAllocator(new SocketBuffers().maxMessagesPerRead(MAX_READS));
                transport.keepAlive(channel, network.keepAliveSeconds.get().intValue());
                welcome.accept(channel);
              }
            });
  }

  /** The plain port, or 0 if there is none. */
  public int port() {
    return addresses.isEmpty() ? 0 : addresses.get(0).getPort();
  }

  /** Every address that is listened on without TLS. */
  public List<InetSocketAddress> addresses() {
    return addresses;
  }

  public List<InetSocketAddress> tlsAddresses() {
    return tlsAddresses;
  }

  /** Hangs up on every client and frees the port. The engine stays open. */
  @Override
  public void close() {
    loops.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    threads.join();
    if (!tlsAddresses.isEmpty()) {
      tlsSettings.onChange(() -> {});
    }
  }
}
