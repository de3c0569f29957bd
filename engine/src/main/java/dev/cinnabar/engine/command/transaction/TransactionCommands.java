package dev.cinnabar.engine.command.transaction;

import static dev.cinnabar.engine.dispatch.KeySpec.keys;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Dispatcher;
import dev.cinnabar.engine.dispatch.Transaction;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;

/** Transactions. The dispatcher does the queueing. */
public final class TransactionCommands {
  private TransactionCommands() {}

  public static void install(Core core) {
    CommandTable.Family family =
        core.commands().family("transactions", "@transaction noscript loading stale");
    family.add("multi", 1, "fast allow_busy not_queued", TransactionCommands::multi);
    family.add("exec", 1, "skip_slowlog not_queued runs_commands", TransactionCommands::exec);
    family.add("discard", 1, "fast allow_busy not_queued", TransactionCommands::discard);
    family.add(
        "watch",
        -2,
        "fast allow_busy not_queued",
        TransactionCommands::watch,
        keys(1, -1, 1, "RO"));
    family.add("unwatch", 1, "fast allow_busy", TransactionCommands::unwatch);
  }

  private static void multi(Call call) {
    if (call.client().transaction() != null) {
      throw Errors.error("MULTI calls can not be nested");
    }
    Transaction.begin(call.client());
    call.reply().ok();
  }

  private static void exec(Call call) {
    Client client = call.client();
    Transaction transaction = client.transaction();
    if (transaction == null) {
      throw Errors.error("EXEC without MULTI");
    }
    boolean disturbed = call.core().watches().isDisturbed(client);
    Transaction.discard(client);
    if (transaction.isRefused()) {
      throw new CommandException("EXECABORT Transaction discarded because of previous errors.");
    }
    if (disturbed) {
      call.reply().nilArray();
      return;
    }
    call.reply().array(transaction.commands().size());
    for (Transaction.Queued queued : transaction.commands()) {
      run(new Call(client, queued.command(), queued.args(), call.reply(), Call.Origin.TRANSACTION));
    }
  }

  private static void run(Call queued) {
    Dispatcher dispatcher = queued.core().dispatcher();
    try {
      dispatcher.check(queued);
    } catch (CommandException refusal) {
      dispatcher.replyError(queued.reply(), refusal.getMessage());
      return;
    }
    dispatcher.execute(queued);
  }

  private static void discard(Call call) {
    if (call.client().transaction() == null) {
      throw Errors.error("DISCARD without MULTI");
    }
    Transaction.discard(call.client());
    call.reply().ok();
  }

  private static void watch(Call call) {
    if (call.client().transaction() != null) {
      throw Errors.error("WATCH inside MULTI is not allowed");
    }
    for (byte[] key : call.rest()) {
      call.core().watches().watch(call.client(), key);
    }
    call.reply().ok();
  }

  private static void unwatch(Call call) {
    call.core().watches().unwatch(call.client());
    call.reply().ok();
  }
}
