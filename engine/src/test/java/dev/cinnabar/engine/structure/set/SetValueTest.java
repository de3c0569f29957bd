package dev.cinnabar.engine.structure.set;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SetValueTest {
  private static final long[] EDGES = {
    0, Short.MAX_VALUE, Short.MIN_VALUE, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE
  };
  private static final String[] NOT_INTEGERS = {"", "-0", "01", "+1", "a", "x".repeat(300)};

  private final Random random = new Random(5);
  private final Layout layout = new Layout(random);

  @Test
  void agreesWithAModelInEveryFormAndLeavesItsCopiesAlone() {
    Set<String> encodings = new HashSet<>();
    for (int round = 0; round < 300; round++) {
      layout.setMaxIntegers = random.nextInt(40);
      layout.setMaxEntries = random.nextInt(40);
      layout.setMaxValue = random.nextBoolean() ? 10 : 1000;
      SetValue set = SetValue.TYPE.create();
      Set<String> model = new HashSet<>();
      for (int stage = 0; stage < 8; stage++) {
        SetValue frozen = set.copy();
        Set<String> frozenModel = Set.copyOf(model);
        change(set, model, stage);
        check(set, model);
        check(frozen, frozenModel);
        encodings.add(set.encoding(layout));
        Region region = set.packed();
        set = region == null ? set : SetValue.TYPE.unpack(region.copy());
      }
    }
    assertThat(encodings).containsExactlyInAnyOrder("intset", "listpack", "hashtable");
  }

  /** Later stages bring wider integers, and the last ones bring text. */
  private void change(SetValue set, Set<String> model, int stage) {
    for (int step = 0; step < 10; step++) {
      String member =
          random.nextInt(8) < stage - 5
              ? NOT_INTEGERS[random.nextInt(NOT_INTEGERS.length)]
              : Long.toString(
                  EDGES[random.nextInt(Math.min(stage + 1, EDGES.length))] + random.nextInt(5) - 2);
      assertThat(set.contains(Bytes.of(member))).isEqualTo(model.contains(member));
      if (random.nextInt(3) == 0) {
        assertThat(set.remove(Bytes.of(member))).isEqualTo(model.remove(member));
      } else {
        assertThat(set.add(Bytes.of(member), layout)).isEqualTo(model.add(member));
      }
    }
  }

  private static void check(SetValue set, Set<String> model) {
    set.checkInvariants();
    List<String> members = new ArrayList<>();
    set.forEach(member -> members.add(Bytes.text(member.bytes())));
    assertThat(members).containsExactlyInAnyOrderElementsOf(model);
    if (set.holdsIntegers()) {
      assertThat(members).isSortedAccordingTo(Comparator.comparingLong(Long::parseLong));
    }
  }

  @Test
  void smallIntegersTakeTwoBytesEach() {
    SetValue set = SetValue.TYPE.create();
    for (int i = 0; i < 500; i++) {
      set.add(Bytes.of(Integer.toString(i - 250)), layout);
    }
    assertThat(set.packed().length()).isEqualTo(Integer.BYTES + 500 * Short.BYTES);
  }
}
