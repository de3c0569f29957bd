package dev.cinnabar.engine.structure.zset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortedSetValueTest {
  private static final String[] STEMS = {
    "", "user:0000", "user:", "\u00ff\0", "x".repeat(40), "y".repeat(243)
  };

  private record Member(double score, String name) {}

  private record Pair(SortedSetValue set, Map<String, Double> model) {
    Pair copy() {
      return new Pair(set.copy(), new HashMap<>(model));
    }

    List<Member> expected() {
      return model.entrySet().stream()
          .map(entry -> new Member(entry.getValue(), entry.getKey()))
          .sorted(Comparator.comparingDouble(Member::score).thenComparing(Member::name))
          .toList();
    }
  }

  private final Random random = new Random(7);
  private final Layout layout = new Layout(random);

  @ParameterizedTest
  @CsvSource({"20, 3", "100, 1000", "4000, 1", "4000, 5", "4000, 1000000"})
  void agreesWithAModelAndLeavesItsCopiesAlone(int names, int scores) {
    List<Pair> pairs = new ArrayList<>();
    pairs.add(new Pair(SortedSetValue.TYPE.create(), new HashMap<>()));
    for (int round = 0; round < 16; round++) {
      Pair pair = pairs.get(random.nextInt(pairs.size()));
      pairs.add(pair.copy());
      for (int i = 0; i < names * 2; i++) {
        change(pair, name(names), random.nextInt(scores) - scores / 2);
      }
      checkQueries(pair, name(names), random.nextInt(scores) - scores / 2, scores == 1);
      removeSomeRanks(pair);
    }
    pairs.forEach(SortedSetValueTest::checkContents);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 64, 65, 128, 129, 4097, 9000})
  void buildsInBulkFromAnyOrder(int size) {
    layout.sortedSetMaxValue = 300;
    SortedSetBuilder builder = new SortedSetBuilder(layout);
    Map<String, Double> model = new HashMap<>();
    while (model.size() < size) {
      String name = name(size);
      double score = (random.nextInt(9) - 4) + random.nextInt(3) * 1e-15;
      assertThat(builder.add(Bytes.of(name), score))
          .isEqualTo(model.putIfAbsent(name, score) == null);
    }
    Pair pair = new Pair(builder.build(), model);
    assertThat(pair.set().encoding(layout)).isEqualTo(size <= 128 ? "listpack" : "skiplist");
    checkContents(pair);
    for (int i = 0; i < 500; i++) {
      change(pair, name(size + 1), random.nextInt(9));
    }
    checkContents(pair);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, -1})
  void givesMemoryBackAsARunOfScoresIsTrimmed(int direction) {
    SortedSetValue set = SortedSetValue.TYPE.create();
    for (int i = 0; i < 20_000; i++) {
      byte[] member = Bytes.of("event:" + i);
      set.insert(set.find(member), member, direction * i, layout);
    }
    set.checkInvariants();
    assertThat(set.memory() / set.size()).isLessThan(90);
    set.removeRanks(3, set.size() - 6);
    set.checkInvariants();
    assertThat(set.memory()).isLessThan(4000);
  }

  @Test
  void ordersInfiniteScoresInNodesThatAreNotFull() {
    double[] scores = {Double.NEGATIVE_INFINITY, 0, Double.MAX_VALUE, Double.POSITIVE_INFINITY};
    Pair pair = new Pair(SortedSetValue.TYPE.create(), new HashMap<>());
    for (int i = 0; i < 5000; i++) {
      change(pair, name(200), scores[random.nextInt(scores.length)]);
    }
    checkContents(pair);
    for (double score : scores) {
      checkQueries(pair, name(200), score, false);
    }
  }

  @Test
  void keepsALongMemberInEitherForm() {
    layout.sortedSetMaxValue = 300;
    Pair pair = new Pair(SortedSetValue.TYPE.create(), new HashMap<>());
    for (int length : new int[] {254, 255, 300, 301}) {
      put(pair, "m".repeat(length), -length);
      assertThat(pair.set().packed() != null).isEqualTo(length <= 300);
      checkContents(pair);
    }
  }

  private String name(int names) {
    return STEMS[random.nextInt(STEMS.length)] + random.nextInt(names);
  }

  private void change(Pair pair, String name, double score) {
    if (random.nextInt(4) > 0) {
      put(pair, name, score);
    } else {
      assertThat(pair.set().remove(Bytes.of(name))).isEqualTo(pair.model().remove(name) != null);
    }
  }

  private void put(Pair pair, String name, double score) {
    long place = pair.set().find(Bytes.of(name));
    if (pair.model().put(name, score) == null) {
      pair.set().insert(place, Bytes.of(name), score, layout);
    } else {
      pair.set().rescore(place, score);
    }
  }

  private void removeSomeRanks(Pair pair) {
    int from = random.nextInt(pair.set().size() / 2 + 1);
    int count = random.nextInt(pair.set().size() - from + 1);
    pair.expected().subList(from, from + count).forEach(gone -> pair.model().remove(gone.name()));
    pair.set().removeRanks(from, count);
  }

  private void checkQueries(Pair pair, String name, double score, boolean oneScore) {
    SortedSetValue set = pair.set();
    List<Member> all = pair.expected();
    assertThat(set.countBelow(score, false))
        .isEqualTo(all.stream().filter(member -> member.score() < score).count());
    assertThat(set.countBelow(score, true))
        .isEqualTo(all.stream().filter(member -> member.score() <= score).count());
    if (oneScore) {
      assertThat(set.countBelow(Bytes.of(name), true))
          .isEqualTo(all.stream().filter(member -> member.name().compareTo(name) <= 0).count());
    }
    assertThat(read(set.skimFrom(score)))
        .isEqualTo(all.stream().filter(member -> member.score() >= score).toList());
    int from = random.nextInt(all.size() + 1);
    int count = random.nextInt(all.size() - from + 1);
    List<Member> backwards = read(set.cursor(from, count, true));
    Collections.reverse(backwards);
    assertThat(backwards).isEqualTo(all.subList(from, from + count));
  }

  private static void checkContents(Pair pair) {
    pair.set().checkInvariants();
    assertThat(read(pair.set().cursor())).isEqualTo(pair.expected());
  }

  /** Steps through more than a leaf, and has the rest shown. */
  private static List<Member> read(MemberCursor cursor) {
    List<Member> members = new ArrayList<>();
    while (members.size() < 70 && cursor.next()) {
      members.add(new Member(cursor.score(), Bytes.text(cursor.member())));
    }
    cursor.forEach(
        (array, offset, length, score) ->
            members.add(new Member(score, new String(array, offset, length, ISO_8859_1))));
    return members;
  }
}
