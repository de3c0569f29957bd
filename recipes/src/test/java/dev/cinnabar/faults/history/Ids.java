package dev.cinnabar.faults.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.coordination.Sequence;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Ids, drawn so many at a time that batches are fetched all the while. */
final class Ids implements Workload {
  private static final int PER_OP = 100;

  private final Sequence sequence;

  Ids(Cinnabar cinnabar) {
    sequence = Sequence.of(cinnabar, "history");
  }

  @Override
  public String run(long number) {
    return Stream.generate(sequence::next)
        .limit(PER_OP)
        .map(String::valueOf)
        .collect(Collectors.joining(" "));
  }

  @Override
  public String check(List<Op> history, Losses losses) {
    List<Op> done = history.stream().filter(Op::isDone).toList();
    done.forEach(op -> assertThat(ids(op).toArray()).isSorted());
    long different = done.stream().flatMapToLong(Ids::ids).distinct().count();
    assertThat(different).as("different ids").isEqualTo((long) done.size() * PER_OP);
    return different + " different ids";
  }

  private static LongStream ids(Op op) {
    return Stream.of(op.result().split(" ")).mapToLong(Long::parseLong);
  }
}
