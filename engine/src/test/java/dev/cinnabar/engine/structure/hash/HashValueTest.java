package dev.cinnabar.engine.structure.hash;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.Region;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashValueTest {
  private static final int[] VALUE_LENGTHS = {0, 3, 3, 3, 254, 255, 300};

  private final Random random = new Random(11);
  private final Layout layout = new Layout(random);
  private long now = 1;

  private record Stored(String value, long deadline) {}

  /** A hash, and what it should hold. */
  private record Modelled(HashValue hash, Map<String, Stored> model) {}

  @ParameterizedTest
  @CsvSource({"20, 1000, false", "20, 8, false", "20, 1000, true", "6000, 8, true"})
  void agreesWithAModelAndLeavesItsCopiesAlone(int names, int maxEntries, boolean deadlines) {
    layout.hashMaxEntries = maxEntries;
    layout.hashMaxValue = 1000;
    List<Modelled> all =
        new ArrayList<>(List.of(new Modelled(HashValue.TYPE.create(), new HashMap<>())));
    for (int step = 1; step <= 20_000; step++) {
      Modelled one = all.get(random.nextBoolean() ? 0 : random.nextInt(all.size()));
      change(one, "name" + random.nextInt(names), random.nextInt(deadlines ? 7 : 5));
      if (step % 1000 == 0) {
        all.forEach(HashValueTest::check);
        all.add(1, new Modelled(copyOf(one.hash()), new HashMap<>(one.model())));
        all.subList(Math.min(3, all.size()), all.size()).clear();
      }
    }
  }

  private HashValue copyOf(HashValue hash) {
    Region region = hash.packed();
    return region == null || random.nextBoolean()
        ? hash.copy()
        : HashValue.TYPE.unpack(region.copy());
  }

  private void change(Modelled one, String name, int operation) {
    HashValue hash = one.hash();
    Map<String, Stored> model = one.model();
    Stored old = model.get(name);
    String value =
        Character.toString('a' + random.nextInt(26))
            .repeat(VALUE_LENGTHS[random.nextInt(VALUE_LENGTHS.length)]);
    switch (operation) {
      case 0, 1, 2 -> {
        assertThat(hash.put(Bytes.of(name), Bytes.of(value), layout)).isEqualTo(old == null);
        model.put(name, new Stored(value, NO_DEADLINE));
      }
      case 3 -> {
        hash.update(Bytes.of(name), Bytes.of(value), layout);
        model.put(name, new Stored(value, old == null ? NO_DEADLINE : old.deadline()));
      }
      case 4 -> assertThat(hash.remove(Bytes.of(name))).isEqualTo(model.remove(name) != null);
      case 5 -> {
        if (old != null) {
          long deadline = random.nextInt(5) == 0 ? NO_DEADLINE : now + random.nextInt(model.size());
          hash.setDeadline(Bytes.of(name), deadline, layout);
          model.put(name, new Stored(old.value(), deadline));
        }
      }
      default -> expire(one);
    }
  }

  private void expire(Modelled one) {
    for (byte[] name : one.hash().removeDue(++now, Integer.MAX_VALUE)) {
      assertThat(one.model().remove(Bytes.text(name)).deadline()).isBetween(1L, now);
    }
    assertThat(one.hash().nextDeadline()).isGreaterThan(now);
  }

  private static void check(Modelled one) {
    one.hash().checkInvariants();
    Map<String, Stored> found = new HashMap<>();
    one.hash()
        .forEach(
            field ->
                found.put(
                    Bytes.text(field.name()),
                    new Stored(Bytes.text(field.value()), field.deadline())));
    assertThat(found).isEqualTo(one.model());
    assertThat(one.hash().hasDeadlines())
        .isEqualTo(found.values().stream().anyMatch(stored -> stored.deadline() != NO_DEADLINE));
  }

  @Test
  void memoryFollowsWhatIsHeld() {
    HashValue hash = HashValue.TYPE.create();
    for (int i = 0; i < 5000; i++) {
      hash.put(Bytes.of("name" + i), new byte[100], layout);
    }
    assertThat(hash.memory()).isBetween(5000 * 116L, 5000 * 136L);
    for (int i = 0; i < 5000; i++) {
      hash.remove(Bytes.of("name" + i));
    }
    assertThat(hash.memory()).isLessThan(1000);
  }
}
