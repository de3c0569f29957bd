package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.dispatch.Call.Origin;
import dev.cinnabar.engine.dispatch.Client.ReplyMode;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Hooks;
import dev.cinnabar.engine.keyspace.Journal;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.reply.Reply;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Takes a client's command through the checks, into its handler, and through what follows. */
public final class Dispatcher {
  private static final int FEW_ARGUMENTS = 16;
  private static final int MUCH_DATA = 64 * 1024;

  private final Core core;
  private final Keyspace keyspace;
  private final Map<Guard.Stage, Guard> guardsByStage = new EnumMap<>(Guard.Stage.class);
  private final Hooks<CommandObserver> observers = new Hooks<>(new CommandObserver[0]);
  private final ErrorStatistics errors = new ErrorStatistics();
  private final List<Call> postponed = new ArrayList<>();
  private Guard[] guards = {};
  private @Nullable Predicate<Call> paused;
  private @Nullable Client current;
  private Runnable preparation = () -> {};

  Dispatcher(Core core, Keyspace keyspace) {
    this.core = core;
    this.keyspace = keyspace;
  }

  /** Puts a guard on duty at its stage, or with null takes it off, so that it costs nothing. */
  public void setGuard(Guard.Stage stage, @Nullable Guard guard) {
    guardsByStage.compute(stage, (unused, old) -> guard);
    guards = guardsByStage.values().toArray(Guard[]::new);
  }

  /** Sets what is done between commands, before one from a client is looked at. */
  public void beforeEachCommand(Runnable preparation) {
    this.preparation = preparation;
  }

  public Hooks<CommandObserver> observers() {
    return observers;
  }

  public ErrorStatistics errors() {
    return errors;
  }

  /** The client whose command is running, or null if the engine acts on its own. */
  public @Nullable Client currentClient() {
    return current;
  }

  /** Postpones the commands that match until another condition, or null, is set. */
  public void pause(@Nullable Predicate<Call> condition) {
    paused = condition;
    List<Call> calls = List.copyOf(postponed);
    postponed.clear();
    for (Call call : calls) {
      core.lock().defer(() -> retry(call));
    }
  }

  public int postponedClients() {
    return (int) postponed.stream().filter(call -> !call.client().closing).count();
  }

  /**
   * Runs a command that a {@link Client#isReady ready} client has sent.
   *
   * @param command what the table has for the arguments
   */
  public void process(Client client, @Nullable Command command, byte[][] args) {
    boolean outermost = current == null;
    if (outermost) {
      preparation.run();
    }
    take(client, command, args, false);
    if (outermost) {
      settle();
    }
  }

  /** Runs a blocked or postponed command again. */
  void retry(Call call) {
    Client client = call.client();
    if (!client.closing) {
      client.unanswered = false;
      take(client, call.command(), call.args(), client.wait != null);
      if (current == null) {
        endUnit();
      }
      if (!client.unanswered) {
        core.blocking().release(client);
        client.endpoint().resume();
      }
    }
  }

  /** Answers a command that had blocked. */
  void answerLate(Call call, Consumer<Reply> answer) {
    Client client = call.client();
    long mark = client.reply().mark();
    try {
      answer.accept(client.reply());
    } catch (CommandException e) {
      call.command().statistics().failed++;
      client.reply().rollBack(mark);
      replyError(client.reply(), e.getMessage());
    }
    call.command().statistics().record(0);
    client.unanswered = false;
    finish(client, mark);
    client.endpoint().resume();
  }

  private void take(Client client, @Nullable Command command, byte[][] args, boolean woken) {
    Client outer = current;
    current = client;
    client.executing = true;
    if (client.lastCommand != command) {
      client.lastCommand = command;
    }
    client.lastActiveAt = keyspace.now();
    Reply reply = client.reply();
    long mark = reply.mark();
    try {
      if (command == null) {
        throw core.commands().unknown(args);
      }
      admit(new Call(client, command, args, reply, Origin.CLIENT), woken);
    } catch (CommandException refusal) {
      reply.rollBack(mark);
      refuse(client, command, refusal);
    } finally {
      client.executing = false;
      current = outer;
    }
    finish(client, mark);
  }

  private void admit(Call call, boolean woken) {
    Command command = call.command();
    Client client = call.client();
    Transaction transaction = client.transaction;
    check(call);
    if (transaction != null && command.is(Flag.NO_MULTI)) {
      throw Errors.error("Command not allowed inside a transaction");
    }
    if (paused != null && !woken && paused.test(call)) {
      client.unanswered = true;
      postponed.add(call);
    } else if (transaction != null && !command.is(Flag.NOT_QUEUED)) {
      transaction.add(call);
      call.reply().status("QUEUED");
    } else {
      execute(call);
    }
  }

