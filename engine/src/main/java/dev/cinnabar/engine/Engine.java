package dev.cinnabar.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.engine.conf.Configuration;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.engine.time.SystemClock;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Redis 7.4's data model inside this JVM. It opens no socket, and any thread may use it.
 *
 * <pre>{@code
 * try (Engine engine = Engine.inMemory();
 *     Session session = engine.session()) {
 *   session.call("SET", "greeting", "hello", "EX", 60);
 *   String greeting = session.call("GET", "greeting").asString();
 * }
 * }</pre>
 */
public final class Engine implements AutoCloseable {
  private final Core core;
  private final SystemClock systemClock = new SystemClock();

  private Engine(Builder builder) {
    long seed = builder.seed == null ? new SecureRandom().nextLong() : builder.seed;
    core =
        new Core(
            builder.clock == null ? systemClock : builder.clock,
            new SplittableRandom(seed),
            builder.budget);
    Features.install(core);
    builder.settings.forEach(setting -> setting.accept(core));
  }

  /** An engine that keeps its data in memory only. */
  public static Engine inMemory() {
    return builder().start();
  }

  /** An engine that keeps its data in a directory, and loses no write that it has answered. */
  public static Engine open(Path directory) {
    return builder().directory(directory).start();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Opens a way to run commands in this process. Sessions are cheap. */
  public Session session() {
    return new Session(core, false);
  }

  /**
   * A session whose scripts get an {@code UNDECLARED} error on touching a key that is not in {@code
   * KEYS}. Redis allows that, but on Cluster it fails whenever the key is on another node.
   */
  public Session strictSession() {
    return new Session(core, true);
  }

  /** The engine's insides, for Cinnabar's other modules. They may change in any release. */
  public Core core() {
    return core;
  }

  /** Hangs up on every client, and returns when no thread of the engine is left. */
  @Override
  public void close() {
    try {
      core.close();
    } finally {
      systemClock.close();
    }
  }

  /** The choices for a new engine. */
  public static final class Builder {
    private final List<Consumer<Core>> settings = new ArrayList<>();
    private @Nullable EngineClock clock;
    private @Nullable Long seed;
    private HeapBudget budget = HeapBudget.SHARED;

    private Builder() {}

    /** The clock for expiry, timeouts and stream ids. The default is the machine's. */
    public Builder clock(EngineClock clock) {
      this.clock = clock;
      return this;
    }

    /** Makes random picks and the order of scans repeatable. For tests only. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** A ceiling of this engine's own, instead of the one that all engines in the JVM share. */
    public Builder budget(HeapBudget budget) {
      this.budget = budget;
      return this;
    }

    /** Where to keep the data, which is the setting {@code dir}. It is created if need be. */
    public Builder directory(Path directory) {
      return set("dir", directory.toAbsolutePath().toString());
    }

    /** Sets a directive of {@code redis.conf}, as {@code CONFIG SET} would take it. */
    public Builder set(String directive, String value) {
      String text = Bytes.text(value.getBytes(UTF_8));
      settings.add(core -> core.config().apply(directive, text));
      return this;
    }

    /** Applies a {@code redis.conf} or flags. What was set before serves as defaults. */
    public Builder apply(Configuration configuration) {
      settings.add(configuration::applyTo);
      return this;
    }

    /** Throws {@link IllegalArgumentException} for a bad setting, naming it. */
    public Engine start() {
      Engine engine = new Engine(this);
      try {
        engine.core.start();
      } catch (RuntimeException | Error e) {
        engine.close();
        throw e;
      }
      return engine;
    }
  }
}
