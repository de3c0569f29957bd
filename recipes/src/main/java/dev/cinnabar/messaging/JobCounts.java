package dev.cinnabar.messaging;

/** How many jobs were in each {@link JobState} at one moment. */
public record JobCounts(long ready, long delayed, long running, long dead) {
  public long total() {
    return ready + delayed + running + dead;
  }
}
