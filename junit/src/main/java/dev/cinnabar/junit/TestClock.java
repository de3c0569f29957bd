package dev.cinnabar.junit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.engine.time.Threads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.locks.LockSupport;

/** A clock that a test advances, and that may also keep pace with the machine's. */
final class TestClock implements AutoCloseable {
  private static final long TICK_NANOS = 1_000_000;

  private final ManualClock clock;
  private final Threads ticker = new Threads("cinnabar-test-clock");
  private volatile boolean closed;

  TestClock(Instant start) {
    clock = new ManualClock(start);
  }

  EngineClock forEngine() {
    return clock;
  }

  Clock forUsers() {
    InstantSource source = () -> Instant.ofEpochMilli(clock.millis());
    return source.withZone(ZoneOffset.UTC);
  }

  /** One at a time, or a caller could return while another thread still ran its timers. */
  synchronized void advance(Duration duration) {
    clock.advance(duration);
  }

  void startTicking() {
    long origin = System.nanoTime();
    ticker.newThread(() -> tickFrom(origin)).start();
  }

  private void tickFrom(long origin) {
    long counted = 0;
    while (!closed) {
      LockSupport.parkNanos(TICK_NANOS);
      long elapsed = NANOSECONDS.toMillis(System.nanoTime() - origin);
      advance(Duration.ofMillis(elapsed - counted));
      counted = elapsed;
    }
  }

  @Override
  public void close() {
    closed = true;
    ticker.join();
  }
}
