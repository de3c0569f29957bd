package dev.cinnabar.social;

import static java.util.stream.Collectors.toSet;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.TagWrites.Edit;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tags on items, such as products or users, and the items that match a {@link TagFilter}.
 *
 * <pre>{@code
 * var phones = Tags.of(cinnabar, "phones");
 * phones.add("pixel", "os:android", "memory:8", "sale");
 * Page<String> found = phones.find(TagFilter.allOf("sale"), Cursor.first(20));
 * }</pre>
 *
 * <p>Any string is a tag. One with a colon is also a value of the facet named before it. An item
 * exists while it has a tag, and may have 100. A change of one item is atomic in both directions.
 */
public final class Tags {
  private static final Step ZRANGE = Step.readCommand("ZRANGE");

  /** The most items that a bulk call has in flight. */
  private static final int WAVE = 8192;

  private final Kit kit;
  private final TagWrites writes;
  private final EvictionCheck eviction;

  private Tags(Kit kit, EvictionCheck eviction) {
    this.kit = kit;
    this.eviction = eviction;
    writes = new TagWrites(kit);
  }

  public static Tags of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static SocialBuilder<Tags> builder(Cinnabar cinnabar, String name) {
    return new SocialBuilder<>(cinnabar.kit("tags", name), Tags::new);
  }

  /**
   * Tags an item, and tells whether any of the tags was new to it.
   *
   * @throws RefusedException if it would have more than 100. It stays as it was
   */
  public boolean add(String item, String... tags) {
    eviction.require();
    return kit.run(writes.changing(Edit.adding(item, List.of(tags)))).asBoolean();
  }

  /**
   * Tags any number of items, and counts the tags that were new. If it throws, some items may have
   * theirs; it is safe to repeat.
   */
  public long addAll(Map<String, ? extends Collection<String>> tagsByItem) {
    List<Edit> edits = new ArrayList<>();
    tagsByItem.forEach((item, tags) -> edits.add(Edit.adding(item, tags)));
    eviction.require();
    return Portions.of(edits, WAVE).stream()
        .flatMap(wave -> kit.runAll(writes.addingAll(wave)).stream())
        .mapToLong(Reply::asLong)
        .sum();
  }

  /** Takes tags off an item, and tells whether it had any of them. */
  public boolean remove(String item, String... tags) {
    Edit edit = new Edit(item, Set.of(), Edit.distinct(List.of(tags)));
    return kit.run(writes.changing(edit)).asBoolean();
  }

  /** Replaces all of an item's tags at once, and tells whether that changed any. */
  public boolean set(String item, Collection<String> tags) {
    Set<String> wanted = Edit.distinct(tags);
    if (!wanted.isEmpty()) {
      eviction.require();
    }
    Reply changes = Reply.NULL;
    // A step must be told its keys, so it refuses if the item gained a tag since the reading.
    while (changes.isNull()) {
      Set<String> unwanted =
          tagsOf(item).stream().filter(tag -> !wanted.contains(tag)).collect(toSet());
      changes = kit.run(writes.replacing(new Edit(item, wanted, unwanted)));
    }
    return changes.asBoolean();
  }

  /** Takes all tags off an item, and tells whether it had any. */
  public boolean removeItem(String item) {
    return set(item, List.of());
  }

  /** An item's tags, sorted. */
  public List<String> tagsOf(String item) {
    return kit.run(ZRANGE.on(kit.keys().subject(item)).with(0, -1)).asStrings().stream()
        .map(Escapes::unescape)
        .sorted()
        .toList();
  }

  /**
   * The items that match, roughly in the order in which they were first tagged. One that matches
   * throughout is listed once. A page may be short.
   */
  public Page<String> find(TagFilter filter, Cursor cursor) {
    return new TagSearch(kit, filter).page(cursor);
  }

  /** How many items match. */
  public long count(TagFilter filter) {
    AtomicLong count = new AtomicLong();
    new TagSearch(kit, filter)
        .forEachRound(
            windows -> windows.forEach(window -> count.addAndGet(window.matches.cardinality())));
    return count.get();
  }

  /**
   * The numbers to show beside check boxes: by facet and value, how many items match and have that
   * value. What {@link TagFilter#facets} chose in a facet does not narrow that facet's own counts.
   * Values are sorted, and include all that any item has.
   *
   * @throws IllegalArgumentException if a facet has more than 1,000 values
   */
  public Map<String, Map<String, Long>> countFacets(TagFilter filter, String... facets) {
    return new Facets(kit).count(filter, List.of(facets));
  }
}
