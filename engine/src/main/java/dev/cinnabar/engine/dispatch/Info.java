package dev.cinnabar.engine.dispatch;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The content of {@code INFO}. Each part of the engine adds the fields that it knows. */
public final class Info {
  /** In the order of the reply. */
  public enum Section {
    SERVER,
    CLIENTS,
    MEMORY,
    PERSISTENCE,
    STATS,
    REPLICATION,
    CPU,
    MODULES,
    COMMANDSTATS,
    ERRORSTATS,
    LATENCYSTATS,
    CLUSTER,
    KEYSPACE
  }

  /** Takes one section's fields. A boolean is printed as 1 or 0. */
  @FunctionalInterface
  public interface Fields {
    void put(String name, Object value);
  }

  private final Map<Section, List<Consumer<Fields>>> sources = new EnumMap<>(Section.class);
  private final List<Runnable> resets = new ArrayList<>();

  public void add(Section section, Consumer<Fields> source) {
    sources.computeIfAbsent(section, unused -> new ArrayList<>()).add(source);
  }

  public void collect(Section section, Fields fields) {
    sources.getOrDefault(section, List.of()).forEach(source -> source.accept(fields));
  }

  /** Has {@code CONFIG RESETSTAT} run an action. */
  public void onReset(Runnable reset) {
    resets.add(reset);
  }

  public void reset() {
    resets.forEach(Runnable::run);
  }
}
