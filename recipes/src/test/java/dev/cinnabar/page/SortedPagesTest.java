package dev.cinnabar.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortedPagesTest {
  private static final Comparator<Scored> ORDER =
      Comparator.comparingDouble(Scored::score).thenComparing(Scored::member);

  @OnEveryBackend
  void pagesNeitherSkipNorRepeatThoughTheirLastMemberGoes(Store store) {
    Cinnabar cinnabar = store.open();
    Kit kit = cinnabar.kit("pages", "ties");
    Random random = new Random(1);
    for (SortedPages pages : SortedPages.values()) {
      Key key = kit.home().common(pages.name());
      List<Scored> all = new ArrayList<>();
      for (int i = 0; i < 200; i++) {
        all.add(new Scored("aB张".charAt(i % 3) + "" + i, 1.7e15 + random.nextInt(5)));
        cinnabar.call("ZADD", key.name(), all.get(i).score(), all.get(i).member());
      }

      List<Scored> seen = new ArrayList<>();
      for (var cursor = Optional.of(Cursor.first(7)); cursor.isPresent(); ) {
        Page<Scored> page = pages.read(kit, key, 1.7e15 + 1, 1.7e15 + 3, cursor.get());
        seen.addAll(page.items());
        if (random.nextBoolean()) {
          cinnabar.call("ZREM", key.name(), seen.get(seen.size() - 1).member());
        }
        cursor = page.next();
      }

      all.removeIf(member -> member.score() < 1.7e15 + 1 || member.score() > 1.7e15 + 3);
      all.sort(pages == SortedPages.ASCENDING ? ORDER : ORDER.reversed());
      assertThat(seen).isEqualTo(all);
      assertThat(Page.stream(cursor -> pages.read(kit, key, cursor)))
          .hasSize((int) cinnabar.call("ZCARD", key.name()).asLong());
    }
  }

  @Test
  void aCursorKeepsAnyTextAndIsSafeInAUrl() {
    Cursor next = Cursor.first(5).at("list", "a:b", "", "张\uD83D");

    assertThat(next.token()).matches("[\\w-]+");
    assertThat(next.position("list", at -> at)).contains(List.of("a:b", "", "张\uD83D"));
  }

  @Test
  void forgedCursorsAndLargePagesAreRefusedByValue() {
    Cursor real = Cursor.first(5).at("list", 1.5, "ann");
    for (Cursor forged :
        List.of(
            new Cursor("nonsense!", 5),
            new Cursor(real.token().substring(4), 5),
            real.at("another list", 1.5, "ann"),
            real.at("list", "NaN", "ann"),
            real.at("list", 1.5))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> SortedPages.lastSeen("list", forged))
          .withMessageContaining(forged.token());
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cursor.first(1001))
        .withMessage("The page size is 1001, but must be from 1 to 1000");
  }
}
