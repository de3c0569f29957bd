package dev.cinnabar.engine.structure.set;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetAlgebraTest {
  private final Random random = new Random(3);
  private final Layout layout = new Layout(random);
  private final SetAlgebra algebra = new SetAlgebra(layout, bytes -> {});
  private final List<SetValue> sets = new ArrayList<>();
  private final List<Set<String>> models = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"10, 12, 100", "100, 5, 100", "1000, 12, 20", "30000, 3, 3"})
  void agreesWithJavasSetsWhateverTheirFormsAndNumber(int universe, int mostSets, int rounds) {
    for (int round = 0; round < rounds; round++) {
      sets.clear();
      models.clear();
      // Many small sets after a large one make a difference merge them.
      boolean lopsided = round % 3 == 2;
      for (int i = 0, count = 1 + random.nextInt(mostSets); i < count; i++) {
        addSet(universe, random.nextInt(lopsided && i > 0 ? universe / 10 : 2 * universe));
      }
      Set<String> common = fold(Set::retainAll);
      check(algebra.intersection(sets, Long.MAX_VALUE), common);
      assertThat(lent(algebra.intersection(sets, 3)))
          .hasSize(Math.min(3, common.size()))
          .allMatch(common::contains);
      check(algebra.union(sets), fold(Set::addAll));
      check(algebra.difference(sets), fold(Set::removeAll));
    }
  }

  private void addSet(int universe, int draws) {
    SetValue set = SetValue.TYPE.create();
    Set<String> model = new HashSet<>();
    boolean withText = random.nextBoolean();
    for (int i = 0; i < draws; i++) {
      String member = withText && i == 0 ? "text" : Integer.toString(random.nextInt(universe));
      set.add(Bytes.of(member), layout);
      model.add(member);
    }
    sets.add(set);
    models.add(model);
  }

  private Set<String> fold(BiConsumer<Set<String>, Set<String>> operation) {
    Set<String> result = new HashSet<>(models.get(0));
    models.subList(1, models.size()).forEach(other -> operation.accept(result, other));
    return result;
  }

  private static List<String> lent(Combination combination) {
    List<String> lent = new ArrayList<>();
    combination.lendAll(
        (array, offset, length) ->
            lent.add(Bytes.text(Arrays.copyOfRange(array, offset, offset + length))));
    assertThat(lent).hasSize(combination.size());
    return lent;
  }

  private void check(Combination combination, Set<String> expected) {
    List<String> lent = lent(combination);
    assertThat(lent).hasSameSizeAs(expected);
    assertThat(new HashSet<>(lent)).isEqualTo(expected);
    SetValue stored = algebra.toSet(combination);
    assertThat(stored.size()).isEqualTo(expected.size());
    assertThat(expected).allMatch(member -> stored.contains(Bytes.of(member)));
  }
}
