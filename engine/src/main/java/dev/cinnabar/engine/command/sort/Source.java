package dev.cinnabar.engine.command.sort;

import dev.cinnabar.engine.command.IndexRange;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.list.End;
import dev.cinnabar.engine.structure.list.ListValue;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The list, set or sorted set that {@code SORT} reads. A missing key is an empty list. */
final class Source {
  /** An element's array header, and its objects and slots while it is sorted. */
  private static final int BYTES_PER_ELEMENT = 96;

  private final Call call;
  private final Value value;
  private final int size;

  Source(Call call, byte[] key) {
    this.call = call;
    Value stored = call.db().read(key);
    value = stored == null ? ListValue.TYPE.create() : stored;
    size =
        switch (value.kind()) {
          case LIST -> ((ListValue) value).size();
          case SET -> ((SetValue) value).size();
          case ZSET -> ((SortedSetValue) value).size();
          default -> throw Errors.wrongType();
        };
  }

  int size() {
    return size;
  }

  boolean hasOrder() {
    return !(value instanceof SetValue);
  }

  List<byte[]> all() {
    return elements(new IndexRange(0, size), false);
  }

  /** Copies of the elements in a range of the source's own order, which a set cannot reverse. */
  List<byte[]> elements(IndexRange range, boolean reverse) {
    int copied = hasOrder() ? range.count() : size;
    call.reserve(copied * (BYTES_PER_ELEMENT + value.memory() / Math.max(1, size)));
    List<byte[]> elements = new ArrayList<>(copied);
    ByteSink sink = (array, at, length) -> elements.add(Arrays.copyOfRange(array, at, at + length));
    if (value instanceof ListValue list) {
      list.forEach(reverse ? End.RIGHT : End.LEFT, range.first(), range.count(), sink);
    } else if (value instanceof SortedSetValue sortedSet) {
      int lowest = reverse ? size - range.end() : range.first();
      for (MemberCursor at = sortedSet.cursor(lowest, range.count(), reverse); at.next(); ) {
        elements.add(at.member());
      }
    } else {
      ((SetValue) value).lendAll(sink);
      return elements.subList(range.first(), range.end());
    }
    return elements;
  }
}
