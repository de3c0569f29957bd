package dev.cinnabar.commerce;

import static dev.cinnabar.commerce.Reservation.Outcome.ID_USED;
import static dev.cinnabar.commerce.Reservation.Outcome.OVER_CAP;
import static dev.cinnabar.commerce.Reservation.Outcome.SOLD_OUT;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Reservation.State;
import dev.cinnabar.commerce.Stock.Level;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StockTest {
  private static final Map<String, Integer> ONE_TEA = Map.of("tea", 1);

  private static Stock stock(Store store, Duration timeout) {
    return Stock.of(store.open(), "shop", timeout);
  }

  private static Stock capped(Store store, Duration timeout, int cap) {
    return Stock.builder(store.open(), "shop", timeout).capPerBuyer(cap).build();
  }

  @OnEveryBackend
  void orderGetsAllItsProductsOrNone(Store store) {
    Stock stock = stock(store, ofHours(1));
    stock.setAll(Map.of("cup", 5L, "tea", 1L));

    assertThat(stock.reserve("1", "ann", Map.of("cup", 2, "tea", 2)))
        .isEqualTo(new Reservation(SOLD_OUT, Optional.of("tea")));
    assertThat(stock.reserve("1", "ann", Map.of("never stocked", 1)).outcome()).isEqualTo(SOLD_OUT);
    assertThat(stock.level("cup")).isEqualTo(new Level(5, 0, 0));
    assertThat(stock.state("1")).isEqualTo(State.UNKNOWN);

    assertThat(stock.reserve("1", "ann", Map.of("cup", 2, "tea", 1)).reserved()).isTrue();
    assertThat(stock.levelOfAll(List.of("tea", "cup", "pot")).values())
        .containsExactly(new Level(0, 1, 0), new Level(3, 2, 0), new Level(0, 0, 0));
  }

  @OnEveryBackend
  void reservationEndsOnceAndEveryCallMayBeRepeated(Store store) {
    Stock stock = stock(store, ofHours(1));
    stock.add("tea", 5);
    for (String id : List.of("paid", "paid", "dropped", "dropped")) {
      assertThat(stock.reserve(id, "ann", ONE_TEA).reserved()).isTrue();
    }
    assertThat(stock.reserve("paid", "bob", ONE_TEA).outcome()).isEqualTo(ID_USED);
    assertThat(stock.reserve("paid", "ann", Map.of("tea", 2)).outcome()).isEqualTo(ID_USED);

    for (int i = 0; i < 2; i++) {
      assertThat(stock.confirm("paid")).isTrue();
      assertThat(stock.release("paid")).isFalse();
      assertThat(stock.reserve("paid", "ann", ONE_TEA).reserved()).isTrue();
      assertThat(stock.release("dropped")).isTrue();
      assertThat(stock.confirm("dropped")).isFalse();
      assertThat(stock.reserve("dropped", "ann", ONE_TEA).outcome()).isEqualTo(ID_USED);
    }
    assertThat(stock.confirm("unknown") || stock.release("unknown")).isFalse();
    assertThat(stock.level("tea")).isEqualTo(new Level(4, 0, 1));
  }

  @OnEveryBackend
  void timeoutGivesBackTheUnitsAndTheBuyersAllowance(Store store) {
    Stock patient = capped(store, ofHours(1), 2);
    patient.add("tea", 3);
    capped(store, ofMillis(20), 2).reserve("late", "ann", Map.of("tea", 2));
    store.pass(ofMillis(20));

    assertThat(patient.state("late")).isEqualTo(State.TIMED_OUT);
    assertThat(patient.available("tea")).isEqualTo(3);
    assertThat(patient.confirm("late")).isFalse();
    assertThat(patient.release("late")).isTrue();
    assertThat(patient.reserve("again", "ann", Map.of("tea", 2)).reserved()).isTrue();
    patient.confirm("again");
    assertThat(patient.reserve("more", "ann", ONE_TEA))
        .isEqualTo(new Reservation(OVER_CAP, Optional.of("tea")));
    assertThat(patient.reserve("more", "bob", ONE_TEA).reserved()).isTrue();
  }

  @OnEveryBackend
  void thousandBuyersGetExactlyTheHundredUnits(Store store) {
    List<Stock> shops = List.of(capped(store, ofHours(1), 1), capped(store, ofHours(1), 1));
    shops.get(0).add("tea", 100);
    AtomicInteger buyers = new AtomicInteger();

    List<Boolean> served =
        Crowd.run(
            20,
            50,
            () -> {
              int n = buyers.incrementAndGet();
              Stock shop = shops.get(n % 2);
              return shop.reserve("o" + n, "b" + n, ONE_TEA).reserved() && shop.confirm("o" + n);
            });

    assertThat(served).hasSize(1000).filteredOn(yes -> yes).hasSize(100);
    assertThat(shops.get(1).level("tea")).isEqualTo(new Level(0, 0, 100));
  }

  @OnEveryBackend(realTime = true)
  void ofAConfirmAReleaseAndATimeoutThatRaceOneWins(Store store) {
    Stock stock = stock(store, ofMillis(3));
    stock.add("tea", 1000);
    int sold = 0;
    for (int round = 0; round < 4; round++) {
      List<String> ids = Names.of("o" + round + "-", 15);
      ids.forEach(id -> stock.reserve(id, "ann", ONE_TEA));
      List<List<String>> won =
          Crowd.run(
              2,
              side ->
                  IntStream.iterate(ids.size() - 1, i -> i >= 0, i -> i - 1)
                      .mapToObj(ids::get)
                      .filter(side == 0 ? stock::confirm : stock::release)
                      .toList());
      assertThat(ids).allMatch(id -> won.get(0).contains(id) != won.get(1).contains(id));
      sold += won.get(0).size();
    }
    assertThat(stock.level("tea")).isEqualTo(new Level(1000 - sold, 0, sold));
  }

  @OnEveryBackend
  void answersAreExactBehindMoreTimeoutsThanOneStepHandles(Store store) {
    Stock stock = stock(store, ofHours(1));
    Stock hasty = stock(store, ofMillis(60));
    Map<String, Integer> order = Names.of("p", 50).stream().collect(toMap(p -> p, p -> 1));
    stock.setAll(order.keySet().stream().collect(toMap(p -> p, p -> 8L)));
    List<Runnable> questions =
        List.of(
            () -> assertThat(stock.available("p0")).isEqualTo(8),
            () -> assertThat(stock.levelOfAll(List.of("p0"))).containsValue(new Level(8, 0, 0)),
            () -> assertThat(stock.remove("p1", 8) && stock.setIfAbsent("new", 1)).isTrue(),
            () -> assertThat(stock.reserve("all", "bob", Map.of("p0", 8)).reserved()).isTrue());

    for (int round = 0; round < questions.size(); round++) {
      stock.set("p1", 8);
      for (String id : Names.of(round + "-", 8)) {
        assertThat(hasty.reserve(id, "ann", order).reserved()).isTrue();
      }
      store.pass(ofMillis(60));
      questions.get(round).run();
    }
  }

  @OnEveryBackend
  void countingTheShelfIncludesWhatIsReserved(Store store) {
    Stock stock = stock(store, ofHours(1));
    assertThat(stock.setIfAbsent("tea", 5)).isTrue();
    stock.reserve("1", "ann", Map.of("tea", 3));
    assertThat(stock.remove("tea", 3)).isFalse();

    stock.set("tea", 0);
    assertThat(stock.level("tea")).isEqualTo(new Level(-3, 3, 0));
    assertThat(stock.available("tea")).isZero();
    stock.release("1");
    assertThat(stock.setIfAbsent("tea", 5)).isFalse();
    assertThat(stock.level("tea")).isEqualTo(new Level(0, 0, 0));
  }

  @OnEveryBackend
  void anyStringIsAnId(Store store) {
    Stock stock = capped(store, ofHours(1), 1);
    for (String id : Names.AWKWARD) {
      stock.add(id, 20);
    }
    Map<String, Integer> order = Names.AWKWARD.stream().collect(toMap(p -> p, p -> 1));
    for (String id : Names.AWKWARD) {
      assertThat(stock.reserve(id, id, order).reserved()).isTrue();
      assertThat(stock.reserve(id + "+", id, Map.of(id, 1)))
          .isEqualTo(new Reservation(OVER_CAP, Optional.of(id)));
    }
    AwkwardIds.ALL.forEach(stock::release);
    stock.confirm("");
    assertThat(stock.levelOfAll(Names.AWKWARD).values()).containsOnly(new Level(19, 0, 1));
  }

  @OnEveryBackend
  void reservationsExpireAndClearRemovesTheRest(Store store) {
    Stock stock = capped(store, ofHours(1), 5);
    stock.add("tea", 5);
    List.of("open", "paid", "dropped").forEach(id -> stock.reserve(id, "ann", ONE_TEA));
    stock.confirm("paid");
    stock.release("dropped");
    assertThat(store.keysWithoutTtl()).hasSize(2).allMatch(k -> k.matches(".*(ledger|deadlines)"));

    stock.clear();
    assertThat(stock.confirm("open")).isFalse();
    assertThat(store.keys().values())
        .hasSize(3)
        .allSatisfy(ttl -> assertThat(ttl.orElseThrow()).isBetween(ofDays(7), ofDays(8)));
  }

  @OnEveryBackend
  void bulkCallsOfTwentyThousandComplete(Store store) {
    Stock stock = stock(store, ofHours(1));
    List<String> products = Names.of("p", 20_000);
    stock.setAll(products.stream().collect(toMap(p -> p, p -> 7L)));
    assertThat(stock.levelOfAll(products).values())
        .hasSize(20_000)
        .containsOnly(new Level(7, 0, 0));
  }

  @Test
  void badInputIsRefusedByNameAndChangesNothing() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Stock stock = Stock.of(cinnabar, "shop", ofHours(1));
      stock.set("tea", 1_000_000_000_000_000L);
      var refusal = assertThatIllegalArgumentException();
      refusal.isThrownBy(() -> stock.add("tea", -4)).withMessageContaining("-4");
      refusal.isThrownBy(() -> stock.remove("tea", -4)).withMessageContaining("-4");
      refusal.isThrownBy(() -> stock.setAll(Map.of("tea", 1L, "cup", -4L)));
      refusal.isThrownBy(() -> stock.reserve("1", "ann", Map.of())).withMessageContaining("is 0");
      refusal
          .isThrownBy(() -> stock.reserve("1", "ann", Map.of("tea", -2)))
          .withMessage("The quantity of tea is -2, but must be at least 1");
      refusal.isThrownBy(() -> Stock.of(cinnabar, "shop", Duration.ZERO));
      assertThatThrownBy(() -> stock.add("tea", 1))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("1000000000000001");
      assertThat(stock.level("tea")).isEqualTo(new Level(1_000_000_000_000_000L, 0, 0));
    }
  }
}
