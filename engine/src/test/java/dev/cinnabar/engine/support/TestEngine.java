package dev.cinnabar.engine.support;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.testing.Resp;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A seeded engine whose clock stands still, with one client. Use {@code @RegisterExtension}. */
public final class TestEngine implements AfterEachCallback, AutoCloseable {
  public static final long START_MILLIS = 1_800_000_000_000L;

  private final ManualClock clock = new ManualClock(Instant.ofEpochMilli(START_MILLIS));
  private final Engine engine;
  private final EngineWire wire;

  public TestEngine() {
    this(UnaryOperator.identity());
  }

  public TestEngine(UnaryOperator<Engine.Builder> options) {
    engine = options.apply(Engine.builder().clock(clock).seed(1)).start();
    wire = connect();
  }

  public Engine engine() {
    return engine;
  }

  public EngineWire connect() {
    return new EngineWire(engine);
  }

  public String run(String line) {
    return wire.run(line);
  }

  public Resp call(Object... args) {
    return wire.call(args);
  }

  public void advance(long millis) {
    clock.advance(Duration.ofMillis(millis));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    engine.close();
  }
}
