package dev.cinnabar.social;

import static dev.cinnabar.social.Listings.EFFORT;
import static dev.cinnabar.social.Listings.all;
import static dev.cinnabar.social.Listings.ids;
import static dev.cinnabar.social.Listings.inPagesOf;
import static dev.cinnabar.social.TagFilter.allOf;
import static dev.cinnabar.social.TagFilter.anyOf;
import static dev.cinnabar.social.TagFilter.noneOf;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TagsTest {
  private static final List<String> TAGS =
      List.of("os:a", "os:b", "os:", "cpu:4", "cpu:8:x", "os", "os%3Aa", "{}:张三", "", "\uD83D");

  @OnEveryBackend
  void facetsAreOrWithinOneAndAndAcross(Store store) {
    Cinnabar cinnabar = store.open();

    var phones = Tags.of(cinnabar, "phones");
    phones.add("pixel", "os:android", "memory:8", "sale");
    phones.add("galaxy", "os:android", "memory:12");
    phones.add("iphone", "os:ios", "memory:8", "used");

    var ticked = TagFilter.facets(List.of("os:android", "os:ios", "memory:8"));
    Page<String> found = phones.find(ticked, Cursor.first(20)); // pixel and iphone
    var counts = phones.countFacets(ticked, "os", "memory");
    long unused = phones.count(ticked.and(TagFilter.noneOf("used"))); // 1

    assertThat(found.items()).containsExactlyInAnyOrder("pixel", "iphone");
    assertThat(found.next()).isEmpty();
    assertThat(counts).hasToString("{os={android=1, ios=1}, memory={12=1, 8=2}}");
    assertThat(unused).isOne();
  }

  @OnEveryBackend
  void agreesWithAMapOfSets(Store store) {
    Tags tags = Tags.builder(store.open(), "things").shards(3).build();
    List<String> items = Stream.concat(AwkwardIds.ALL.stream(), ids("i", 300).stream()).toList();
    Map<String, Set<String>> model = new HashMap<>();
    Random random = new Random(5);
    items.forEach(item -> model.put(item, new HashSet<>(some(random, 5))));
    assertThat(tags.addAll(model)).isEqualTo(model.values().stream().mapToLong(Set::size).sum());
    for (int step = 1; step <= 200 * EFFORT; step++) {
      String item = items.get(random.nextInt(random.nextBoolean() ? 10 : items.size()));
      Set<String> has = model.get(item);
      Set<String> had = Set.copyOf(has);
      List<String> some = some(random, 4);
      boolean changed;
      switch (random.nextInt(4)) {
        case 0 -> {
          has.addAll(some);
          changed = tags.add(item, some.toArray(String[]::new));
        }
        case 1 -> {
          has.removeAll(some);
          changed = tags.remove(item, some.toArray(String[]::new));
        }
        case 2 -> {
          has.clear();
          has.addAll(some);
          changed = tags.set(item, some);
        }
        default -> {
          has.clear();
          changed = tags.removeItem(item);
        }
      }
      assertThat(changed).isEqualTo(!has.equals(had));
      assertThat(tags.tagsOf(item)).isEqualTo(has.stream().sorted().toList());
      if (step % 5 == 0) {
        assertARandomQueryAgrees(tags, model, random);
      }
    }
  }

  private static void assertARandomQueryAgrees(
      Tags tags, Map<String, Set<String>> model, Random random) {
    List<String> all = some(random, 2);
    List<String> none = some(random, 2);
    List<String> any = random.nextBoolean() ? TAGS : some(random, 6);
    List<String> systems = TAGS.subList(0, random.nextInt(3));
    TagFilter filter =
        allOf(all.toArray(String[]::new))
            .and(noneOf(none.toArray(String[]::new)))
            .and(anyOf(any.toArray(String[]::new)))
            .and(TagFilter.facets(systems));
    Predicate<Set<String>> apartFromOs =
        has ->
            has.containsAll(all)
                && Collections.disjoint(has, none)
                && !Collections.disjoint(has, any);
    Predicate<Set<String>> matches =
        apartFromOs.and(has -> systems.isEmpty() || !Collections.disjoint(has, systems));
    List<String> found = model.keySet().stream().filter(id -> matches.test(model.get(id))).toList();

    assertThat(inPagesOf(25, cursor -> tags.find(filter, cursor)))
        .containsExactlyInAnyOrderElementsOf(found);
    assertThat(tags.count(filter)).isEqualTo(found.size());
    assertThat(tags.countFacets(filter, "os", "cpu", "{}", "absent"))
        .isEqualTo(
            Map.of(
                "os", tally(model, "os:", apartFromOs),
                "cpu", tally(model, "cpu:", matches),
                "{}", tally(model, "{}:", matches),
                "absent", Map.of()));
  }

  @OnEveryBackend
  void twentyThousandItemsAreFoundAcrossBlocks(Store store) {
    Tags tags = Tags.builder(store.open(), "things").shards(2).build();
    Map<String, List<String>> items = new LinkedHashMap<>();
    for (int i = 0; i < 20_000; i++) {
      items.put("i" + i, List.of("third:" + i % 3, i < 19_000 ? "early" : "late"));
    }
    assertThat(tags.addAll(items)).isEqualTo(40_000);
    List<String> rare = List.of("i5", "i9001", "i19999");
    rare.forEach(item -> tags.add(item, "rare"));
    // So many tags that each step reads a single block.
    TagFilter wide = noneOf(ids("absent", 199).toArray(String[]::new));

    assertThat(all(cursor -> tags.find(allOf("third:1"), cursor)))
        .hasSize(6667)
        .doesNotHaveDuplicates()
        .allMatch(item -> items.get(item).contains("third:1"));
    assertThat(inPagesOf(1, cursor -> tags.find(allOf("rare"), cursor))).isEqualTo(rare);
    assertThat(tags.find(noneOf("early"), Cursor.first(1000)).items()).hasSize(1000);
    assertThat(tags.count(allOf())).isEqualTo(20_000);
    assertThat(tags.count(anyOf())).isZero();
    assertThat(tags.count(allOf("early", "late"))).isZero();
    assertThat(tags.countFacets(wide.and(allOf("early")), "third"))
        .hasToString("{third={0=6334, 1=6333, 2=6333}}");
  }

  @Test
  void longSearchGivesAShortPageAndGoesOn() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Tags tags = Tags.builder(cinnabar, "things").shards(1).build();
      tags.addAll(
          ids("i", 8 * TagWindow.BLOCK).stream().collect(toMap(id -> id, id -> List.of("t0"))));
      tags.add("last", "other");
      TagFilter wide = noneOf(ids("t", 200).toArray(String[]::new));

      Page<String> first = tags.find(wide, Cursor.first(10));

      assertThat(first.items()).isEmpty();
      assertThat(tags.find(wide, first.next().orElseThrow())).isEqualTo(Page.last(List.of("last")));
    }
  }

  @OnEveryBackend
  void racingReplacementsNeverMix(Store store) {
    List<Tags> clients = List.of(Tags.of(store.open(), "t"), Tags.of(store.open(), "t"));

    Crowd.run(
        6,
        thread -> {
          Tags tags = clients.get(thread % 2);
          for (int i = 0; i < 10; i++) {
            tags.set("phone", List.of("os:" + thread, "cpu:" + i));
            assertThat(tags.tagsOf("phone")).hasSize(2);
          }
          return thread;
        });

    assertThat(clients.get(0).countFacets(allOf(), "os").get("os")).hasSize(1);
  }

  @OnEveryBackend
  void badInputIsRefusedByValueAndChangesNothing(Store store) {
    Tags tags = Tags.of(store.open(), "things");
    List<String> serials = ids("serial:", 1001);
    tags.set("full", serials.subList(0, 100));
    tags.addAll(serials.stream().collect(toMap(serial -> serial, List::of)));
    Cursor ofAll = tags.find(allOf(), Cursor.first(1)).next().orElseThrow();

    assertThatThrownBy(() -> tags.add("full", "more"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("'full' would have 101");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tags.set("other", serials))
        .withMessageContaining("1001");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TagFilter.facets(serials))
        .withMessageContaining("1001");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tags.countFacets(allOf(), "serial"))
        .withMessageContaining("'serial'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tags.countFacets(allOf(), "os:ios"))
        .withMessageContaining("colon");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> tags.find(noneOf("x"), ofAll))
        .withMessageContaining(ofAll.token());
    assertThat(tags.count(allOf("more"))).isZero();
    assertThat(tags.tagsOf("full")).hasSize(100);
  }

  private static List<String> some(Random random, int fewerThan) {
    return random.ints(random.nextInt(fewerThan), 0, TAGS.size()).mapToObj(TAGS::get).toList();
  }

  private static Map<String, Long> tally(
      Map<String, Set<String>> model, String prefix, Predicate<Set<String>> matches) {
    Map<String, Long> counts = new TreeMap<>();
    for (Set<String> has : model.values()) {
      for (String tag : has) {
        if (tag.startsWith(prefix)) {
          counts.merge(tag.substring(prefix.length()), matches.test(has) ? 1L : 0L, Long::sum);
        }
      }
    }
    return counts;
  }
}
