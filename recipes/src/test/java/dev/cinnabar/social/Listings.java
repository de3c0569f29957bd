package dev.cinnabar.social;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads and makes lists for the social recipes' tests. */
final class Listings {
  /** Multiplies the length of the model tests. */
  static final int EFFORT = Integer.getInteger("social.effort", 1);

  private Listings() {}

  static <T> List<T> all(Function<Cursor, Page<T>> listing) {
    return Page.stream(listing).toList();
  }

  static <T> List<T> inPagesOf(int size, Function<Cursor, Page<T>> listing) {
    List<T> items = new ArrayList<>();
    Optional<Cursor> cursor = Optional.of(Cursor.first(size));
    while (cursor.isPresent()) {
      Page<T> page = listing.apply(cursor.get());
      assertThat(page.items()).hasSizeLessThanOrEqualTo(size);
      items.addAll(page.items());
      cursor = page.next();
    }
    return items;
  }

  static List<String> ids(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }
}
