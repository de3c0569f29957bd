package dev.cinnabar.engine.command.zset;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.zset.SortedSetBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** Some keys' sets with their weights, and the ways to make one sorted set of them. */
final class Combination {
  private record Input(Source source, double weight) {
    /** Zero times infinity is 0. */
    double weigh(double score) {
      return zeroForNaN(weight * score);
    }
  }

  private static final int SAMPLES = 16;
  private static final int WORTH_SAMPLING = 16 * SAMPLES;

  private final Call call;
  private final List<Input> inputs = new ArrayList<>();
  private DoubleBinaryOperator aggregate = Combination::sum;
  private long counted;

  /** Reads the next arguments as {@code numkeys key...}, and looks the keys up. */
  Combination(Call call) {
    this.call = call;
    long keyCount = call.nextLong();
    if (keyCount < 1) {
      throw Errors.error(
          "at least 1 input key is needed for '" + call.command().name() + "' command");
    }
    for (byte[] key : call.next((int) Math.min(keyCount, Integer.MAX_VALUE))) {
      inputs.add(new Input(Source.of(call.db().read(key)), 1));
    }
  }

  /** Reads {@code WEIGHTS} or {@code AGGREGATE} with its values, if one is next. */
  boolean takeScoringOption() {
    if (call.take("WEIGHTS", inputs.size())) {
      inputs.replaceAll(
          input -> new Input(input.source(), call.nextDouble("weight value is not a float")));
    } else if (call.take("AGGREGATE", 1)) {
      aggregate = nextAggregate();
    } else {
      return false;
    }
    return true;
  }

  private DoubleBinaryOperator nextAggregate() {
    if (call.take("SUM")) {
      return Combination::sum;
    }
    if (call.take("MIN")) {
      return (least, score) -> score < least ? score : least;
    }
    if (call.take("MAX")) {
      return (most, score) -> score > most ? score : most;
    }
    throw Errors.syntax();
  }

  SortedSetBuilder union() {
    putSmallestFirst();
    return unionOf(inputs);
  }

  private SortedSetBuilder unionOf(List<Input> parts) {
    Source last = parts.get(parts.size() - 1).source();
    int more = parts.size() < 2 ? 0 : guessMissing(parts.get(parts.size() - 2).source(), last);
    call.reserve(last.heapToCopy() + SortedSetBuilder.heapFor(more, 0, 0));
    SortedSetBuilder result = new SortedSetBuilder(call.layout(), last.size() + more);
    long taken = 0;
    for (Input input : parts) {
      Source source = input.source();
      call.reserve(taken + source.heapToCopy());
      int before = result.size();
      source.walk(
          (array, offset, length, score) -> {
            result.merge(array, offset, length, input.weigh(score), aggregate);
            return true;
          });
      taken += source.heapToCopy() / Math.max(1, source.size()) * (result.size() - before);
    }
    return result;
  }

  /** A low guess at how many members the other lacks, which spares a union most of its growing. */
  private int guessMissing(Source source, Source other) {
    if (source.size() < WORTH_SAMPLING) {
      return 0;
    }
    int missing = 0;
    for (int i = 0; i < SAMPLES; i++) {
      byte[] member = source.random(call.random());
      missing += Double.isNaN(other.score(member, 0, member.length)) ? 1 : 0;
    }
    return source.size() / SAMPLES * Math.max(0, missing - 2);
  }

  SortedSetBuilder intersection() {
    putSmallestFirst();
    return keepOfFirst(this::commonScore);
  }

  /** How many members all inputs have, counting no further than the limit. */
  long intersectionSize(long limit) {
    putSmallestFirst();
    inputs
        .get(0)
        .source()
        .walk(
            (array, offset, length, score) ->
                Double.isNaN(commonScore(array, offset, length, score)) || ++counted < limit);
    return counted;
  }

  /** The aggregate score of a member of the first input, or NaN if another input lacks it. */
  private double commonScore(byte[] array, int offset, int length, double firstScore) {
    double total = inputs.get(0).weigh(firstScore);
    for (int i = 1; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      double score = input.source().score(array, offset, length);
      if (Double.isNaN(score)) {
        return score;
      }
      // Unlike in a union, Redis leaves zero times infinity as NaN for the aggregate to deal with.
      total = aggregate.applyAsDouble(total, input.weight() * score);
    }
    return total;
  }

  SortedSetBuilder difference() {
    List<Source> excluded = exclusions();
    return keepOfFirst(
        (array, offset, length, score) -> {
          for (Source source : excluded) {
            if (!Double.isNaN(source.score(array, offset, length))) {
              return Double.NaN;
            }
          }
          return score;
        });
  }

  /** All inputs but the first; as one, if joining them costs less than looking in each. */
  private List<Source> exclusions() {
    List<Input> others = inputs.subList(1, inputs.size());
    long members = others.stream().mapToLong(input -> input.source().size()).sum();
    long lookups = (long) inputs.get(0).source().size() * (others.size() - 1);
    return lookups > 4 * members
        ? List.of(Source.of(unionOf(others).buildLarge()))
        : others.stream().map(Input::source).toList();
  }

  @FunctionalInterface
  private interface Scoring {
    /** The member's score in the result, or NaN to leave it out. */
    double apply(byte[] array, int offset, int length, double score);
  }

  private SortedSetBuilder keepOfFirst(Scoring scoring) {
    Source first = inputs.get(0).source();
    SortedSetBuilder result = new SortedSetBuilder(call.layout());
    long heapPerMember = first.heapToCopy() / Math.max(1, first.size());
    first.walk(
        (array, offset, length, score) -> {
          double kept = scoring.apply(array, offset, length, score);
          if (!Double.isNaN(kept)) {
            // The result's size is not known ahead, so each doubling asks for its room.
            if (Integer.bitCount(result.size()) == 1) {
              call.reserve(Math.min(2L * result.size(), first.size()) * heapPerMember);
            }
            result.add(array, offset, length, kept);
          }
          return true;
        });
    return result;
  }

  /** Besides saving lookups, this adds scores up in Redis's order, and so with its rounding. */
  private void putSmallestFirst() {
    inputs.sort(Comparator.comparingInt(input -> input.source().size()));
  }

  /** A sum of opposite infinities is 0. */
  private static double sum(double total, double score) {
    return zeroForNaN(total + score);
  }

  private static double zeroForNaN(double score) {
    return Double.isNaN(score) ? 0 : score;
  }
}
