package dev.cinnabar.engine.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.keyspace.Journal;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Listens as an engine's journal, to show that what is recorded rebuilds the same data. */
public final class Replica implements Journal {
  private record Entry(int database, byte[][] command) {}

  private final List<Entry> entries = new ArrayList<>();

  public Replica(Engine source) {
    source.core().lock().run(() -> source.core().keyspace().setJournal(this));
  }

  /** Runs all that was recorded in another engine, as a restart would. */
  public void replayInto(Engine target) {
    target.core().lock().run(() -> target.core().keyspace().setLoading(true));
    try (Wire wire = new EngineWire(target)) {
      for (Entry entry : entries) {
        wire.call("SELECT", entry.database());
        Resp reply = wire.call((Object[]) entry.command());
        assertThat(reply.isError()).as("replaying gave %s", reply).isFalse();
      }
    }
    target.core().lock().run(() -> target.core().keyspace().setLoading(false));
  }

  @Override
  public void append(int database, byte[][] command) {
    entries.add(new Entry(database, Wire.encode((Object[]) command)));
  }

  @Override
  public void endUnit() {}

  @Override
  public CompletableFuture<?> commit() {
    return null;
  }
}
