package dev.cinnabar.console;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.sun.net.httpserver.HttpServer;
import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.engine.time.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/**
 * Serves the console's pages, and metrics for Prometheus. It has no rights of its own: each request
 * reaches the store with the login that its sender gave, or with none.
 */
public final class WebConsole implements AutoCloseable {
  private static final int MOST_THREADS = 16;

  /**
   * Without these, small replies wait for Nagle, and a half-sent request holds a thread for ever.
   */
  private static final Map<String, String> SERVER_DEFAULTS =
      Map.of(
          "sun.net.httpserver.nodelay", "true",
          "sun.net.httpserver.maxReqTime", "20",
          "sun.net.httpserver.maxRspTime", "60");

  private final HttpServer server;
  private final Threads threads = new Threads("cinnabar-console");

  /** To an engine each thread is a client, so this pool keeps to the one that worked last. */
  private final ExecutorService workers =
      new ThreadPoolExecutor(
          0,
          MOST_THREADS,
          Long.MAX_VALUE,
          NANOSECONDS,
          new SynchronousQueue<>(),
          threads,
          new ThreadPoolExecutor.CallerRunsPolicy());

  private final Logins logins;

  private WebConsole(HttpServer server, Builder options) {
    this.server = server;
    logins = new Logins(options.store, options.loginRequired);
    server.createContext("/", new Site(new Origins(options.bind, options.hosts), logins));
    server.setExecutor(workers);
    server.start();
  }

  /** The console opens the store anew for each login, so all builders must name the same data. */
  public static Builder builder(Supplier<Cinnabar.Builder> store) {
    return new Builder(store);
  }

  /** Where a browser on this machine finds it, such as {@code http://127.0.0.1:7379}. */
  public String address() {
    InetAddress bound = server.getAddress().getAddress();
    String host = bound.isAnyLocalAddress() ? "127.0.0.1" : bound.getHostAddress();
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + server.getAddress().getPort();
  }

  /** Frees the port and ends all threads. The store stays as it is. */
  @Override
  public void close() {
    server.stop(0);
    workers.shutdownNow();
    logins.close();
    threads.join();
  }

  /** The choices for a console. */
  public static final class Builder {
    private final Supplier<Cinnabar.Builder> store;
    private String bind = "127.0.0.1";
    private List<String> hosts = List.of();
    private boolean loginRequired;

    private Builder(Supplier<Cinnabar.Builder> store) {
      this.store = store;
    }

    /** The address to listen on. The default is loopback. */
    public Builder bind(String address) {
      bind = address;
      return this;
    }

    /** The names under which it may be reached, besides its own address and {@code localhost}. */
    public Builder hosts(List<String> names) {
      hosts = List.copyOf(names);
      return this;
    }

    /** Whether to ask for a login even if the store would let anybody in. */
    public Builder loginRequired(boolean required) {
      loginRequired = required;
      return this;
    }

    /**
     * Listens on a port, or for 0 on any free one.
     *
     * @throws UncheckedIOException naming the address, if it cannot be listened on
     */
    public WebConsole start(int port) {
      Require.between("The console's port", port, 0, 65535);
      SERVER_DEFAULTS.forEach(System.getProperties()::putIfAbsent);
      try {
        return new WebConsole(HttpServer.create(new InetSocketAddress(bind, port), 0), this);
      } catch (IOException e) {
        throw new UncheckedIOException(
            "The console cannot listen on " + bind + ":" + port + ": " + e.getMessage(), e);
      }
    }
  }
}
