package dev.cinnabar.backend.engine;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.step.Reply;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sessions of one kind, which open as threads need them and are replaced when they fail. */
final class Sessions {
  /** Threads that share a session take turns, so this many can wait for one sync of the log. */
  private static final int COUNT = 256;

  private final Supplier<Session> opener;
  private final AtomicReferenceArray<@Nullable Session> sessions =
      new AtomicReferenceArray<>(COUNT);
  private volatile boolean closed;

  Sessions(Supplier<Session> opener) {
    this.opener = opener;
  }

  Reply call(Object[] words) {
    Session session = ofThisThread();
    try {
      return Results.toReply(session.call(words));
    } catch (CommandException e) {
      return Results.toReply(e);
    } catch (IllegalStateException e) {
      return discard(session, e);
    }
  }

  List<Reply> callAll(List<Object[]> commands) {
    Session session = ofThisThread();
    try {
      return session.callAll(commands).stream().map(Results::toReply).toList();
    } catch (IllegalStateException e) {
      return Collections.nCopies(commands.size(), discard(session, e));
    }
  }

  private static int index() {
    return (int) Thread.currentThread().getId() & (COUNT - 1);
  }

  private Session ofThisThread() {
    Session session = closed ? null : sessions.get(index());
    return session == null ? open(index()) : session;
  }

  private synchronized Session open(int index) {
    if (closed) {
      throw Backend.closed();
    }
    Session session = sessions.get(index);
    if (session == null) {
      session = opener.get();
      sessions.set(index, session);
    }
    return session;
  }

  private Reply discard(Session session, IllegalStateException cause) {
    sessions.compareAndSet(index(), session, null);
    session.close();
    return Reply.failed(
        new OutcomeUnknownException("The engine failed: " + cause.getMessage(), cause));
  }

  synchronized void close() {
    closed = true;
    for (int i = 0; i < COUNT; i++) {
      Session session = sessions.getAndSet(i, null);
      if (session != null) {
        session.close();
      }
    }
  }
}
