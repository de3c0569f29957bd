package dev.cinnabar.engine.dispatch;

import org.jspecify.annotations.Nullable;

/** How often a command ran and how long it took. Percentiles are right to about 6%. */
public final class CommandStatistics {
  private static final int PRECISION_BITS = 3;
  private static final int SAMPLE_EVERY = 16;
  private static final int LONGEST_BITS = 40;

  private long sample;
  private long calls;
  private long nanos;
  long rejected;
  long failed;

  /** Eight buckets for each power of two nanoseconds. */
  private long @Nullable [] histogram;

  boolean isSampleDue() {
    return calls % SAMPLE_EVERY == 0;
  }

  /** Sets how long the calls that are not timed count as taking. */
  void setSample(long duration) {
    sample = duration;
  }

  void recordUntimed() {
    record(sample);
  }

  void record(long duration) {
    calls++;
    nanos += duration;
    if (histogram == null) {
      histogram = new long[LONGEST_BITS << PRECISION_BITS];
    }
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(duration) - PRECISION_BITS - 1);
    histogram[
        Math.min(histogram.length - 1, (shift << PRECISION_BITS) + (int) (duration >> shift))]++;
  }

  /** Counts a refusal that the dispatcher did not make. */
  public void countRejected() {
    rejected++;
  }

  /** Counts an error that the handler wrote instead of throwing it. */
  public void countFailed() {
    failed++;
  }

  public long calls() {
    return calls;
  }

  public long nanos() {
    return nanos;
  }

  /** Calls that were refused before they ran. */
  public long rejected() {
    return rejected;
  }

  /** Calls that ran and answered with an error. */
  public long failed() {
    return failed;
  }

  /** The nanoseconds within which this percentage of calls ended. */
  public long percentile(double percent) {
    long wanted = Math.max(1, (long) Math.ceil(calls * percent / 100));
    for (int bucket = 0; histogram != null && bucket < histogram.length; bucket++) {
      wanted -= histogram[bucket];
      if (wanted <= 0) {
        int shift = Math.max(0, (bucket >> PRECISION_BITS) - 1);
        return ((long) (bucket - (shift << PRECISION_BITS)) << shift) + (1L << shift) / 2;
      }
    }
    return 0;
  }

  public void reset() {
    calls = 0;
    nanos = 0;
    rejected = 0;
    failed = 0;
    histogram = null;
  }
}
