package dev.cinnabar.backend;

import dev.cinnabar.step.Reply;
import java.util.Optional;

/** One connection for subscriptions. When it breaks, it is closed and another is opened. */
public interface Feed extends AutoCloseable {
  /** Sends {@code SUBSCRIBE} or one of its like. It does not wait, and a break shows in next. */
  void send(String command, String channel);

  /** Waits for a confirmation or a message, in RESP2's shape. Empty when broken or closed. */
  Optional<Reply> next() throws InterruptedException;

  @Override
  void close();
}
