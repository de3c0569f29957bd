package dev.cinnabar.engine.command.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Journal;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StreamJournalTest {
  /** No command restores when a consumer was seen, and a replay may cut blocks elsewhere. */
  private static final Set<String> NOT_JOURNALLED =
      Set.of("seen-time", "active-time", "radix-tree-keys", "radix-tree-nodes");

  @RegisterExtension final TestEngine source = new TestEngine();
  @RegisterExtension final TestEngine target = new TestEngine();

  @Test
  void replayRebuildsEntriesGroupsAndPendingLists() {
    Replica replica = new Replica(source.engine());
    source.run("CONFIG SET stream-node-max-entries 3");
    RandomCommands commands = new RandomCommands(1, true);
    for (int i = 1; i <= 4000; i++) {
      source.run(commands.next());
      source.run("XADD clocked MINID ~ " + (TestEngine.START_MILLIS + i - 50) + " * n " + i);
      source.advance(i % 3);
      if (i % 500 == 0) {
        target.run("FLUSHALL");
        target.advance(10_000);
        replica.replayInto(target.engine());
        for (String key : List.of("s", "t", "clocked")) {
          assertThat(describe(target, key)).isEqualTo(describe(source, key));
        }
      }
    }
  }

  private static Resp describe(TestEngine engine, String key) {
    return Masks.fields(
        engine.call("XINFO", "STREAM", key, "FULL", "COUNT", 0), NOT_JOURNALLED, false);
  }

  @Test
  void redisReplaysTheJournal() {
    try (Twins twins = new Twins(2)) {
      Core core = twins.engine().core();
      core.lock().run(() -> core.keyspace().setJournal(new Forwarder(twins.theirs())));
      twins.ours().run("CONFIG SET stream-node-max-entries 3");
      RandomCommands commands = new RandomCommands(2, true);
      for (int i = 1; i <= 2000; i++) {
        twins.ours().run(commands.next());
        if (i % 20 == 0) {
          twins.same("XRANGE", "s", "-", "+");
          twins.sameAfter(Masks::clockAndInternals, "XPENDING", "s", "g", "-", "+", 1000);
          twins.same("XINFO", "GROUPS", "s");
        }
      }
    }
  }

  @Test
  void theFormsThatRedisLogsAreReplayed() {
    Core core = target.engine().core();
    core.lock().run(() -> core.keyspace().setLoading(true));
    target.run("XADD s MAXLEN 0 0-1 x y");
    target.run("XSETID s 0-0 ENTRIESADDED 0 MAXDELETEDID 0-0");
    target.run("XGROUP CREATE s g 0-0 ENTRIESREAD -1");
    for (int id = 1; id <= 4; id++) {
      target.run("XADD s " + id + "-0 a 1");
    }
    target.run("XADD s MAXLEN = 2 LIMIT 1 5-0 a 1");
    target.run("XCLAIM s g ann 0 5-0 TIME 1000 RETRYCOUNT 3 FORCE JUSTID LASTID 5-0");
    assertThat(target.run("XLEN s")).isEqualTo(":2");
    assertThat(target.call("XPENDING", "s", "g", "-", "+", 9).get(0).texts())
        .containsExactly("5-0", "ann", Long.toString(TestEngine.START_MILLIS - 1000), "3");
  }

  private record Forwarder(Wire redis) implements Journal {
    @Override
    public void append(int database, byte[][] command) {
      assertThat(redis.call((Object[]) command).isError()).isFalse();
    }

    @Override
    public void endUnit() {}

    @Override
    public CompletableFuture<?> commit() {
      return null;
    }
  }
}
