package dev.cinnabar.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.connection.Network;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.time.Threads;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import jdk.net.ExtendedSocketOptions;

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

  private final Core core;
  private final Network network;
  private final Threads threads = new Threads("cinnabar-network", FastThreadLocalThread::new);
  private final EventLoopGroup loops;
  private final List<InetSocketAddress> addresses = new ArrayList<>();

  @SuppressWarnings("deprecation") // Its successor is not in Netty 4.1.
  private Server(Engine engine) {
    core = engine.core();
    network = core.service(Network.class);
    int cores = Runtime.getRuntime().availableProcessors();
    loops = new NioEventLoopGroup(Math.max(1, Math.min(MAX_THREADS, cores / 2)), threads);
  }

  /** Serves on the engine's {@code port} setting, which is 6379 unless it was set. */
  public static Server start(Engine engine) {
    return start(engine, engine.core().service(Network.class).port.get().intValue());
  }

  /**
   * Serves on the addresses of the engine's {@code bind} setting, which is loopback unless it was
   * set.
   *
   * @param port the port, or 0 for any free one
   * @throws UncheckedIOException naming the address, if it cannot be listened on
   */
  public static Server start(Engine engine, int port) {
    Server server = new Server(engine);
    try {
      server.listen(port);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
    return server;
  }

  private void listen(int port) {
    ServerBootstrap bootstrap = bootstrap();
    for (BindAddress bind : BindAddress.parse(network.bind.get())) {
      int wanted = addresses.isEmpty() ? port : port();
      ChannelFuture bound = bootstrap.bind(bind.host(), wanted).awaitUninterruptibly();
      if (bound.isSuccess()) {
        addresses.add((InetSocketAddress) bound.channel().localAddress());
      } else if (!bind.optional()) {
        throw new UncheckedIOException(
            "Cannot listen on " + bind.host() + ":" + wanted + ": " + bound.cause().getMessage(),
            new IOException(bound.cause()));
      }
    }
    if (addresses.isEmpty()) {
      throw new IllegalArgumentException(
          "No address to listen on: 'bind' is '" + network.bind.get() + "'");
    }
    core.lock().run(() -> network.listening(port()));
  }

  private ServerBootstrap bootstrap() {
    return new ServerBootstrap()
        .group(loops)
        .channel(NioServerSocketChannel.class)
        .option(ChannelOption.SO_BACKLOG, network.backlog.get().intValue())
        .childOption(ChannelOption.TCP_NODELAY, true)
        .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
        .childHandler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                keepAlive(channel, network.keepAliveSeconds.get().intValue());
                channel.pipeline().addLast(new ClientHandler(core, channel));
              }
            });
  }

  private static void keepAlive(Channel channel, int seconds) {
    if (seconds > 0) {
      channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
      channel
          .config()
          .setOption(
              NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE),
              Math.min(seconds, Short.MAX_VALUE));
    }
  }

  public int port() {
    return addresses.get(0).getPort();
  }

  /** Every address that is listened on. */
  public List<InetSocketAddress> addresses() {
    return List.copyOf(addresses);
  }

  /** Hangs up on every client and frees the port. The engine stays open. */
  @Override
  public void close() {
    loops.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    threads.join();
  }
}
