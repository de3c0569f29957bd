package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaFunction;
import dev.cinnabar.lua.LuaTable;
import org.jspecify.annotations.Nullable;

/**
 * {@code table.sort}. It is not stable, and scripts show where it leaves equal elements, so it is
 * the sort that Lua names: Sedgewick's quicksort, which takes the median of three as its pivot and
 * parks it next to the end. It recurses into the smaller part only. As in Lua, an unlucky order
 * takes quadratic time; each comparison counts as work.
 */
final class TableSort {
  private final Call call;
  private final LuaTable table;
  private final @Nullable LuaFunction order;

  private TableSort(Call call) {
    this.call = call;
    table = call.table(1);
    order = call.get(2) == null ? null : call.function(2);
  }

  static Object sort(Call call) {
    new TableSort(call).sortRange(1, call.table(1).length());
    return Lua.NOTHING;
  }

  private void sortRange(int first, int last) {
    while (first < last) {
      int middle = (first + last) >>> 1;
      orderSamples(first, middle, last);
      if (last - first <= 2) {
        return;
      }
      swap(middle, last - 1);
      int pivot = partition(first, last);
      if (pivot - first < last - pivot) {
        sortRange(first, pivot - 1);
        first = pivot + 1;
      } else {
        sortRange(pivot + 1, last);
        last = pivot - 1;
      }
    }
  }

  private void orderSamples(int first, int middle, int last) {
    swapIfLess(last, first);
    if (middle != first && !swapIfLess(middle, first)) {
      swapIfLess(last, middle);
    }
  }

  /** Divides the range around the pivot that is parked before its end, and gives its new place. */
  private int partition(int first, int last) {
    Object pivot = table.get(last - 1);
    int up = first;
    int down = last - 1;
    while (true) {
      while (isLess(table.get(++up), pivot)) {
        requireConsistent(up <= last);
      }
      while (isLess(pivot, table.get(--down))) {
        requireConsistent(down >= first);
      }
      if (down < up) {
        swap(last - 1, up);
        return up;
      }
      swap(up, down);
    }
  }

  private void requireConsistent(boolean inRange) {
    if (!inRange) {
      throw call.error("invalid order function for sorting");
    }
  }

  private boolean swapIfLess(int a, int b) {
    boolean less = isLess(table.get(a), table.get(b));
    if (less) {
      swap(a, b);
    }
    return less;
  }

  private boolean isLess(@Nullable Object a, @Nullable Object b) {
    call.work(1);
    return order == null ? call.isLess(a, b) : Lua.isTrue(Lua.first(call.invoke(order, a, b)));
  }

  private void swap(int a, int b) {
    Object first = table.get(a);
    call.rawSet(table, a, table.get(b));
    call.rawSet(table, b, first);
  }
}
