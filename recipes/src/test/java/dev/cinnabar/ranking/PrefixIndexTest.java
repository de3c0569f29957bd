package dev.cinnabar.ranking;

import static dev.cinnabar.ranking.LeaderboardTest.assertRefused;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrefixIndexTest {
  /** Reads in small pages, so that cursors have to carry every kind of term. */
  private static List<String> find(PrefixIndex index, String first, String last) {
    return Page.stream(at -> index.between(first, last, new Cursor(at.token(), 3))).toList();
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    var names = PrefixIndex.of(cinnabar, "names");
    names.addAll(List.of("Adam", "adam", "Émile", "张三"));
    Page<String> found = names.startingWith("a", Cursor.first(10)); // Adam, adam

    var phones = PrefixIndex.of(cinnabar, "phones");
    phones.addAll(List.of("13100000000", "13200000000", "13499999999"));
    Page<String> block = phones.between("132", "134", Cursor.first(10)); // the last two

    assertThat(found).isEqualTo(Page.last(List.of("Adam", "adam")));
    assertThat(names.startingWith("张", Cursor.first(10)).items()).containsExactly("张三");
    assertThat(block.items()).containsExactly("13200000000", "13499999999");
    names.clear();
    assertThat(store.keys()).hasSize(1);
  }

  @OnEveryBackend
  void searchIgnoresCaseAccentsAndWidth(Store store) {
    PrefixIndex index = PrefixIndex.of(store.open(), "names");
    index.addAll(
        List.of("Émile", "E\u0301mile", "Straße", "ΟΔΟΣΤΡΩΜΑ", "İzmir", "Ｔokyo", "😀x", "한글"));

    assertThat(find(index, "emi", "emi")).containsExactlyInAnyOrder("Émile", "E\u0301mile");
    for (String prefix : List.of("STRASS", "straẞ", "οδος", "iz", "to", "😀", "하")) {
      assertThat(index.count(prefix)).as(prefix).isOne();
    }
  }

  @OnEveryBackend
  void anyStringIsATerm(Store store) {
    PrefixIndex index = PrefixIndex.of(store.open(), "{a}b");
    List<String> terms = new ArrayList<>(AwkwardIds.ALL);
    terms.addAll(List.of("", "\0", "a\0b", "\uDE00", "\uDBFF\uDFFF", "(", "[", "-", "+"));

    assertThat(index.addAll(terms)).isEqualTo(terms.size());
    assertThat(find(index, "", "")).containsExactlyInAnyOrderElementsOf(terms);
    assertThat(terms).allMatch(term -> find(index, term, term).contains(term));
    assertThat(find(index, "a%", "a%")).containsExactly("a%3Ab");
  }

  @OnEveryBackend
  void agreesWithASortedSet(Store store) {
    PrefixIndex index = PrefixIndex.of(store.open(), "words");
    Set<String> model =
        new TreeSet<>(
            Comparator.comparing(PrefixIndexTest::lower).thenComparing(Comparator.naturalOrder()));
    Random random = new Random(1);
    for (int step = 0; step < 200; step++) {
      String word = word(random, 4);
      switch (random.nextInt(5)) {
        case 0 -> assertThat(index.remove(word)).isEqualTo(model.remove(word));
        case 1 -> assertThat(index.contains(word)).isEqualTo(model.contains(word));
        default -> assertThat(index.add(word)).isEqualTo(model.add(word));
      }
      String first = word(random, 3);
      String last = word(random, 3);
      if (step % 4 == 0 && !isPast(first, last)) {
        List<String> within =
            model.stream()
                .filter(term -> lower(term).compareTo(lower(first)) >= 0 && !isPast(term, last))
                .toList();
        assertThat(find(index, first, last)).isEqualTo(within);
        assertThat(index.count(first, last)).isEqualTo(within.size());
      }
    }
  }

  private static boolean isPast(String term, String prefix) {
    return lower(term).compareTo(lower(prefix)) > 0 && !lower(term).startsWith(lower(prefix));
  }

  private static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  private static String word(Random random, int longest) {
    String letters = "aAbB !:张";
    return random
        .ints(random.nextInt(longest + 1), 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(joining());
  }

  @OnEveryBackend
  void bulkCallsTakeTwentyThousand(Store store) {
    PrefixIndex index = PrefixIndex.of(store.open(), "phones");
    List<String> phones = IntStream.range(100_000, 120_000).mapToObj(Integer::toString).toList();

    assertThat(index.addAll(phones)).isEqualTo(20_000);
    assertThat(Page.stream(at -> index.startingWith("1", at)).toList()).isEqualTo(phones);
    assertThat(index.removeAll(phones)).isEqualTo(20_000);
    assertThat(index.count()).isZero();
  }

  @Test
  void pagesGoOnAfterTheirLastTermIsRemovedAndBadInputIsRefused() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      PrefixIndex index = PrefixIndex.of(cinnabar, "names");
      index.addAll(List.of("a", "b1", "b2"));
      Cursor second = index.startingWith("b", Cursor.first(1)).next().orElseThrow();
      index.remove("b1");
      assertThat(index.startingWith("b", second)).isEqualTo(Page.last(List.of("b2")));

      String listing = cinnabar.call("KEYS", "*").get(0).asString() + ":b:b";
      assertThat(second.at(listing, "b1")).isEqualTo(second);
      assertRefused("cursor", () -> index.startingWith("b", second.at(listing, "")));
      assertRefused(second.token(), () -> index.startingWith("a", second));
      assertRefused("forged", () -> index.startingWith("b", new Cursor("forged", 1)));
      assertRefused("'b' to 'a'", () -> index.count("b", "a"));
    }
  }
}
