package dev.cinnabar.engine.command.client;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.ClientPart;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.Sizes;

/** Counts a client's name and its library's, which may be of any length, against the budget. */
final class Labels implements ClientPart {
  private final HeapBudget budget;
  private final long bytes;

  private Labels(HeapBudget budget, long bytes) {
    this.budget = budget;
    this.bytes = bytes;
    budget.charge(bytes);
  }

  /** Gives back a label that is about to replace another, or throws if it does not fit. */
  static String replacing(Call call, String old, String label) {
    HeapBudget budget = call.core().budget();
    budget.requireUnlessSmall(memoryOf(label), 0);
    count(call.client(), budget, memoryOf(label) - memoryOf(old));
    return label;
  }

  /** {@code RESET} releases every part of a client, but keeps the labels of its library. */
  static void recount(Client client, HeapBudget budget) {
    count(client, budget, 0);
  }

  private static void count(Client client, HeapBudget budget, long change) {
    long bytes =
        memoryOf(client.name)
            + memoryOf(client.libraryName)
            + memoryOf(client.libraryVersion)
            + change;
    client.detach(Labels.class);
    if (bytes > 0) {
      client.attach(new Labels(budget, bytes));
    }
  }

  private static long memoryOf(String label) {
    return label.isEmpty() ? 0 : Sizes.array(label.length(), 1);
  }

  @Override
  public void release() {
    budget.release(bytes);
  }
}
