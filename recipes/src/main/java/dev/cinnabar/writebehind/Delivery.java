package dev.cinnabar.writebehind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives one batch to the writer. A batch that fails is halved, and so on down, so that a change
 * which the database always refuses holds up no other. Two lone changes that fail in a row look
 * like an outage, and end the attempt after about log n calls.
 */
final class Delivery {
  private static final int OUTAGE = 2;

  /** The user's writer, behind the recipe's reader. */
  interface Sink {
    void write(List<Mark> marks) throws Exception;
  }

  private final Sink sink;
  private final List<Mark> written = new ArrayList<>();
  private final List<Mark> untried = new ArrayList<>();
  private final List<Mark> refused = new ArrayList<>();
  private int refusedInARow;
  private @Nullable FlushException failure;

  Delivery(Sink sink, List<Mark> batch) {
    this.sink = sink;
    if (!batch.isEmpty()) {
      attempt(batch);
    }
  }

  private void attempt(List<Mark> marks) {
    if (gaveUp()) {
      untried.addAll(marks);
      return;
    }
    try {
      sink.write(marks);
      written.addAll(marks);
      refusedInARow = 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      refusedInARow = OUTAGE;
      refuse(marks, e);
    } catch (Exception | Error e) {
      if (marks.size() == 1) {
        refuse(marks, e);
      } else {
        attempt(marks.subList(0, marks.size() / 2));
        attempt(marks.subList(marks.size() / 2, marks.size()));
      }
    }
  }

  private void refuse(List<Mark> marks, Throwable cause) {
    refused.addAll(marks);
    refusedInARow++;
    failure =
        new FlushException(
            "The writer failed on '%.200s', whose change is kept".formatted(marks.get(0).member()),
            cause);
  }

  boolean gaveUp() {
    return refusedInARow >= OUTAGE;
  }

  List<Mark> written() {
    return written;
  }

  /** The refused come last, so that the next attempt starts with others. */
  List<Mark> unwritten() {
    return Stream.concat(untried.stream(), refused.stream()).toList();
  }

  Optional<FlushException> failure() {
    return Optional.ofNullable(failure);
  }
}
