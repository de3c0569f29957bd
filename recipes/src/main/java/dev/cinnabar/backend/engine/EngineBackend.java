package dev.cinnabar.backend.engine;

import dev.cinnabar.backend.Access;
import dev.cinnabar.backend.Backend;
import dev.cinnabar.backend.Feed;
import dev.cinnabar.backend.Script;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.LuaSource;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls an engine on the caller's thread. No reply can be lost, so none is stored. A step fails
 * when it touches a key that it did not declare, as it might on Cluster; a raw script may touch
 * any.
 */
public final class EngineBackend implements Backend {
  private static final String PREAMBLE = "local keys, args = KEYS, ARGV\n";

  /** A session holds a copy of every call in a batch, each with its script. */
  private static final int BATCH = 1024;

  private final Engine engine;
  private final boolean owned;
  private final Access access;
  private final Sessions forSteps;
  private final Sessions forCommands;
  private final Map<Step, Script> scripts = new ConcurrentHashMap<>();

  private EngineBackend(Engine engine, boolean owned, Access access) {
    this.engine = engine;
    this.owned = owned;
    this.access = access;
    forSteps = new Sessions(() -> admit(engine.strictSession()));
    forCommands = new Sessions(() -> admit(engine.session()));
  }

  /**
   * An engine that is owned is closed with the backend.
   *
   * @throws NotAppliedException if it refuses the login or the database
   */
  public static Backend open(Engine engine, boolean owned, Access access) {
    EngineBackend backend = new EngineBackend(engine, owned, access);
    try {
      if (access.login() != null || access.database() != null) {
        backend.admit(engine.session()).close();
      }
    } catch (RuntimeException e) {
      backend.close();
      throw e;
    }
    return backend;
  }

  private Session admit(Session session) {
    Access.Login login = access.login();
    Integer database = access.database();
    try {
      if (login != null) {
        session.call("AUTH", login.user(), login.password());
      }
      if (database != null && database != 0) {
        session.call("SELECT", database);
      }
      return session;
    } catch (CommandException e) {
      session.close();
      throw new NotAppliedException("Cannot open the engine: " + e.getMessage(), e);
    }
  }

  @Override
  public Reply run(Call call) {
    return orWithSource(call, forSteps.call(byDigest(call)));
  }

  @Override
  public List<Reply> runAll(List<Call> calls) {
    if (calls.size() == 1) {
      return List.of(run(calls.get(0)));
    }
    List<Reply> replies = new ArrayList<>(calls.size());
    for (int from = 0; from < calls.size(); from += BATCH) {
      List<Call> batch = calls.subList(from, Math.min(calls.size(), from + BATCH));
      List<Reply> answers = forSteps.callAll(batch.stream().map(this::inBatch).toList());
      for (int i = 0; i < batch.size(); i++) {
        replies.add(orWithSource(batch.get(i), answers.get(i)));
      }
    }
    return replies;
  }

  /**
   * A write goes with its source: scripts can be flushed between two calls, and one that was sent
   * again after {@code NOSCRIPT} would be applied out of order.
   */
  private Object[] inBatch(Call call) {
    return call.step().writes() && !call.step().isCommand() ? withSource(call) : byDigest(call);
  }

  private Reply orWithSource(Call call, Reply reply) {
    return Script.errorCode(reply).equals("NOSCRIPT") ? forSteps.call(withSource(call)) : reply;
  }

  private byte[][] byDigest(Call call) {
    return call.step().isCommand()
        ? call.asCommand()
        : call.after(scriptOf(call.step()).lead(call.keyCount()));
  }

  private byte[][] withSource(Call call) {
    return scriptOf(call.step()).withSource(byDigest(call));
  }

  private Script scriptOf(Step step) {
    Script script = scripts.get(step);
    if (script == null) {
      script = new Script(PREAMBLE + LuaSource.withBuiltIns(step.lua()), step.writes());
      scripts.put(step, script);
    }
    return script;
  }

  @Override
  public List<Reply> send(List<Command> commands) {
    if (commands.size() == 1) {
      return List.of(forCommands.call(commands.get(0).words()));
    }
    return forCommands.callAll(commands.stream().<Object[]>map(Command::words).toList());
  }

  @Override
  public List<Place> primaries() {
    return List.of(new Place(0, "engine"));
  }

  @Override
  public List<Reply> sendTo(Place primary, List<Command> commands) {
    return send(commands);
  }

  @Override
  public List<Reply> logInAgain() {
    Access.Login login = access.login();
    try (Session session = engine.session()) {
      if (login != null) {
        session.call("AUTH", login.user(), login.password());
      }
      return List.of(Reply.NULL);
    } catch (CommandException e) {
      return List.of(Results.toReply(e));
    }
  }

  @Override
  public List<Reply> askPrimaries(Command command) {
    return send(List.of(command));
  }

  @Override
  public Feed openFeed() {
    return new SessionFeed(admit(engine.session()));
  }

  @Override
  public synchronized void close() {
    forSteps.close();
    forCommands.close();
    if (owned) {
      engine.close();
    }
  }
}
