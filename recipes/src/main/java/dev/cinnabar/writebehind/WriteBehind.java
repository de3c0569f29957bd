package dev.cinnabar.writebehind;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Reply;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * The changes of a recipe that wait for the user's database.
 *
 * <pre>{@code
 * Flusher flusher = views.writeBehind().start(changes -> database.save(changes));
 * }</pre>
 *
 * <p>A change is recorded in the step that makes it, and forgotten only after a writer has
 * returned, so it outlasts a crash and a database's outage. Several changes of one subject become
 * one. Any number of processes may flush, and one at a time writes a given subject. A removal is a
 * change; an expiry is not.
 *
 * <p>This object is immutable: each option returns a new one.
 */
public final class WriteBehind<T> {
  private final Tracking tracking;
  private final Kit kit;
  private final BiFunction<Reply, Optional<String>, T> reader;
  private final Pace pace;

  WriteBehind(Tracking tracking, BiFunction<Reply, Optional<String>, T> reader, Pace pace) {
    this.tracking = tracking;
    kit = tracking.kit();
    this.reader = reader;
    this.pace = pace;
  }

  /** The pause between a flusher's flushes, 1 second by default. */
  public WriteBehind<T> interval(Duration interval) {
    return new WriteBehind<>(tracking, reader, new Pace(interval, pace.batchSize(), pace.lease()));
  }

  /** The most changes in one call of the writer: 250 by default, and at most 1,000. */
  public WriteBehind<T> batchSize(int batchSize) {
    return new WriteBehind<>(tracking, reader, new Pace(pace.interval(), batchSize, pace.lease()));
  }

  /**
   * How long a dead process holds up its batch's shard, 30 seconds by default. A live one renews
   * the lease for as long as its writer runs.
   */
  public WriteBehind<T> lease(Duration lease) {
    return new WriteBehind<>(tracking, reader, new Pace(pace.interval(), pace.batchSize(), lease));
  }

  /** Flushes in the background, until the flusher or the Cinnabar is closed. */
  public Flusher start(ChangeWriter<T> writer) {
    return Flusher.start(kit, pace.interval(), flushes(writer));
  }

  /**
   * Flushes once, on this thread, and returns how many changes were written. It passes over a shard
   * that another flusher is writing.
   *
   * @throws FlushException if the writer left any unwritten
   */
  public long flush(ChangeWriter<T> writer) {
    return flushes(writer).run();
  }

  /** How many subjects have a change that is not yet written. */
  public long count() {
    return Turn.waiting(kit).stream().mapToLong(Reply::asLong).sum();
  }

  private Flush flushes(ChangeWriter<T> writer) {
    requireNonNull(writer, "writer");
    return new Flush(
        tracking, pace, marks -> writer.write(marks.stream().map(it -> it.read(reader)).toList()));
  }
}
