package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.reply.Reply;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A client's way in and out: a network connection, or a session in the same process. The engine
 * calls it with the lock held, so no method may wait.
 */
public interface Endpoint {
  Reply reply();

  /** Sends what the reply holds, once {@code durable} has completed if there is one. */
  void flush(@Nullable CompletableFuture<?> durable);

  /** The client is no longer blocked, and its further commands may run. */
  void resume();

  /** Hangs up: politely, after what was flushed has been sent, or else at once. */
  void close(boolean politely);

  /** Whether the caller is code in this JVM, which needs no password and is never idle. */
  boolean isInProcess();

  /** As {@code host:port}. */
  String remoteAddress();

  String localAddress();

  /** Bytes of commands that have arrived and not run. */
  long pendingInput();

  /** Bytes of replies that the client has not taken. */
  long pendingOutput();
}
