package dev.cinnabar.support;

import static java.util.stream.Collectors.toMap;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.testing.ServerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The engine that {@code mem:} or {@code file:} would open. It is started here, since each opening
 * of those URIs has an engine to itself and a test's clients must share one.
 */
final class EngineStore extends Store {
  private static final Instant START = Instant.parse("2026-01-15T12:00:00Z");

  private final @Nullable ManualClock clock;
  private final @Nullable Path directory;
  private final Engine engine;

  private EngineStore(boolean realTime, @Nullable Path directory) {
    this.directory = directory;
    clock = realTime ? null : new ManualClock(START);
    Engine.Builder builder = Engine.builder();
    if (clock != null) {
      builder.clock(clock);
    }
    if (directory != null) {
      builder.directory(directory);
    }
    engine = builder.start();
  }

  static EngineStore inMemory(boolean realTime) {
    return new EngineStore(realTime, null);
  }

  static EngineStore inFiles(boolean realTime) {
    try {
      return new EngineStore(realTime, Files.createTempDirectory("cinnabar-store"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  Cinnabar.Builder builder() {
    return Cinnabar.builder(engine);
  }

  @Override
  Map<String, Long> millisToLive(String glob) {
    try (Session session = engine.session()) {
      return session.call("KEYS", glob).asStrings().stream()
          .collect(toMap(key -> key, key -> session.call("PTTL", key).asLong()));
    }
  }

  @Override
  public Instant now() {
    return clock == null ? Instant.now() : Instant.ofEpochMilli(clock.millis());
  }

  @Override
  public Optional<ManualClock> manualClock() {
    return Optional.ofNullable(clock);
  }

  @Override
  public void close() {
    try (engine) {
      super.close();
    }
    if (directory != null) {
      ServerProcess.deleteTree(directory);
    }
  }
}
