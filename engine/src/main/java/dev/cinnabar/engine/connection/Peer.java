package dev.cinnabar.engine.connection;

import dev.cinnabar.engine.reply.Output;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The network's side of a {@link Connection}. It is called on any thread, and must not wait. */
public interface Peer {
  /**
   * Sends bytes after all earlier ones. If there is a future they wait for it, and if it fails the
   * connection is closed instead.
   */
  void send(Output output, @Nullable CompletableFuture<?> durable);

  /** Hangs up: politely, after all bytes have been sent, or else at once. */
  void close(boolean politely);

  /** Bytes given to {@link #send} that have not reached the socket. */
  long unsentBytes();

  /** As {@code host:port}. */
  String remoteAddress();

  String localAddress();
}
