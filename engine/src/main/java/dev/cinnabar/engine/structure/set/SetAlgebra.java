package dev.cinnabar.engine.structure.set;

import dev.cinnabar.engine.structure.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Intersections, differences and unions.
 *
 * <p>Each walks one set, looks its members up in the others where they lie, and keeps a {@link
 * Selection}: no member is copied and no table is built. An intersection walks its smallest set. A
 * union is its first set, then what the second adds to that, and so on. Since that costs a lookup
 * for each member in each earlier set, many sets are merged into one instead, which keeps unions
 * and differences linear in the number of members.
 */
public final class SetAlgebra {
  /** Adding a member to a table costs about as much as looking it up in this many sets. */
  private static final int LOOKUPS_PER_INSERT = 4;

  /** From this many members on both sides, hashing a packed set beats searching it each time. */
  private static final int WORTH_HASHING = 32;

  /** What a member takes in a table beyond what it takes when packed. */
  private static final int TABLE_BYTES_PER_MEMBER = 48;

  private final Layout layout;
  private final LongConsumer reserve;

  /**
   * Combines sets within a budget.
   *
   * @param reserve hears of the bytes that a new set will take, and may throw to refuse them
   */
  public SetAlgebra(Layout layout, LongConsumer reserve) {
    this.layout = layout;
    this.reserve = reserve;
  }

  /** The members that all the sets have, or the first {@code limit} of them. */
  public Combination intersection(List<SetValue> sets, long limit) {
    List<SetValue> bySize = new ArrayList<>(sets);
    bySize.sort(Comparator.comparingInt(SetValue::size));
    SetValue smallest = bySize.get(0);
    List<Members> others = searchable(bySize.subList(1, bySize.size()), smallest);
    return new Combination(List.of(Selection.inEvery(smallest, others, limit)));
  }

  /** The members of the first set that no other has. */
  public Combination difference(List<SetValue> sets) {
    SetValue first = sets.get(0);
    List<SetValue> others = sets.subList(1, sets.size());
    long members = first.size();
    for (SetValue other : others) {
      members += other.size();
    }
    if ((long) first.size() * others.size() > LOOKUPS_PER_INSERT * members) {
      others = List.of(merge(others));
    }
    return new Combination(List.of(Selection.inNone(first, searchable(others, first))));
  }

  public Combination union(List<SetValue> sets) {
    if (sets.size() > LOOKUPS_PER_INSERT) {
      return allOf(merge(sets));
    }
    List<SetValue> largestFirst = new ArrayList<>(sets);
    largestFirst.sort(Comparator.comparingInt(set -> set.packed() == null ? -set.size() : 0));
    List<Selection> parts = new ArrayList<>(List.of(Selection.all(largestFirst.get(0))));
    for (int i = 1; i < largestFirst.size(); i++) {
      SetValue set = largestFirst.get(i);
      parts.add(Selection.inNone(set, searchable(largestFirst.subList(0, i), set)));
    }
    Combination union = new Combination(parts);
    // Redis gives a small union of integers in order.
    boolean sorted =
        union.size() <= layout.setMaxIntegers && sets.stream().allMatch(SetValue::holdsIntegers);
    return sorted ? allOf(toSet(union)) : union;
  }

  private static Combination allOf(SetValue set) {
    return new Combination(List.of(Selection.all(set)));
  }

  /** A new set with these members. */
  public SetValue toSet(Combination combination) {
    return collect(combination.parts());
  }

  private SetValue merge(List<SetValue> sets) {
    return collect(sets.stream().map(Selection::all).toList());
  }

  private SetValue collect(List<Selection> parts) {
    SetValue result = SetValue.TYPE.create();
    for (Selection part : parts) {
      reserve.accept(result.memory() + part.memory() + (long) TABLE_BYTES_PER_MEMBER * part.size());
      part.lendAll((member, offset, length) -> result.add(member, offset, length, layout));
    }
    return result;
  }

  /** The sets, made fit for a lookup of each member of another. The first few see most lookups. */
  private List<Members> searchable(List<SetValue> sets, SetValue walked) {
    List<Members> searchable = new ArrayList<>(sets.size());
    for (SetValue set : sets) {
      Members members = set.members();
      if (members instanceof PackedMembers
          && Math.min(set.size(), walked.size()) >= WORTH_HASHING
          && searchable.size() < LOOKUPS_PER_INSERT) {
        reserve.accept(set.memory() + (long) TABLE_BYTES_PER_MEMBER * set.size());
        members = new TableMembers(layout.newTable(set.size()));
        set.lendAll(members::add);
      }
      searchable.add(members);
    }
    return searchable;
  }
}
