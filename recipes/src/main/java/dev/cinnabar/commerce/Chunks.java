package dev.cinnabar.commerce;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.step.Escapes;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts the ids of a bulk call into pieces that are small enough for one step. Send those that take
 * long one at a time, or many would travel as one script and hold the server.
 */
final class Chunks {
  private Chunks() {}

  /** The ids, escaped and each once, in their order. Only the last chunk may be short. */
  static List<List<String>> of(Collection<String> ids, int size) {
    List<String> all =
        ids.stream().distinct().map(id -> Escapes.escape(requireNonNull(id, "id"))).toList();
    return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
        .mapToObj(from -> all.subList(from, Math.min(from + size, all.size())))
        .toList();
  }
}
