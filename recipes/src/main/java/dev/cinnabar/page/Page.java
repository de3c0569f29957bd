package dev.cinnabar.page;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Part of a listing. Only an empty {@code next} marks the end: a listing that has to search may
 * give a short page, or an empty one, before that.
 */
public record Page<T>(List<T> items, Optional<Cursor> next) {
  public Page {
    items = List.copyOf(items);
  }

  /** A page that ends its listing. */
  public static <T> Page<T> last(List<T> items) {
    return new Page<>(items, Optional.empty());
  }

  /**
   * All items of a listing, such as {@code cursor -> people.followers("ann", cursor)}. Pages are
   * read as the stream needs them.
   */
  public static <T> Stream<T> stream(Function<Cursor, Page<T>> listing) {
    return Stream.iterate(
            listing.apply(Cursor.first(Cursor.MAX_SIZE)),
            Objects::nonNull,
            page -> page.next.map(listing).orElse(null))
        .flatMap(page -> page.items.stream());
  }

  public <R> Page<R> map(Function<? super T, ? extends R> change) {
    return new Page<>(items.stream().<R>map(change).toList(), next);
  }
}
