package dev.cinnabar.messaging;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A payload with options, for {@link JobQueue#submit}. It is immutable: each option gives a new
 * one, and a bad one is refused at once.
 */
public final class NewJob<T> {
  private static final int MAX_PRIORITY = 100;

  final T payload;
  final @Nullable String id;
  final DueTime due;
  final int priority;

  private NewJob(T payload, @Nullable String id, DueTime due, int priority) {
    this.payload = payload;
    this.id = id;
    this.due = due;
    this.priority = priority;
  }

  public static <T> NewJob<T> of(T payload) {
    return new NewJob<>(requireNonNull(payload, "payload"), null, DueTime.NOW, 0);
  }

  /**
   * The caller's own id, of up to 256 characters. While a job with it is waiting, running or dead,
   * another is not added.
   */
  public NewJob<T> id(String id) {
    return new NewJob<>(payload, JobKeys.requireId(id), due, priority);
  }

  /** Makes it due so long after it is added, in place of any {@link #at time}. */
  public NewJob<T> delay(Duration delay) {
    return new NewJob<>(payload, id, DueTime.after(delay), priority);
  }

  /** Makes it due at a time by the store's clock, which may have passed, in place of any delay. */
  public NewJob<T> at(Instant time) {
    return new NewJob<>(payload, id, DueTime.at(time), priority);
  }

  /** From -100 to 100, and 0 by default. Of the jobs that are due, the highest goes first. */
  public NewJob<T> priority(int priority) {
    return new NewJob<>(
        payload, id, due, Require.between("The priority", priority, -MAX_PRIORITY, MAX_PRIORITY));
  }
}
