package dev.cinnabar.commerce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Draw.Award;
import dev.cinnabar.commerce.Lottery.Entry;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LotteryTest {
  private static final List<Tier> TIERS =
      List.of(new Tier("car", 1), new Tier("bike", 3), new Tier("mug", 5));

  @AutoClose private static final Cinnabar MEMORY = Cinnabar.open("mem:");

  private static Lottery lottery(Store store) {
    return Lottery.of(store.open(), "spring");
  }

  private static List<String> allWinners(Draw draw) {
    return draw.awards().stream().flatMap(award -> award.winners().stream()).toList();
  }

  @OnEveryBackend
  void entrantsAgreeWithAnOrderedSetUntilItCloses(Store store) {
    Lottery lottery = lottery(store);
    Set<String> model = new LinkedHashSet<>();
    Random random = new Random(7);
    for (int step = 0; step < 80; step++) {
      String id = Names.AWKWARD.get(random.nextInt(Names.AWKWARD.size()));
      assertThat(lottery.hasEntered(id)).isEqualTo(model.contains(id));
      if (random.nextInt(3) == 0) {
        assertThat(lottery.remove(id)).isEqualTo(model.remove(id));
      } else {
        assertThat(lottery.enter(id))
            .isEqualTo(model.add(id) ? Entry.ENTERED : Entry.ALREADY_ENTERED);
      }
    }
    assertThat(lottery.close()).isEqualTo(model.size());

    assertThat(lottery.enter("late")).isEqualTo(Entry.CLOSED);
    assertThatIllegalStateException().isThrownBy(() -> lottery.enterAll(List.of("late")));
    assertThatIllegalStateException().isThrownBy(() -> lottery.remove("a"));
    assertThat(Page.stream(cursor -> lottery.entrants(new Cursor(cursor.token(), 3))))
        .containsExactlyElementsOf(model);
  }

  @OnEveryBackend
  void repeatedDrawGivesTheSameWinnersUntilItIsCleared(Store store) {
    Lottery lottery = lottery(store);
    lottery.enterAll(Names.AWKWARD);
    assertThat(lottery.result()).isEmpty();
    Draw draw = lottery.draw(TIERS);

    assertThat(allWinners(draw)).hasSize(9).doesNotHaveDuplicates().isSubsetOf(Names.AWKWARD);
    assertThat(lottery(store).draw(TIERS)).isEqualTo(draw);
    assertThat(lottery(store).result()).contains(draw);
    assertThatIllegalStateException()
        .isThrownBy(() -> lottery.draw(TIERS.subList(0, 1)))
        .withMessageContaining("bike");

    lottery.clear();
    assertThat(store.keys()).isEmpty();
    assertThat(lottery.enter("")).isEqualTo(Entry.ENTERED);
    assertThat(lottery.draw(List.of(new Tier("a:\n", 2))).winners("a:\n")).containsExactly("");
  }

  @OnEveryBackend
  void withTooFewEntrantsTheTopPrizeGoesFirst(Store store) {
    Cinnabar cinnabar = store.open();
    Lottery once = Lottery.of(cinnabar, "once");
    Lottery repeats = Lottery.of(cinnabar, "repeats");
    List.of(once, repeats).forEach(lottery -> lottery.enterAll(List.of("ann", "bob", "cat")));

    assertThat(once.draw(TIERS).awards()).map(Award::shortfall).containsExactly(0, 1, 5);
    Draw draw = repeats.drawWithRepeats(TIERS);
    assertThat(draw.awards()).map(Award::shortfall).containsExactly(0, 0, 2);
    assertThat(draw.winners("mug")).containsExactlyInAnyOrder("ann", "bob", "cat");
    assertThat(Lottery.of(cinnabar, "nobody").draw(TIERS).shortfall()).isEqualTo(9);
  }

  @OnEveryBackend
  void drawsThatRaceWithEntriesAgreeAndLeaveOutNobodyWhoEntered(Store store) {
    List<Lottery> clients = List.of(lottery(store), lottery(store));
    AtomicInteger ids = new AtomicInteger();
    List<Tier> everybody = List.of(new Tier("mug", 20_000));
    List<Draw> draws;
    List<String> entered = new ArrayList<>();
    try (Crowd<List<String>> entrants =
        Crowd.start(
            3,
            () -> {
              String id = "e" + ids.incrementAndGet() % 500;
              return clients.get(0).enter(id) == Entry.ENTERED ? List.of(id) : List.of();
            })) {
      entrants.awaitCalls(50);
      draws = Crowd.run(4, n -> clients.get(n % 2).draw(everybody));
      entrants.stop().forEach(entered::addAll);
    }
    assertThat(draws).containsOnly(draws.get(0));
    assertThat(draws.get(0).winners("mug")).containsExactlyInAnyOrderElementsOf(entered);
  }

  @OnEveryBackend
  void twentyThousandEnterInOrderAndAllWin(Store store) {
    Lottery lottery = lottery(store);
    List<String> ids = Names.of("e", 20_000);
    lottery.enter("e0");

    assertThat(lottery.enterAll(ids)).isEqualTo(19_999);
    assertThat(lottery.count()).isEqualTo(20_000);
    assertThat(Page.stream(lottery::entrants).toList()).isEqualTo(ids);
    assertThat(Set.copyOf(lottery.draw(List.of(new Tier("mug", 20_000))).winners("mug")))
        .hasSize(20_000);
  }

  @Test
  void everyOrderOfWinnersIsAsLikely() {
    Lottery lottery = Lottery.builder(MEMORY, "fair").build(new Random(11));
    Map<List<String>, Integer> outcomes = new HashMap<>();
    for (int i = 0; i < 2400; i++) {
      lottery.enterAll(List.of("a", "b", "c", "d"));
      Draw draw = lottery.draw(List.of(new Tier("first", 1), new Tier("second", 2)));
      outcomes.merge(allWinners(draw), 1, Integer::sum);
      lottery.clear();
    }
    double chiSquared =
        outcomes.values().stream().mapToDouble(n -> (n - 100) * (n - 100)).sum() / 100;
    assertThat(outcomes).hasSize(24);
    assertThat(chiSquared).as("23 degrees of freedom, p = 0.001").isLessThan(49.7);
  }

  @Test
  void drawThatIsOvertakenByAClearStoresNothing() {
    Lottery other = Lottery.of(MEMORY, "cleared");
    other.enter("ann");
    Lottery slow =
        Lottery.builder(MEMORY, "cleared")
            .build(
                () -> {
                  other.clear();
                  other.close();
                  return 0;
                });
    assertThatIllegalStateException().isThrownBy(() -> slow.draw(TIERS));
    assertThat(other.result()).isEmpty();
  }

  @Test
  void badInputIsRefusedAndLeavesItOpen() {
    Lottery lottery = Lottery.of(MEMORY, "bad");
    Tier big = new Tier("mug", 20_000);
    var refusal = assertThatIllegalArgumentException();
    refusal.isThrownBy(() -> new Tier("car", -1)).withMessageContaining("-1");
    refusal.isThrownBy(() -> lottery.draw(List.of())).withMessageContaining("is 0");
    refusal
        .isThrownBy(() -> lottery.draw(List.of(TIERS.get(0), big)))
        .withMessageContaining("20001");
    refusal
        .isThrownBy(() -> lottery.draw(List.of(TIERS.get(0), TIERS.get(0))))
        .withMessageContaining("car");
    refusal
        .isThrownBy(() -> lottery.entrants(new Cursor("forged", 5)))
        .withMessageContaining("forged");
    assertThat(lottery.enter("ann")).isEqualTo(Entry.ENTERED);
    refusal.isThrownBy(() -> lottery.draw(TIERS).winners("yacht")).withMessageContaining("yacht");
  }
}
