package dev.cinnabar.engine.command.zset;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetBuilder;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** An input of a union, intersection or difference. The members of a plain set all score 1. */
sealed interface Source {
  /** Receives a member, which is only lent, and says whether to go on. */
  @FunctionalInterface
  interface Step {
    boolean take(byte[] array, int offset, int length, double score);
  }

  /** What a key holds as a source, or a {@code WRONGTYPE} error. */
  static Source of(@Nullable Value value) {
    if (value == null) {
      return new Sorted(SortedSetValue.TYPE.create());
    }
    return switch (value.kind()) {
      case ZSET -> new Sorted((SortedSetValue) value);
      case SET -> new Plain((SetValue) value);
      default -> throw Errors.wrongType();
    };
  }

  Value value();

  int size();

  /** The member's score, or NaN if it is absent. */
  double score(byte[] array, int offset, int length);

  void walk(Step step);

  /** Any member. There must be one. */
  byte[] random(RandomGenerator random);

  /** About the heap that it takes to make a sorted set of all the members. */
  default long heapToCopy() {
    return SortedSetBuilder.heapFor(size(), value().memory(), size());
  }

  record Sorted(SortedSetValue value) implements Source {
    @Override
    public int size() {
      return value.size();
    }

    @Override
    public double score(byte[] array, int offset, int length) {
      return value.score(array, offset, length);
    }

    @Override
    public byte[] random(RandomGenerator random) {
      return value.random(random).member().bytes();
    }

    @Override
    public void walk(Step step) {
      for (MemberCursor cursor = value.cursor(); cursor.next(); ) {
        if (!step.take(cursor.array(), cursor.offset(), cursor.length(), cursor.score())) {
          return;
        }
      }
    }
  }

  record Plain(SetValue value) implements Source {
    @Override
    public int size() {
      return value.size();
    }

    @Override
    public double score(byte[] array, int offset, int length) {
      return value.contains(Arrays.copyOfRange(array, offset, offset + length)) ? 1 : Double.NaN;
    }

    @Override
    public byte[] random(RandomGenerator random) {
      return value.random(random).bytes();
    }

    @Override
    public void walk(Step step) {
      for (var cursor = value.cursor(); cursor.next(); ) {
        byte[] member = cursor.member();
        if (!step.take(member, 0, member.length, 1)) {
          return;
        }
      }
    }
  }
}
