package dev.cinnabar.engine.dispatch;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.Sizes;
import java.util.ArrayList;
import java.util.List;

/** The commands queued since {@code MULTI}. They count against the heap's budget. */
public final class Transaction {
  /** A command that waits for {@code EXEC}. */
  public record Queued(Command command, byte[][] args) {}

  private final HeapBudget budget;
  private final List<Queued> commands = new ArrayList<>();
  private long bytes;
  private boolean refused;

  private Transaction(HeapBudget budget) {
    this.budget = budget;
  }

  public static void begin(Client client) {
    client.transaction = new Transaction(client.core.budget());
  }

  void add(Call call) {
    long size = Sizes.of(call.args());
    budget.require(size);
    budget.charge(size);
    bytes += size;
    commands.add(new Queued(call.command(), call.args()));
  }

  public List<Queued> commands() {
    return commands;
  }

  public long bytes() {
    return bytes;
  }

  /** Whether any queued command has the flag. */
  public boolean has(Flag flag) {
    for (Queued queued : commands) {
      if (queued.command().is(flag)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a command was refused instead of queued, which dooms the transaction. */
  public boolean isRefused() {
    return refused;
  }

  void refuse() {
    refused = true;
  }

  /** Ends the client's transaction, if it has one, and its watches. */
  public static void discard(Client client) {
    if (client.transaction != null) {
      client.transaction.release();
      client.transaction = null;
    }
    client.core.watches().unwatch(client);
  }

  private void release() {
    budget.release(bytes);
    bytes = 0;
  }
}
