package dev.cinnabar.support;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.testing.CuttingProxy;
import dev.cinnabar.testing.ServerProcess;
import java.util.List;

/**
 * A real Redis of a test's own, whose clients connect through a {@link CuttingProxy}.
 *
 * <pre>{@code
 * @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
 *
 * Counters views = Counters.of(redis.open(), "views");
 * redis.proxy().dropNextReplyTo("post-1");
 * }</pre>
 */
public final class ProxiedRedis extends RedisStore {
  private final ServerProcess server;
  private final CuttingProxy proxy;

  private ProxiedRedis(ServerProcess server, CuttingProxy proxy) {
    super(uriOf(proxy.port()), List.of(server));
    this.server = server;
    this.proxy = proxy;
  }

  /** Starts a server with these further {@code redis-server} flags. */
  public static ProxiedRedis start(String... flags) {
    ServerProcess server = ServerProcess.redis(flags);
    return new ProxiedRedis(server, CuttingProxy.to(server.port()));
  }

  public CuttingProxy proxy() {
    return proxy;
  }

  public ServerProcess server() {
    return server;
  }

  /** Opens a client on the same data that no fault of the proxy touches. */
  public Cinnabar openDirect() {
    return open(Cinnabar.builder(uriOf(server.port())), options -> options);
  }

  @Override
  public void close() {
    try (server;
        proxy) {
      proxy.heal();
      super.close();
    }
  }
}
