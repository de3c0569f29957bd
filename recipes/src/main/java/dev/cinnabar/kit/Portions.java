package dev.cinnabar.kit;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.step.Escapes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts the items of a bulk call into portions that one step or one round trip can take. */
public final class Portions {
  private Portions() {}

  /**
   * The items in order, {@code size} at a time. A null among them is refused before any is used.
   */
  public static <T> List<List<T>> of(Collection<T> items, int size) {
    List<T> all = List.copyOf(items);
    if (all.size() <= size) {
      return all.isEmpty() ? List.of() : List.of(all);
    }
    return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + size)))
        .toList();
  }

  /** Ids as they are stored: escaped, each once, and in their order. */
  public static List<List<String>> ofIds(Collection<String> ids, int size) {
    Collection<String> distinct = ids.size() > 1 ? new LinkedHashSet<>(ids) : ids;
    List<String> stored = new ArrayList<>(distinct.size());
    for (String id : distinct) {
      stored.add(Escapes.escape(requireNonNull(id, "id")));
    }
    return of(stored, size);
  }
}
