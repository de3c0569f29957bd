package dev.cinnabar.engine.command.server;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info.Fields;
import dev.cinnabar.engine.dispatch.Info.Section;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.structure.HashTable;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.text.Bytes;
import java.util.List;
import java.util.Map;

/** What the data takes of the heap: {@code MEMORY} and {@code INFO memory}. */
final class MemoryCommands {
  /** A key's hash and reference in its table. */
  private static final int SLOT_BYTES = Integer.BYTES + Sizes.REFERENCE;

  private MemoryCommands() {}

  static void install(Core core) {
    core.info().add(Section.MEMORY, fields -> describe(core, fields));
    CommandTable.Family family = core.commands().family("server", "");
    family.add("memory|usage", -3, "readonly", MemoryCommands::usage, KeySpec.key(2, "RO"));
    family.add("memory|stats", 2, "", MemoryCommands::stats);
    family.add("memory|doctor", 2, "", MemoryCommands::doctor);
  }

  private static void describe(Core core, Fields fields) {
    long data = core.keyspace().memory();
    Runtime jvm = Runtime.getRuntime();
    Figures.putBytes(fields, "used_memory", data);
    ProcessFacts.residentBytes().ifPresent(rss -> Figures.putBytes(fields, "used_memory_rss", rss));
    fields.put("used_memory_dataset", data);
    fields.put("used_memory_snapshots", core.keyspace().snapshotBytes());
    Figures.putBytes(fields, "heap_budget", core.budget().ceiling());
    Figures.putBytes(fields, "heap_budget_used", core.budget().used());
    Figures.putBytes(fields, "jvm_heap_max", jvm.maxMemory());
    Figures.putBytes(fields, "jvm_heap_used", jvm.totalMemory() - jvm.freeMemory());
    fields.put("mem_not_counted_for_evict", 0);
    fields.put("mem_allocator", "jvm");
    fields.put("lazyfree_pending_objects", 0);
    fields.put("lazyfreed_objects", 0);
  }

  /** Every value knows its size, so {@code SAMPLES} changes nothing. */
  private static void usage(Call call) {
    byte[] key = call.next();
    while (call.hasNext()) {
      if (!call.take("SAMPLES", 1) || call.nextLong() < 0) {
        throw Errors.syntax();
      }
    }
    Value value = call.db().peek(key);
    if (value == null) {
      call.reply().nil();
      return;
    }
    HashTable<Object> table = call.db().table();
    call.reply().integer(SLOT_BYTES + Entries.memory(table, table.find(key)));
  }

  private static void stats(Call call) {
    long data = call.keyspace().memory();
    long keys = call.keyspace().databases().stream().mapToLong(Database::size).sum();
    List<Map.Entry<String, Long>> figures =
        List.of(
            Map.entry("total.allocated", data),
            Map.entry("keys.count", keys),
            Map.entry("keys.bytes-per-key", data / Math.max(1, keys)),
            Map.entry("dataset.bytes", data),
            Map.entry("snapshots.bytes", call.keyspace().snapshotBytes()),
            Map.entry("budget.used", call.core().budget().used()),
            Map.entry("budget.ceiling", call.core().budget().ceiling()));
    call.reply().map(figures.size());
    for (Map.Entry<String, Long> figure : figures) {
      call.reply().bulk(figure.getKey());
      call.reply().integer(figure.getValue());
    }
  }

  private static void doctor(Call call) {
    HeapBudget budget = call.core().budget();
    String report =
        """
        Keys and values take %s.
        With replies, scripts and snapshots, the engines in this JVM hold %s of a budget of %s.
        A larger heap (-Xmx) raises the budget.
        """
            .formatted(
                Figures.forPeople(call.keyspace().memory()),
                Figures.forPeople(budget.used()),
                Figures.forPeople(budget.ceiling()));
    call.reply().verbatim("txt", Bytes.of(report));
  }
}
