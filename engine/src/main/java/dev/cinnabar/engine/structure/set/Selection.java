package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.Prefetcher;
import dev.cinnabar.engine.text.ByteSink;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Some members of one set, kept as a bit for each in the order of its cursor. That tells how many
 * there are before any is written, without a copy of any.
 */
final class Selection {
  private final SetValue source;
  private final BitSet chosen = new BitSet();
  private int size;

  private Selection(SetValue source) {
    this.source = source;
  }

  static Selection all(SetValue source) {
    Selection selection = new Selection(source);
    selection.size = source.size();
    selection.chosen.set(0, selection.size);
    return selection;
  }

  /** The members that every one of the others has, up to a limit. */
  static Selection inEvery(SetValue source, List<Members> others, long limit) {
    return of(source, others, true, limit);
  }

  static Selection inNone(SetValue source, List<Members> others) {
    return of(source, others, false, Long.MAX_VALUE);
  }

  private static Selection of(SetValue source, List<Members> others, boolean present, long limit) {
    Selection selection = new Selection(source);
    Runnable lookAhead =
        !others.isEmpty() && others.get(0) instanceof TableMembers large
            ? large.lookAhead(source)
            : () -> {};
    MemberCursor cursor = source.cursor();
    BooleanSupplier[] tests = new BooleanSupplier[others.size()];
    Arrays.setAll(tests, i -> cursor.presenceIn(others.get(i)));
    for (int index = 0; selection.size < limit && cursor.next(); index++) {
      if (index % Prefetcher.CAPACITY == 0) {
        lookAhead.run();
      }
      if (allGive(present, tests)) {
        selection.chosen.set(index);
        selection.size++;
      }
    }
    return selection;
  }

  private static boolean allGive(boolean answer, BooleanSupplier[] tests) {
    for (BooleanSupplier test : tests) {
      if (test.getAsBoolean() != answer) {
        return false;
      }
    }
    return true;
  }

  int size() {
    return size;
  }

  /** About what the chosen members take in their set. */
  long memory() {
    return size == 0 ? 0 : source.memory() / source.size() * size;
  }

  void lendAll(ByteSink sink) {
    MemberCursor cursor = source.cursor();
    for (int index = 0, end = chosen.length(); index < end && cursor.next(); index++) {
      if (chosen.get(index)) {
        cursor.lend(sink);
      }
    }
  }
}
