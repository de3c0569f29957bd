package dev.cinnabar.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.net.ServerSocketFactory;

/**
 * A TCP proxy in front of a server on loopback, which breaks connections as networks do. A fault
 * lasts until {@link #heal}.
 *
 * <p>It does not parse: a "request" is what one read from the client gave, so it may be several
 * commands, and text is looked for in it one byte per char, in its exact letter case.
 */
public final class CuttingProxy implements AutoCloseable {
  /** The start of the name of each of a proxy's threads. */
  public static final String THREAD_NAME = "cutting-proxy";

  private final ServerSocket listener;
  private final Thread acceptor = new Thread(this::acceptUntilClosed, THREAD_NAME);
  private final Set<ProxiedLink> links = ConcurrentHashMap.newKeySet();
  private final AtomicInteger droppedReplies = new AtomicInteger();
  private volatile int serverPort;
  private volatile Predicate<String> losesItsReply = request -> false;
  private volatile Duration replyDelay = Duration.ZERO;
  private volatile boolean refusing;
  private volatile boolean discarding;

  private CuttingProxy(int serverPort, ServerSocketFactory sockets) throws IOException {
    this.serverPort = serverPort;
    listener = sockets.createServerSocket(0, 1024, InetAddress.getLoopbackAddress());
    acceptor.setDaemon(true);
  }

  /** Starts a proxy on a free loopback port, in front of the server on this loopback port. */
  public static CuttingProxy to(int serverPort) {
    return to(serverPort, ServerSocketFactory.getDefault());
  }

  /** As {@link #to(int)}, listening with sockets of another kind, such as ones that end TLS. */
  public static CuttingProxy to(int serverPort, ServerSocketFactory sockets) {
    try {
      CuttingProxy proxy = new CuttingProxy(serverPort, sockets);
      proxy.acceptor.start();
      return proxy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Sends later connections to another server, as a name or an address that has moved would. */
  public void redirectTo(int serverPort) {
    this.serverPort = serverPort;
  }

  /**
   * Lets the server run the next request that contains this text, then closes that connection in
   * place of the reply.
   */
  public void dropNextReplyTo(String text) {
    AtomicBoolean armed = new AtomicBoolean(true);
    losesItsReply = request -> request.contains(text) && armed.getAndSet(false);
  }

  /** As {@link #dropNextReplyTo}, for each request with this probability. */
  public void dropRepliesAtRandom(long seed, double probability) {
    dropRepliesAtRandom(seed, probability, "");
  }

  /** As {@link #dropRepliesAtRandom(long, double)}, among the requests that contain this text. */
  public void dropRepliesAtRandom(long seed, double probability, String text) {
    Random random = new Random(seed);
    losesItsReply = request -> request.contains(text) && random.nextDouble() < probability;
  }

  /** How many requests have been chosen to lose their replies. */
  public int droppedReplies() {
    return droppedReplies.get();
  }

  /** Closes every open connection. */
  public void cutAll() {
    links.forEach(ProxiedLink::cut);
  }

  /** Closes the connections that have subscribed to a channel or a pattern, and counts them. */
  public int cutSubscribers() {
    var subscribers = links.stream().filter(ProxiedLink::hasSubscribed).toList();
    subscribers.forEach(ProxiedLink::cut);
    return subscribers.size();
  }

  /** Resets each new connection at once. Open ones go on. */
  public void refuseConnections() {
    refusing = true;
  }

  /** Acts as a server that has died: closes the open connections and refuses new ones. */
  public synchronized void goDown() {
    refuseConnections();
    cutAll();
  }

  /** Discards all traffic in both directions, on open and new connections, and closes nothing. */
  public synchronized void discardTraffic() {
    discarding = true;
    discardTrafficOfOpenConnections();
  }

  /** As a firewall that has forgotten its connections: those open go silent, and new ones work. */
  public void discardTrafficOfOpenConnections() {
    links.forEach(ProxiedLink::silence);
  }

  /** Holds back each reply. {@link #heal} lets those that are waiting go at once. */
  public void delayReplies(Duration delay) {
    replyDelay = delay;
  }

  /** Whether the server has sent something that is now being held back. */
  public boolean isDelayingAReply() {
    return links.stream().anyMatch(ProxiedLink::isDelayingAReply);
  }

  /** Ends every fault. Connections that went silent have lost bytes, so they are closed. */
  public synchronized void heal() {
    losesItsReply = request -> false;
    replyDelay = Duration.ZERO;
    refusing = false;
    discarding = false;
    links.stream().filter(ProxiedLink::isSilent).forEach(ProxiedLink::cut);
  }

  boolean choosesToDropReplyTo(String request) {
    boolean chosen = losesItsReply.test(request);
    if (chosen) {
      droppedReplies.incrementAndGet();
    }
    return chosen;
  }

  Duration replyDelay() {
    return replyDelay;
  }

  void forget(ProxiedLink link) {
    links.remove(link);
  }

  private void acceptUntilClosed() {
    while (!listener.isClosed()) {
      try {
        admit(listener.accept());
      } catch (IOException closedOrServerDown) {
        // The client sees its connection end, which is all that it could learn without a proxy.
      }
    }
  }

  private synchronized void admit(Socket client) throws IOException {
    Socket server;
    try {
      if (refusing) {
        client.setSoLinger(true, 0);
        client.close();
        return;
      }
      server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
    } catch (IOException e) {
      client.close();
      throw e;
    }
    ProxiedLink link = new ProxiedLink(this, client, server);
    if (discarding) {
      link.silence();
    }
    links.add(link);
    link.start();
  }

  @Override
  public void close() {
    goDown();
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
