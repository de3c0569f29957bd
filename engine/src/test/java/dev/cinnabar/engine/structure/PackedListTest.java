package dev.cinnabar.engine.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PackedListTest {
  @Property(tries = 100, seed = "1")
  void agreesWithAListAndKeepsThePrefixOfItsArray(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    PackedList list = new PackedList(new Region(Bytes.of("key\0\0\0\0"), 3, 7));
    List<String> model = new ArrayList<>();
    for (int step = 0; step < 200; step++) {
      int index = random.nextInt(model.size() + 1);
      int at = list.skip(list.first(), index);
      String text = "" + (char) random.nextInt(256);
      byte[] bytes = Bytes.of(text.repeat(random.nextBoolean() ? step % 4 : 250 + step % 10));
      int action = index == model.size() ? 0 : random.nextInt(3);
      if (action == 0) {
        list.insert(at, bytes, 0, bytes.length);
        model.add(index, Bytes.text(bytes));
      } else if (action == 1) {
        list.replace(at, bytes, 0, bytes.length);
        model.set(index, Bytes.text(bytes));
      } else {
        list.remove(at, 1);
        model.remove(index);
      }
      int found = model.indexOf(Bytes.text(bytes));
      assertThat(list.find(bytes, 0, bytes.length, 1))
          .isEqualTo(found < 0 ? PackedList.ABSENT : list.skip(list.first(), found));
    }
    List<String> actual = new ArrayList<>();
    for (int at = list.first(); at < list.end(); at = list.next(at)) {
      actual.add(Bytes.text(list.get(at)));
    }
    assertThat(actual).isEqualTo(model).hasSize(list.count());
    assertThat(Bytes.text(list.array(), 3)).isEqualTo("key");
  }
}
