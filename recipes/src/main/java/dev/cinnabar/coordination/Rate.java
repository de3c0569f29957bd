package dev.cinnabar.coordination;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A limit, a period and an algorithm, in the form that the limiter's steps take. */
final class Rate {
  private static final Step SLIDING = Step.writeScript(Rate.class, "limiter/sliding.lua");
  private static final Step FIXED = Step.writeScript(Rate.class, "limiter/fixed.lua");
  private static final Step BUCKET = Step.writeScript(Rate.class, "limiter/bucket.lua");

  /** Lua counts in doubles, which hold the sum of two such numbers exactly. */
  private static final long MAX_PERMITS = 1_000_000_000_000_000L;

  private static final Duration LONGEST = Duration.ofDays(3660);
  private static final int SLICES = 64;

  private final Step step;
  private final String keySuffix;
  private final long limit;
  private final long periodMicros;
  private final long setting;
  private final long capacity;
  private final byte[] millisToLive;
  private final byte[] onePermit;

  private Rate(Step step, String keySuffix, long limit, long periodMicros, long setting) {
    this.step = step;
    this.keySuffix = keySuffix;
    this.limit = limit;
    this.periodMicros = periodMicros;
    this.setting = setting;
    capacity = step == BUCKET ? setting : limit;
    double microsToForget = periodMicros * ((double) capacity / limit);
    if (microsToForget > TimeUnit.MICROSECONDS.convert(LONGEST)) {
      throw Require.refusal("burst", capacity, "the bucket must refill within 10 years");
    }
    millisToLive = Command.encode((long) Math.ceil(microsToForget / 1000))[0];
    onePermit = request(1);
  }

  static Rate slidingWindow(long limit, Duration period) {
    requirePermits("limit", limit);
    Require.between("period", period, Duration.ofMillis(1), LONGEST);
    long micros = TimeUnit.MICROSECONDS.convert(period.plusNanos(999));
    // A small limit bounds the log by itself, so each admission can keep its own time.
    return new Rate(SLIDING, "", limit, micros, limit <= SLICES ? 1 : micros / SLICES);
  }

  Rate asFixedWindow() {
    return new Rate(FIXED, "fixed", limit, periodMicros, 0);
  }

  Rate asTokenBucket(long burst) {
    requirePermits("burst", burst);
    return new Rate(BUCKET, "bucket", limit, periodMicros, burst);
  }

  private static void requirePermits(String what, long permits) {
    if (permits < 1 || permits > MAX_PERMITS) {
      throw Require.refusal(what, permits, "must be from 1 to 10^15");
    }
  }

  /** Each algorithm has its own key, as none can read another's state. */
  Key keyOf(Key subject) {
    return keySuffix.isEmpty() ? subject : subject.child(keySuffix);
  }

  void requireAffordable(long cost) {
    if (cost < 1 || cost > capacity) {
      throw Require.refusal("cost", cost, "must be from 1 to " + capacity + " ever to be admitted");
    }
  }

  /** Takes permits from a subject. A cost of 0 only looks. */
  Call taking(Key subject, long cost) {
    return step.on(keyOf(subject)).with(cost == 1 ? onePermit : request(cost), millisToLive);
  }

  private byte[] request(long cost) {
    return ByteBuffer.allocate(4 * Double.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putDouble((double) cost)
        .putDouble((double) limit)
        .putDouble((double) periodMicros)
        .putDouble((double) setting)
        .array();
  }
}
