package dev.cinnabar.geo;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where {@link Places} looks, and for what. It covers the whole Earth unless it is given an area.
 * Each method returns a new search, so one can be kept and shared.
 *
 * <pre>{@code
 * Search.from(here).within(Distance.ofKilometers(3)).filter(shop -> open.contains(shop.id()))
 * }</pre>
 */
public final class Search {
  /** Exactly one of the center and the place is set. */
  final @Nullable Position center;

  final @Nullable String place;
  final Area area;
  final Predicate<Nearby> filter;

  private Search(
      @Nullable Position center, @Nullable String place, Area area, Predicate<Nearby> filter) {
    this.center = center;
    this.place = place;
    this.area = area;
    this.filter = filter;
  }

  public static Search from(Position center) {
    return new Search(requireNonNull(center, "center"), null, Area.EVERYWHERE, any -> true);
  }

  /** A search from a place, which omits it. It finds nothing if that place is absent or stale. */
  public static Search from(String id) {
    return new Search(null, requireNonNull(id, "id"), Area.EVERYWHERE, any -> true);
  }

  /** This search in a circle, with its edge. It replaces any other area. */
  public Search within(Distance radius) {
    return new Search(center, place, Area.circle(radius), filter);
  }

  /**
   * This search in a box about the center, with its edge. It replaces any other area.
   *
   * @param width from west to east, measured at the latitude of each place, as Redis does
   */
  public Search withinBox(Distance width, Distance height) {
    return new Search(center, place, Area.box(width, height), filter);
  }

  /**
   * This search for the places that pass a test, and any earlier one. It applies before the limit.
   * The test runs on the caller's thread, nearest first, and only until enough have passed.
   */
  public Search filter(Predicate<? super Nearby> test) {
    return new Search(center, place, area, filter.and(test));
  }
}
