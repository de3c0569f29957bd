package dev.cinnabar.engine.structure.list;

import static dev.cinnabar.engine.structure.list.End.LEFT;
import static dev.cinnabar.engine.structure.list.End.RIGHT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListValueTest {
  private static final int[] LENGTHS = {0, 40, 254, 255, 256, 999, 3000, 9000};

  private final Random random = new Random(7);
  private final Layout layout = new Layout(random);

  /** A list, and what it should hold. */
  private record Pair(ListValue list, List<String> model) {
    Pair copy() {
      return new Pair(list.copy(), new ArrayList<>(model));
    }

    /** As the keyspace does between two commands. */
    Pair repacked() {
      Region region = list.packed();
      return region == null ? this : new Pair(ListValue.TYPE.unpack(region.copy()), model);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, -1, 0, 1, 3, 20})
  void agreesWithAModelAndLeavesItsCopiesAlone(int nodeSize) {
    layout.listNodeSize = nodeSize;
    Pair[] pairs = new Pair[3];
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = new Pair(ListValue.TYPE.create(), new ArrayList<>());
    }
    for (int step = 0; step < 6000; step++) {
      int chosen = random.nextInt(pairs.length);
      change(pairs[chosen], step / 500 % 2 == 0);
      pairs[chosen] = pairs[chosen].repacked();
      check(pairs[random.nextInt(pairs.length)]);
      if (random.nextInt(40) == 0) {
        pairs[random.nextInt(pairs.length)] = pairs[chosen].copy();
      }
    }
  }

  private void change(Pair pair, boolean growing) {
    ListValue list = pair.list();
    List<String> model = pair.model();
    End end = random.nextBoolean() ? LEFT : RIGHT;
    String element = element();
    switch (model.isEmpty() ? 0 : random.nextInt(growing ? 7 : 5)) {
      case 1 -> {
        int count = random.nextInt(1 + Math.min(model.size(), growing ? 3 : 60));
        list.drop(end, count, layout);
        int from = end == LEFT ? 0 : model.size() - count;
        model.subList(from, from + count).clear();
      }
      case 2 -> {
        int index = random.nextInt(model.size());
        list.set(index, Bytes.of(element), layout);
        model.set(index, element);
      }
      case 3 -> {
        String pivot = element();
        int index = model.indexOf(pivot);
        assertThat(list.insert(end, Bytes.of(pivot), Bytes.of(element), layout))
            .isEqualTo(index >= 0);
        if (index >= 0) {
          model.add(end == LEFT ? index : index + 1, element);
        }
      }
      case 4 -> remove(pair, end, element, growing || random.nextBoolean() ? 2 : Long.MAX_VALUE);
      default -> {
        for (int i = random.nextInt(5); i >= 0; i--, element = element()) {
          list.push(end, Bytes.of(element), layout);
          model.add(end == LEFT ? 0 : model.size(), element);
        }
      }
    }
  }

  private void remove(Pair pair, End from, String element, long most) {
    List<String> model = pair.model();
    int removed = 0;
    for (; removed < most && model.contains(element); removed++) {
      model.remove(from == LEFT ? model.indexOf(element) : model.lastIndexOf(element));
    }
    assertThat(pair.list().remove(from, Bytes.of(element), most, layout)).isEqualTo(removed);
  }

  private String element() {
    return random.nextInt(8) == 0
        ? "\u00ff".repeat(LENGTHS[random.nextInt(LENGTHS.length)])
        : "element " + random.nextInt(12);
  }

  private void check(Pair pair) {
    pair.list().checkInvariants();
    int size = pair.model().size();
    assertThat(read(pair.list(), LEFT, 0)).isEqualTo(pair.model());
    int skipped = random.nextInt(size + 1);
    assertThat(read(pair.list(), LEFT, skipped)).isEqualTo(pair.model().subList(skipped, size));
    List<String> backwards = read(pair.list(), RIGHT, skipped);
    Collections.reverse(backwards);
    assertThat(backwards).isEqualTo(pair.model().subList(0, size - skipped));
  }

  private static List<String> read(ListValue list, End from, int skipped) {
    List<String> elements = new ArrayList<>();
    list.forEach(
        from,
        skipped,
        Integer.MAX_VALUE,
        (array, offset, length) -> elements.add(new String(array, offset, length, ISO_8859_1)));
    return elements;
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100, 1500, 4100})
  void takesLittleMoreThanItsElements(int length) {
    ListValue list = ListValue.TYPE.create();
    int count = 1_000_000 / length;
    for (int i = 0; i < count; i++) {
      list.push(i % 2 == 0 ? LEFT : RIGHT, new byte[length], layout);
    }
    assertThat(list.memory()).isLessThan((long) (1.05 * count * Node.sizeOf(length)));
  }

  @Test
  void givesBackTheRoomOfRemovedElementsUntilItIsPackedAgain() {
    ListValue list = ListValue.TYPE.create();
    for (int i = 0; i < 100_000; i++) {
      list.push(RIGHT, Bytes.of(i % 100 == 0 ? "keep" : "drop"), layout);
    }
    assertThat(list.remove(LEFT, Bytes.of("drop"), Long.MAX_VALUE, layout)).isEqualTo(99_000);
    assertThat(list.memory()).isLessThan(1000L * Node.sizeOf(4) + 300);
    list.drop(LEFT, 990, layout);
    assertThat(list.packed()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 390, 400, 405, 810, 819, 20_000})
  void aQueueOfAnyLengthRarelyAllocates(int length) {
    ListValue list = ListValue.TYPE.create();
    Set<byte[]> arrays = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int i = 0; i < length + 20_000; i++) {
      list.push(LEFT, new byte[8], layout);
      list.drop(RIGHT, i < length ? 0 : 1, layout);
      list.forEach(LEFT, 0, 1, (array, offset, size) -> arrays.add(array));
    }
    assertThat(arrays.stream().mapToLong(array -> array.length).sum())
        .isLessThan(8L * (length + 20_000) * Node.sizeOf(8));
  }

  @ParameterizedTest
  @EnumSource(End.class)
  void neverMovesAHugeElement(End end) {
    byte[] huge = new byte[100_000];
    ListValue list = ListValue.TYPE.create();
    list.push(end, huge, layout);
    Set<byte[]> homes = Collections.newSetFromMap(new IdentityHashMap<>());
    list.forEach((array, offset, length) -> homes.add(array));
    ListValue copy = list.copy();
    copy.insert(end, huge, Bytes.of("a"), layout);
    copy.remove(end, Bytes.of("a"), 1, layout);
    copy.push(end, Bytes.of("b"), layout);
    copy.drop(end, 1, layout);
    copy.forEach((array, offset, length) -> homes.add(array));
    assertThat(homes).hasSize(1);
  }
}
