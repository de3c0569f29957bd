package dev.cinnabar.engine.eviction;

import dev.cinnabar.engine.config.Config;
import dev.cinnabar.engine.config.Format;
import dev.cinnabar.engine.config.Setting;
import dev.cinnabar.engine.keyspace.AccessClock;
import java.util.random.RandomGenerator;

/**
 * Stamps a key with the minute of its last use (16 bits) and a counter of its uses (8 bits). The
 * higher the counter, the less likely a use is to raise it, so 255 stands for about a million. It
 * loses one for every {@code lfu-decay-time} minutes without a use.
 */
final class FrequencyClock implements AccessClock {
  /** A new key starts above the idle ones, so that it has time to prove itself. */
  private static final int NEWCOMER = 5;

  private static final int MAX_COUNT = 0xff;
  private static final int MINUTE_MASK = 0xffff;

  private final RandomGenerator random;
  private final Setting<Long> logFactor;
  private final Setting<Long> decayMinutes;

  FrequencyClock(Config config, RandomGenerator random) {
    this.random = random;
    logFactor = config.declare("lfu-log-factor", Format.integer(0, Integer.MAX_VALUE), 10L);
    decayMinutes = config.declare("lfu-decay-time", Format.integer(0, Integer.MAX_VALUE), 1L);
  }

  @Override
  public int initial(long now) {
    return withFrequency(NEWCOMER, now);
  }

  @Override
  public int touched(int stamp, long now) {
    int count = frequency(stamp, now);
    long odds = Math.max(0, count - NEWCOMER) * logFactor.get() + 1;
    return withFrequency(count < MAX_COUNT && random.nextLong(odds) == 0 ? count + 1 : count, now);
  }

  @Override
  public int frequency(int stamp, long now) {
    long period = decayMinutes.get();
    int idleMinutes = (minute(now) - (stamp >>> Byte.SIZE)) & MINUTE_MASK;
    return (int) Math.max(0, (stamp & MAX_COUNT) - (period == 0 ? 0 : idleMinutes / period));
  }

  private static int withFrequency(int count, long now) {
    return minute(now) << Byte.SIZE | count;
  }

  private static int minute(long now) {
    return (int) (now / 60_000) & MINUTE_MASK;
  }
}
