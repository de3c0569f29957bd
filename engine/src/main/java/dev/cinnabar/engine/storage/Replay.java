package dev.cinnabar.engine.storage;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Command;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.Lookahead;
import dev.cinnabar.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the commands of one file of the log. A transaction runs only once its end has been read. */
final class Replay {
  /** The data has outgrown the heap's budget. */
  static final class OverBudget extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final long offset;

    OverBudget(long offset) {
      this.offset = offset;
    }
  }

  private record Logged(byte[][] args, long offset) {}

  private static final int BATCH = 32;
  private static final long NO_TRANSACTION = -1;

  private final Core core;
  private final Path file;
  private final ReplayEndpoint endpoint = new ReplayEndpoint();
  private final Client client;
  private final List<Logged> pending = new ArrayList<>();
  private long transactionOffset = NO_TRANSACTION;

  Replay(Core core, Path file) {
    this.core = core;
    this.file = file;
    client = core.clients().unlisted(endpoint);
  }

  /** Runs all whole units. Gives what is left over, if anything. */
  @Nullable Tail run(LogReader reader) throws IOException {
    LogReader.Malformed fault = null;
    try {
      for (byte[][] args = reader.next(); args != null; args = reader.next()) {
        take(args, reader.itemOffset());
      }
    } catch (LogReader.Malformed e) {
      fault = e;
    } catch (OutOfMemoryError argumentIsTooLarge) {
      throw new OverBudget(reader.itemOffset());
    }
    boolean inTransaction = transactionOffset != NO_TRANSACTION;
    long end = inTransaction ? transactionOffset : reader.itemOffset();
    pending.removeIf(logged -> logged.offset >= end);
    runPending();
    if (fault != null) {
      return new Tail(file, end, fault.offset, fault.getMessage());
    }
    return inTransaction
        ? new Tail(file, end, reader.itemOffset(), "a transaction has no EXEC")
        : null;
  }

  private void take(byte[][] args, long offset) {
    boolean inTransaction = transactionOffset != NO_TRANSACTION;
    if (args.length == 1 && Bytes.isWord(args[0], inTransaction ? "exec" : "multi")) {
      transactionOffset = inTransaction ? NO_TRANSACTION : offset;
    } else {
      pending.add(new Logged(args, offset));
    }
    if (transactionOffset == NO_TRANSACTION && pending.size() >= BATCH) {
      runPending();
    }
  }

  private void runPending() {
    byte[][][] requests = new byte[pending.size()][][];
    @Nullable Command[] commands = new Command[requests.length];
    for (int i = 0; i < requests.length; i++) {
      requests[i] = pending.get(i).args;
      commands[i] = core.commands().find(requests[i]);
    }
    for (int i = 0; i < requests.length; ) {
      for (int until = Lookahead.warm(client.db(), commands, requests, i); i < until; i++) {
        execute(commands[i], pending.get(i));
      }
      core.publishMemory();
      if (!core.budget().fits(0)) {
        throw new OverBudget(pending.get(i - 1).offset);
      }
    }
    pending.clear();
  }

  private void execute(@Nullable Command command, Logged logged) {
    if (command == null || !mayBeLogged(command) || !command.accepts(logged.args.length)) {
      throw failed(logged, "is unknown, has the wrong number of arguments or has no place here");
    }
    core.dispatcher().execute(new Call(client, command, logged.args, endpoint, Call.Origin.REPLAY));
    String error = endpoint.lastError();
    if (error != null) {
      throw error.startsWith("OOM ")
          ? new OverBudget(logged.offset)
          : failed(logged, "fails with '" + error + "'");
    }
  }

  /** Redis before version 7 logs scripts as they were called. */
  private static boolean mayBeLogged(Command command) {
    return command.is(Flag.WRITE)
        || command.is(Flag.MAY_REPLICATE)
        || command.is(Flag.READONLY)
        || command.name().equals("select")
        || command.name().equals("ping")
        || command.name().startsWith("script|");
  }

  private StorageException failed(Logged logged, String problem) {
    String name = Bytes.text(logged.args[0], 64).replaceAll("\\P{Graph}", "?");
    return StorageException.unreadable(file, logged.offset, "the command " + name + " " + problem);
  }
}
