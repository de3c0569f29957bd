package dev.cinnabar.commerce;

import dev.cinnabar.support.AwkwardIds;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ids for products, users and orders. */
final class Names {
  /** These recipes also pack ids into text, where the empty one is the hardest to find again. */
  static final List<String> AWKWARD =
      Stream.concat(Stream.of(""), AwkwardIds.ALL.stream()).toList();

  private Names() {}

  static List<String> of(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }
}
