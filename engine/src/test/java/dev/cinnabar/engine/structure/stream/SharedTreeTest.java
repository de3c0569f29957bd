package dev.cinnabar.engine.structure.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SharedTreeTest {
  private record Pair(SharedTree<Integer, Integer> tree, TreeMap<Integer, Integer> model) {
    void check(int key) {
      tree.checkInvariants();
      assertThat(tree).containsExactlyElementsOf(model.values());
      assertThat(tree.from(key)).containsExactlyElementsOf(model.tailMap(key).values());
    }
  }

  private static Integer valueOf(Map.Entry<Integer, Integer> entry) {
    return entry == null ? null : entry.getValue();
  }

  @Test
  void behavesAsASortedMapAndLeavesItsCopiesAlone() {
    Random random = new Random(1);
    SharedTree<Integer, Integer> tree = new SharedTree<>();
    TreeMap<Integer, Integer> model = new TreeMap<>();
    List<Pair> copies = new ArrayList<>();
    Owner owner = new Owner(0);
    for (int step = 0; step < 80_000; step++) {
      int key = random.nextInt(3000);
      boolean growing = step / 20_000 % 2 == 0;
      if (random.nextInt(100) < (growing ? 80 : 1)) {
        tree.put(key, step, owner);
        model.put(key, step);
      } else {
        assertThat(tree.remove(key, owner)).isEqualTo(model.remove(key));
      }
      int probe = random.nextInt(3002) - 1;
      assertThat(tree.floor(probe)).isEqualTo(valueOf(model.floorEntry(probe)));
      assertThat(tree.higher(probe)).isEqualTo(valueOf(model.higherEntry(probe)));
      if (step % 5000 == 0) {
        copies.add(new Pair(tree.copy(), new TreeMap<>(model)));
        owner = new Owner(owner.bytes);
      }
    }
    copies.add(new Pair(tree, model));
    copies.forEach(pair -> pair.check(random.nextInt(3000)));
    assertThat(owner.bytes).isEqualTo(tree.measureNodes());
  }

  @Test
  void isDenseWhenFilledInOrderAndShrinksWhenThinned() {
    SharedTree<Integer, Integer> tree = new SharedTree<>();
    Owner owner = new Owner(0);
    for (int key = 0; key < 100_000; key++) {
      tree.put(key, key, owner);
    }
    assertThat(owner.bytes).isLessThan(11L * tree.size());
    for (int key = 0; key < 100_000; key++) {
      if (key % 50 != 0) {
        tree.remove(key, owner);
      }
    }
    assertThat(owner.bytes).isLessThan(50L * tree.size());
  }
}
