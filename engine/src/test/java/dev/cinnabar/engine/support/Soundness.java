package dev.cinnabar.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.keyspace.Entries;
import dev.cinnabar.engine.structure.TableCursor;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.hash.HashValue;
import dev.cinnabar.engine.structure.list.ListValue;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import java.util.concurrent.CompletableFuture;

/** What must hold of an engine whatever it has been given. */
public final class Soundness {
  private Soundness() {}

  /** Every value keeps its invariants. */
  public static void check(Core core) {
    CompletableFuture.runAsync(
            () -> core.keyspace().databases().forEach(Soundness::check), core.lock()::run)
        .join();
  }

  /** The dispatcher answers an exception that nobody expected, and a full heap, with an error. */
  public static void checkAnswer(Object answer) {
    assertThat(answer.toString())
        .doesNotContain("ERR internal error in '", "has no heap left for '");
  }

  private static void check(Database database) {
    TableCursor keys = database.table().cursor();
    while (keys.next()) {
      check(Entries.value(database.table(), keys.place()));
    }
  }

  private static void check(Value value) {
    assertThat(value.isEmpty()).isFalse();
    if (value instanceof ListValue list) {
      list.checkInvariants();
    } else if (value instanceof SetValue set) {
      set.checkInvariants();
    } else if (value instanceof HashValue hash) {
      hash.checkInvariants();
    } else if (value instanceof SortedSetValue sortedSet) {
      sortedSet.checkInvariants();
    } else if (value instanceof StreamValue stream) {
      stream.checkInvariants();
    }
  }
}
