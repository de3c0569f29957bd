package dev.cinnabar.social;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.check.Require;
import dev.cinnabar.step.Escapes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Which items of {@link Tags} to find or count. It is immutable, and names at most 200 tags.
 *
 * <pre>{@code
 * TagFilter.allOf("sale").and(TagFilter.noneOf("used"))
 * }</pre>
 */
public final class TagFilter {
  static final int MAX_TAGS = 200;

  /** Ends the facet's name in a tag such as {@code os:android}. */
  static final char FACET_END = ':';

  /** An item must have one of these tags. They may be what was chosen in a facet. */
  record Clause(List<String> tags, Optional<String> facet) {}

  final List<Clause> clauses;
  final List<String> excluded;

  private TagFilter(List<Clause> clauses, List<String> excluded) {
    this.clauses = clauses.stream().distinct().toList();
    this.excluded = sorted(excluded);
    Require.between("The number of tags in a filter", size(), 0, MAX_TAGS);
  }

  /** Items that have every one of these tags. Without any, all items. */
  public static TagFilter allOf(String... tags) {
    return new TagFilter(sorted(List.of(tags)).stream().map(TagFilter::having).toList(), List.of());
  }

  /** Items that have at least one of these tags. Without any, no item. */
  public static TagFilter anyOf(String... tags) {
    return new TagFilter(List.of(new Clause(sorted(List.of(tags)), Optional.empty())), List.of());
  }

  /** Items that have none of these tags. */
  public static TagFilter noneOf(String... tags) {
    return new TagFilter(List.of(), List.of(tags));
  }

  /**
   * What ticking boxes means. Of the chosen tags of one facet, such as {@code os:android} and
   * {@code os:ios}, an item must have one; and so for every facet. A tag without a facet is
   * required. With nothing chosen, all items match.
   */
  public static TagFilter facets(Collection<String> chosen) {
    List<Clause> clauses = new ArrayList<>();
    Map<String, List<String>> byFacet = new TreeMap<>();
    for (String tag : sorted(chosen)) {
      int end = tag.indexOf(FACET_END);
      if (end < 0) {
        clauses.add(having(tag));
      } else {
        byFacet.computeIfAbsent(tag.substring(0, end), facet -> new ArrayList<>()).add(tag);
      }
    }
    byFacet.forEach((facet, tags) -> clauses.add(new Clause(tags, Optional.of(facet))));
    return new TagFilter(clauses, List.of());
  }

  /** Items that match both filters. */
  public TagFilter and(TagFilter other) {
    return new TagFilter(
        Stream.concat(clauses.stream(), other.clauses.stream()).toList(),
        Stream.concat(excluded.stream(), other.excluded.stream()).toList());
  }

  /** This filter, with nothing chosen in one facet. */
  TagFilter without(String facet) {
    return new TagFilter(
        clauses.stream().filter(clause -> !clause.facet().equals(Optional.of(facet))).toList(),
        excluded);
  }

  int size() {
    return excluded.size() + clauses.stream().mapToInt(clause -> clause.tags().size()).sum();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TagFilter that
        && clauses.equals(that.clauses)
        && excluded.equals(that.excluded);
  }

  @Override
  public int hashCode() {
    return 31 * clauses.hashCode() + excluded.hashCode();
  }

  /** Differs between filters that differ, so a cursor can tell its own. */
  @Override
  public String toString() {
    return Stream.concat(
            clauses.stream().map(clause -> "any" + spelled(clause.tags())),
            Stream.of("none" + spelled(excluded)))
        .collect(joining(" and "));
  }

  private static String spelled(List<String> tags) {
    return tags.stream().map(tag -> "[" + Escapes.escape(tag) + "]").collect(joining());
  }

  private static Clause having(String tag) {
    return new Clause(List.of(tag), Optional.empty());
  }

  private static List<String> sorted(Collection<String> tags) {
    return List.copyOf(tags).stream().distinct().sorted().toList();
  }
}
