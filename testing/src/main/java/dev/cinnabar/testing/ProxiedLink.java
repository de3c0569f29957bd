package dev.cinnabar.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.concurrent.locks.LockSupport;

/** One client's connection through a {@link CuttingProxy}, with a thread for each direction. */
final class ProxiedLink {
  private static final int BUFFER_SIZE = 64 * 1024;

  private final CuttingProxy proxy;
  private final Socket client;
  private final Socket server;
  private volatile boolean subscribed;
  private volatile boolean silent;
  private volatile boolean doomed;
  private volatile boolean delaying;

  private interface Pump {
    void run() throws IOException;
  }

  ProxiedLink(CuttingProxy proxy, Socket client, Socket server) {
    this.proxy = proxy;
    this.client = client;
    this.server = server;
  }

  void start() {
    start("requests", this::forwardRequests);
    start("replies", this::forwardReplies);
  }

  private void start(String direction, Pump pump) {
    Runnable untilTheEnd =
        () -> {
          try {
            pump.run();
          } catch (IOException oneSideHasGone) {
            // The other side learns of it from the cut.
          } finally {
            cut();
          }
        };
    Thread thread = new Thread(untilTheEnd, CuttingProxy.THREAD_NAME + "-" + direction);
    thread.setDaemon(true);
    thread.start();
  }

  private void forwardRequests() throws IOException {
    server.setTcpNoDelay(true);
    InputStream in = client.getInputStream();
    byte[] buffer = new byte[BUFFER_SIZE];
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      forwardRequest(buffer, length);
    }
  }

  private synchronized void forwardRequest(byte[] buffer, int length) throws IOException {
    if (silent || server.isOutputShutdown()) {
      return;
    }
    String request = new String(buffer, 0, length, ISO_8859_1);
    if (request.contains("SUBSCRIBE\r\n")) {
      subscribed = true;
    }
    if (!doomed && proxy.choosesToDropReplyTo(request)) {
      doomed = true;
    }
    server.getOutputStream().write(buffer, 0, length);
  }

  private void forwardReplies() throws IOException {
    client.setTcpNoDelay(true);
    InputStream in = server.getInputStream();
    byte[] buffer = new byte[BUFFER_SIZE];
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      if (doomed) {
        // This may be the reply to an earlier request. The server closes its side only once it has
        // run all that it was sent, so waiting for that makes sure that the chosen one has run.
        endRequests();
        in.transferTo(OutputStream.nullOutputStream());
        return;
      }
      delay();
      if (!silent) {
        client.getOutputStream().write(buffer, 0, length);
      }
    }
  }

  private synchronized void endRequests() throws IOException {
    server.shutdownOutput();
  }

  private void delay() {
    long start = System.nanoTime();
    while (System.nanoTime() - start < proxy.replyDelay().toNanos() && !client.isClosed()) {
      delaying = true;
      LockSupport.parkNanos(1_000_000);
    }
    delaying = false;
  }

  boolean hasSubscribed() {
    return subscribed;
  }

  boolean isDelayingAReply() {
    return delaying;
  }

  void silence() {
    silent = true;
  }

  boolean isSilent() {
    return silent;
  }

  void cut() {
    proxy.forget(this);
    try (server) {
      client.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
