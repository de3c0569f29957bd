package dev.cinnabar.backend.engine;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.backend.Feed;
import dev.cinnabar.backend.Script;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Calls an engine on the caller's thread. No reply can be lost, so none is stored. */
public final class EngineBackend implements Backend {
  /** Threads that share a session take turns, so this many can wait for one sync of the log. */
  private static final int SESSIONS = 256;

  private final Engine engine;
  private final boolean owned;
  private final AtomicReferenceArray<@Nullable Session> sessions =
      new AtomicReferenceArray<>(SESSIONS);
  private final Map<Step, Script> scripts = new ConcurrentHashMap<>();
  private final KeyGuard guard =
      new KeyGuard(name -> call(Command.encode("COMMAND", "INFO", name)).get(0));
  private volatile boolean closed;

  /** An engine that is owned is closed with the backend. */
  public EngineBackend(Engine engine, boolean owned) {
    this.engine = engine;
    this.owned = owned;
  }

  @Override
  public Reply run(Call call) {
    Step step = call.step();
    if (step.isCommand()) {
      return call(call.asCommand());
    }
    Script script = scripts.get(step);
    if (script == null) {
      script = new Script(guard.wrap(step), step.writes());
      scripts.put(step, script);
    }
    byte[][] words = call.after(script.lead(call.keyCount()));
    Reply reply = call(words);
    return Script.errorCode(reply).equals("NOSCRIPT") ? call(script.withSource(words)) : reply;
  }

  @Override
  public List<Reply> runAll(List<Call> calls) {
    return calls.stream().map(this::run).toList();
  }

  @Override
  public List<Reply> send(List<Command> commands) {
    return commands.stream().map(command -> call(command.words())).toList();
  }

  @Override
  public List<Reply> askPrimaries(Command command) {
    return send(List.of(command));
  }

  private Reply call(byte[][] words) {
    int index = (int) Thread.currentThread().getId() & (SESSIONS - 1);
    Session session = closed ? null : sessions.get(index);
    if (session == null) {
      session = open(index);
    }
    try {
      return Results.toReply(session.call((Object[]) words));
    } catch (CommandException e) {
      return Results.toReply(e);
    } catch (IllegalStateException e) {
      sessions.compareAndSet(index, session, null);
      session.close();
      return Reply.failed(new OutcomeUnknownException("The engine failed: " + e.getMessage(), e));
    }
  }

  private synchronized Session open(int index) {
    if (closed) {
      throw Backend.closed();
    }
    Session session = sessions.get(index);
    if (session == null) {
      session = engine.session();
      sessions.set(index, session);
    }
    return session;
  }

  @Override
  public Feed openFeed() {
    return new SessionFeed(engine.session());
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (int i = 0; i < SESSIONS; i++) {
      Session session = sessions.getAndSet(i, null);
      if (session != null) {
        session.close();
      }
    }
    if (owned) {
      engine.close();
    }
  }
}
