package dev.cinnabar.backend.engine;

import dev.cinnabar.backend.Feed;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.step.Reply;
import java.time.Duration;
import java.util.Optional;

/** Subscriptions on a session, which the engine ends if too many messages are left unread. */
final class SessionFeed implements Feed {
  private static final Duration FOR_EVER = Duration.ofNanos(Long.MAX_VALUE);

  private final Session session;

  SessionFeed(Session session) {
    this.session = session;
  }

  @Override
  public void send(String command, String channel) {
    try {
      session.call(command, channel);
    } catch (IllegalStateException | CommandException broken) {
      close();
    }
  }

  @Override
  public Optional<Reply> next() throws InterruptedException {
    try {
      return session.poll(FOR_EVER).map(Results::toReply);
    } catch (IllegalStateException closed) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
