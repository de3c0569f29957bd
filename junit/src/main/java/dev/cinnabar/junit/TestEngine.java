package dev.cinnabar.junit;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.server.Server;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A test's engine: its address, its clock, and the ways to make it fail. Any thread may use it. It
 * opens no socket until it is asked for its {@link #host}, {@link #port} or {@link #uri}.
 */
public final class TestEngine implements AutoCloseable {
  private final boolean cluster;
  private final TestClock clock;
  private final Engine engine;
  private final Restarts restarts;
  private final Faults faults;
  private final Deque<Cinnabar> opened = new ArrayDeque<>();
  private @Nullable Cinnabar cinnabar;
  private @Nullable Server server;
  private boolean closed;

  TestEngine(Choices choices) {
    cluster = choices.cluster();
    clock = new TestClock(choices.time());
    engine = choices.startEngine(clock.forEngine());
    restarts = new Restarts(engine.core());
    faults = new Faults(engine.core());
    if (choices.ticking()) {
      clock.startTicking();
    }
  }

  /** An engine with the defaults of {@link WithCinnabar}, which the caller must close. */
  public static TestEngine start() {
    return new TestEngine(Choices.defaults());
  }

  /** The one that a {@code Cinnabar} parameter gets. It calls the engine without a socket. */
  public synchronized Cinnabar cinnabar() {
    if (cinnabar == null) {
      cinnabar = open(builder -> builder);
    }
    return cinnabar;
  }

  /** Another Cinnabar, as a second process would have. It is closed with the engine. */
  public synchronized Cinnabar open(UnaryOperator<Cinnabar.Builder> options) {
    requireOpen();
    Cinnabar another = options.apply(Cinnabar.builder(engine)).open();
    opened.push(another);
    return another;
  }

  public String host() {
    return address().getAddress().getHostAddress();
  }

  public int port() {
    return address().getPort();
  }

  /** For {@link Cinnabar#open}: {@code redis://HOST:PORT} or {@code redis-cluster://HOST:PORT}. */
  public String uri() {
    String host = host().contains(":") ? "[" + host() + "]" : host();
    return (cluster ? "redis-cluster://" : "redis://") + host + ":" + port();
  }

  private synchronized InetSocketAddress address() {
    requireOpen();
    if (server == null) {
      server = Ports.listen(engine);
    }
    return server.addresses().get(0);
  }

  /** The engine's time in UTC, for the code under test. */
  public Clock clock() {
    return clock.forUsers();
  }

  /**
   * Moves the clock forward. Expiries, timeouts and the timers of recipes that fall due run in
   * order before it returns; the threads that they wake go on by themselves.
   */
  public void advance(Duration duration) {
    clock.advance(duration);
  }

  /**
   * Acts as a server that has restarted with all its data, on the same port. Connections, cached
   * scripts, statistics and what {@code CONFIG SET} has changed are lost.
   */
  public void restart() {
    requireOpen();
    restarts.restart();
  }

  /** Hangs up on every socket, and cuts the subscriptions of recipes, which then renew them. */
  public void dropConnections() {
    requireOpen();
    restarts.dropConnections();
  }

  /**
   * Begins a fault that strikes once.
   *
   * @param command a name such as {@code "INCR"} or {@code "CLIENT LIST"}, or an ACL category such
   *     as {@code "@write"} or {@code "@all"}. It is found inside scripts and transactions too.
   */
  public Fault.Plan next(String command) {
    return next(1, command);
  }

  /** As {@link #next(String)}, for so many commands. */
  public Fault.Plan next(int times, String command) {
    if (times < 1) {
      throw new IllegalArgumentException("times is " + times + ", but must be at least 1");
    }
    return plan(times, command);
  }

  /** As {@link #next(String)}, until the fault is closed. */
  public Fault.Plan every(String command) {
    return plan(Long.MAX_VALUE, command);
  }

  private Fault.Plan plan(long times, String command) {
    requireOpen();
    return new Fault.Plan(faults, times, Matches.command(engine.core().commands(), command));
  }

  private synchronized void requireOpen() {
    if (closed) {
      throw new IllegalStateException("This engine is closed, as its test is over");
    }
  }

  /** The extension calls this after the test. A second call does nothing. */
  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    faults.endAll();
    Server listening = server;
    try (engine;
        listening;
        clock) {
      opened.forEach(Cinnabar::close);
    }
  }
}
