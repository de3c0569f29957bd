package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.text.ByteSink;
import java.util.Arrays;
import java.util.List;

/**
 * Some members of one set, kept as a bit for each in the order of its cursor. That tells how many
 * there are before any is written, without a copy of any.
 */
final class Selection {
  private final SetValue source;

  /** A word for each batch. It grows with the walk, which a limit may end early. */
  private long[] chosen = new long[1];

  private int size;

  private Selection(SetValue source) {
    this.source = source;
  }

  static Selection all(SetValue source) {
    Selection selection = new Selection(source);
    selection.size = source.size();
    selection.chosen = new long[source.size() / Long.SIZE + 1];
    Arrays.fill(selection.chosen, -1);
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
    Batches batches = source.members().batches();
    int left = source.size();
    for (int batch = 0; left > 0 && selection.size < limit; batch++, left -= Long.SIZE) {
      int count = Math.min(Long.SIZE, left);
      batches.next(count);
      long kept = -1L >>> (Long.SIZE - count);
      for (int i = 0; i < others.size() && kept != 0; i++) {
        long found = batches.presentIn(others.get(i), kept);
        kept &= present ? found : ~found;
      }
      selection.choose(batch, kept, limit);
    }
    return selection;
  }

  private void choose(int batch, long members, long limit) {
    if (batch == chosen.length) {
      chosen = Arrays.copyOf(chosen, 2 * batch);
    }
    chosen[batch] = members;
    size = (int) Math.min(limit, size + Long.bitCount(members));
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
    int passed = 0;
    for (int batch = 0, lent = 0; lent < size; batch++) {
      for (long rest = chosen[batch]; rest != 0 && lent < size; rest &= rest - 1, lent++) {
        int index = batch * Long.SIZE + Long.numberOfTrailingZeros(rest);
        cursor.advance(index + 1 - passed);
        passed = index + 1;
        cursor.lend(sink);
      }
    }
  }
}
