package dev.cinnabar.junit;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.EngineClock;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;

/** The options of {@link WithCinnabar} that shape an engine. */
record Choices(long seed, Instant time, boolean ticking, boolean cluster, List<String> settings) {
  static final long DEFAULT_SEED = 1;

  static Choices defaults() {
    return new Choices(DEFAULT_SEED, Instant.now(), false, false, List.of());
  }

  static Choices of(WithCinnabar options) {
    return new Choices(
        options.seed(),
        parse(options.time()),
        options.ticking(),
        options.cluster(),
        List.of(options.settings()));
  }

  private static Instant parse(String time) {
    try {
      return time.isEmpty() ? Instant.now() : Instant.parse(time);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "time is '" + time + "', but must be an instant such as 2027-01-01T00:00:00Z", e);
    }
  }

  Engine startEngine(EngineClock clock) {
    Engine.Builder builder = Engine.builder().clock(clock).seed(seed);
    for (String setting : settings) {
      String[] words = setting.strip().split("\\s+", 2);
      if (words.length < 2) {
        throw new IllegalArgumentException(
            "The setting '" + setting + "' needs a name and a value, as in 'maxmemory 10mb'");
      }
      if (words[0].equalsIgnoreCase("port")) {
        throw new IllegalArgumentException(
            "The setting '" + setting + "' would let tests meet. Ask TestEngine.port() instead");
      }
      builder.set(words[0], words[1]);
    }
    if (!cluster) {
      return builder.start();
    }
    Engine engine = builder.set("databases", "1").start();
    engine.core().lock().run(() -> OneNodeCluster.install(engine.core()));
    return engine;
  }
}