  /** Throws the error with which a command must be refused, if there is one. */
  public void check(Call call) {
    try {
      if (!call.command().accepts(call.count())) {
        throw call.wrongArity();
      }
      for (Guard guard : guards) {
        guard.check(call);
      }
    } catch (CommandException refusal) {
      call.command().statistics().rejected++;
      throw refusal;
    }
  }

  private void refuse(Client client, @Nullable Command command, CommandException refusal) {
    String text = refusal.getMessage();
    if (command != null && command.is(Flag.NOT_QUEUED) && command.is(Flag.RUNS_COMMANDS)) {
      Transaction.discard(client);
      text = "EXECABORT Transaction discarded because of: " + text.replaceFirst("^ERR ", "");
    } else if (client.transaction != null) {
      client.transaction.refuse();
    }
    replyError(client.reply(), text);
  }

  /** Runs a command that has passed its {@link #check}. Its error, if any, goes to its reply. */
  public void execute(Call call) {
    Command command = call.command();
    Stopwatch stopwatch = core.stopwatch();
    boolean inScript = call.origin() == Origin.SCRIPT;
    // A reading costs as much as a brief command, and a script is timed as a whole.
    boolean sampled = inScript || isBrief(call);
    boolean timed = !sampled || command.statistics().isSampleDue();
    long start = stopwatch.begin(timed, inScript);
    long memory = keyspace.memory();
    long changes = keyspace.changes();
    for (CommandObserver observer : observers.active()) {
      observer.starting(call);
    }
    runHandler(call);
    if (keyspace.changes() != changes && !call.logged && !command.is(Flag.RUNS_COMMANDS)) {
      keyspace.record(call.db(), call.args());
    }
    if (!inScript && (call.reply().isLarge() || Math.abs(keyspace.memory() - memory) > MUCH_DATA)) {
      sampled = false;
      timed = true;
    }
    long nanos = timed ? stopwatch.read() - start : 0;
    // A command that blocks is counted when it is answered.
    if (!timed) {
      command.statistics().recordUntimed();
    } else if (!call.client().unanswered) {
      command.statistics().record(nanos);
      if (sampled) {
        command.statistics().setSample(nanos);
      }
    }
    for (CommandObserver observer : observers.active()) {
      observer.finished(call, nanos);
    }
  }

  private static boolean isBrief(Call call) {
    if (!call.command().is(Flag.BRIEF) || call.count() > FEW_ARGUMENTS) {
      return false;
    }
    long bytes = 0;
    for (byte[] argument : call.args()) {
      bytes += argument.length;
    }
    return bytes <= MUCH_DATA;
  }

  private void runHandler(Call call) {
    Reply reply = call.reply();
    long mark = reply.mark();
    reply.setMustFinish(call.command().is(Flag.WRITE));
    keyspace.setTouching(!call.client().noTouch);
    try {
      if (reply.mustFinish() && reply.isLarge() && !core.budget().fits(0)) {
        throw Errors.repliesUnread();
      }
      call.command().handler.run(call);
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      reply.setMustFinish(true);
      reply.rollBack(mark);
      call.command().statistics().failed++;
      replyError(reply, describe(call, e));
    } finally {
      reply.setMustFinish(false);
      keyspace.closeEdits();
    }
  }

  private static String describe(Call call, Throwable failure) {
    if (failure instanceof CommandException error) {
      return error.getMessage();
    }
    String name = call.command().name();
    LoggerFactory.getLogger(Dispatcher.class).error("The command {} failed", name, failure);
    return failure instanceof OutOfMemoryError
        ? "OOM the JVM has no heap left for '" + name + "'"
        : "ERR internal error in '" + name + "': " + failure;
  }

  /** Writes an error reply, and counts it. */
  public void replyError(Reply reply, String text) {
    errors.count(text);
    boolean mustFinish = reply.mustFinish();
    reply.setMustFinish(true);
    reply.error(text);
    reply.setMustFinish(mustFinish);
  }

  private void finish(Client client, long mark) {
    if (client.replyMode != ReplyMode.ON && !client.unanswered) {
      client.reply().rollBack(mark);
      client.replyMode =
          switch (client.replyMode) {
            case SKIP_NEXT -> ReplyMode.SKIP;
            case SKIP, ON -> ReplyMode.ON;
            case OFF -> ReplyMode.OFF;
          };
    }
    client.lastActiveAt = keyspace.now();
    client.sendHeldPushes();
    core.clients().flushLater(client);
  }

  /** What follows each of a client's commands, and each timer. */
  void settle() {
    endUnit();
    core.blocking().serveReady();
    core.stopwatch().keepTime();
  }

  /** Marks the end of changes that belong together, for the journal and the observers. */
  public void endUnit() {
    Journal journal = keyspace.journal();
    if (journal != null) {
      journal.endUnit();
    }
    for (CommandObserver observer : observers.active()) {
      observer.settled();
    }
  }
}
