package dev.cinnabar.commerce;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Cart.Line;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Reply;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import dev.cinnabar.writebehind.FlushException;
import dev.cinnabar.writebehind.Tracking;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CartsTest {
  private static final int MAX_LINES = 3;
  private static final int MAX_QUANTITY = 6;

  private static Carts.Builder small(Store store) {
    return Carts.builder(store.open(), "carts").maxLines(MAX_LINES).maxQuantity(MAX_QUANTITY);
  }

  @OnEveryBackend
  void quantitiesAddUpAndLinesKeepTheirOrder(Store store) {
    Carts carts = Carts.of(store.open(), "carts");
    carts.add("ann", "tea", 5);
    carts.add("ann", "cup", 1);
    carts.add("ann", "pot", 1);

    assertThat(carts.add("ann", "tea", 1).quantity("tea")).isEqualTo(6);
    assertThat(carts.add("ann", "cup", -3).quantities()).containsOnlyKeys("tea", "pot");
    carts.add("ann", "cup", 2);
    Cart cart = carts.set("ann", "pot", 4);
    assertThat(cart.lines())
        .containsExactly(new Line("tea", 6), new Line("pot", 4), new Line("cup", 2));
    assertThat(cart.lineCount()).isEqualTo(3);
    assertThat(cart.unitCount()).isEqualTo(12);

    carts.remove("ann", "cup");
    assertThat(carts.removeAll("ann", Map.of("tea", 5, "pot", 4, "cup", 1)).lines())
        .containsExactly(new Line("tea", 1));
    carts.clear("ann");
    assertThat(carts.get("ann").lines()).isEmpty();
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void changePastACapIsRefusedWhole(Store store) {
    Carts carts = small(store).build();
    Cart before = carts.addAll("ann", Map.of("tea", 6, "cup", 1));

    assertThatThrownBy(() -> carts.add("ann", "tea", 2))
        .isInstanceOfSatisfying(RefusedException.class, e -> assertThat(e.code()).isEqualTo("CAP"))
        .hasMessageContaining("No room for 2 of 'tea'");
    assertThatThrownBy(() -> carts.addAll("ann", Map.of("pot", 1, "lid", 1)))
        .hasMessageContaining("at most 3 lines");
    assertThat(carts.get("ann")).isEqualTo(before);

    Carts stricter = small(store).maxQuantity(2).build();
    assertThat(stricter.add("ann", "tea", -1).quantity("tea")).isEqualTo(5);
  }

  @OnEveryBackend
  void everyUseRenewsTheCart(Store store) {
    Carts hourly = small(store).expireAfterAccess(ofHours(1)).build();
    hourly.add("guest", "tea", 1);
    hourly.merge("guest", "ann");
    assertThat(store.keys().values()).hasSize(2).allMatch(ttl -> ttl.orElseThrow().toHours() <= 1);

    small(store).build().get("ann");
    assertThat(store.keys().values()).anyMatch(ttl -> ttl.orElseThrow().compareTo(ofDays(29)) > 0);
    small(store).expireAfterAccess(ofMillis(20)).build().add("ann", "tea", 1);
    store.pass(ofMillis(22));
    assertThat(hourly.get("ann").lines()).isEmpty();
  }

  @OnEveryBackend
  void cartsAndTheirDatabaseAgreeWithOrderedMaps(Store store) {
    Carts carts = small(store).trackChanges().build();
    Map<String, Map<String, Integer>> model = new HashMap<>();
    Names.AWKWARD.forEach(id -> model.put(id, new LinkedHashMap<>()));
    Map<String, Cart> database = new HashMap<>();
    Random random = new Random(3);

    for (int step = 0; step < 250; step++) {
      String id = Names.AWKWARD.get(random.nextInt(4));
      String other = Names.AWKWARD.get(random.nextInt(5));
      Map<String, Integer> lines = model.getOrDefault(id, Map.of());
      int had = lines.getOrDefault(other, 0);
      int amount = random.nextInt(8) - 2;
      if (step % 4 == 0) {
        carts.merge(other, id);
        if (!other.equals(id)) {
          move(model.getOrDefault(other, Map.of()), lines);
        }
      } else if (amount > room(lines, other)) {
        assertThatThrownBy(() -> carts.add(id, other, amount)).isInstanceOf(RefusedException.class);
      } else {
        int has = Math.max(0, had + amount);
        Cart cart = step % 2 == 0 ? carts.set(id, other, has) : carts.add(id, other, amount);
        assertThat(cart.quantity(other)).isEqualTo(has);
        lines.compute(other, (same, old) -> has > 0 ? has : null);
      }
      assertThat(carts.get(id).quantities()).containsExactlyEntriesOf(lines);
    }
    carts.writeBehind().flush(changes -> changes.forEach(c -> database.put(c.id(), c.state())));
    model.forEach(
        (id, lines) ->
            assertThat(database.getOrDefault(id, new Cart(List.of())).quantities())
                .containsExactlyEntriesOf(lines));
  }

  private static int room(Map<String, Integer> lines, String product) {
    boolean hasPlace = lines.containsKey(product) || lines.size() < MAX_LINES;
    return hasPlace ? MAX_QUANTITY - lines.getOrDefault(product, 0) : 0;
  }

  private static void move(Map<String, Integer> guest, Map<String, Integer> lines) {
    for (String product : List.copyOf(guest.keySet())) {
      int moved = Math.min(guest.getOrDefault(product, 0), room(lines, product));
      if (moved > 0) {
        lines.merge(product, moved, Integer::sum);
        guest.computeIfPresent(product, (same, had) -> had > moved ? had - moved : null);
      }
    }
  }

  @OnEveryBackend
  void mergesThatRaceInEveryDirectionKeepEachUnit(Store store) {
    Carts carts = small(store).maxQuantity(20).build();
    List<String> ids = List.of("ann", "guest", "bob");
    carts.set("ann", "tea", 15);
    carts.set("bob", "tea", 15);

    Crowd.run(
        5,
        seed -> {
          Random random = new Random(seed);
          for (int i = 0; i < 12; i++) {
            carts.merge(ids.get(random.nextInt(3)), ids.get(random.nextInt(3)));
            carts.add(ids.get(random.nextInt(3)), i < 3 ? "cup" : "pot", i < 6 ? 1 : 0);
          }
          return seed;
        });

    Map<String, Integer> totals = new HashMap<>();
    ids.forEach(
        id -> carts.get(id).quantities().forEach((p, n) -> totals.merge(p, n, Integer::sum)));
    assertThat(totals).isEqualTo(Map.of("tea", 30, "cup", 15, "pot", 15));
  }

  @OnEveryBackend
  void clientThatComesLateToAMergeLeavesTheGuestsNewerLines(Store store) {
    Carts carts = small(store).build();
    carts.add("guest", "tea", 1);
    Cart merged = carts.merge("guest", "ann");
    String parcel =
        store.keys().keySet().stream().filter(k -> k.contains("guest")).findAny().orElseThrow();
    Cart newer = carts.add("guest", "cup", 1);

    Kit kit = store.open().kit("carts", "carts");
    new CartSteps(kit, ofDays(1), MAX_LINES, MAX_QUANTITY, new Tracking(kit, false, false))
        .finish(parcel.substring(parcel.lastIndexOf(':') + 1) + " guest", Reply.NULL, "ann");

    assertThat(carts.get("guest")).isEqualTo(newer);
    assertThat(carts.get("ann")).isEqualTo(merged);
  }

  @OnEveryBackend
  void changeWaitsOutADatabasesOutageAndReadsAreNoChanges(Store store) {
    Carts carts = small(store).trackChanges().build();
    Cart cart = carts.add("ann", "tea", 2);
    assertThatThrownBy(
            () ->
                carts
                    .writeBehind()
                    .flush(
                        changes -> {
                          throw new SQLException("down");
                        }))
        .isInstanceOf(FlushException.class);

    Map<String, Cart> database = new HashMap<>();
    carts.writeBehind().flush(changes -> changes.forEach(c -> database.put(c.id(), c.state())));
    assertThat(database).isEqualTo(Map.of("ann", cart));
    carts.get("ann");
    assertThat(carts.writeBehind().count()).isZero();
    carts.clear("ann");
    assertThat(carts.writeBehind().count()).isOne();
  }

  @Test
  void badInputIsRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Carts carts = Carts.of(cinnabar, "carts");
      var refusal = assertThatIllegalArgumentException();
      refusal.isThrownBy(() -> carts.set("ann", "tea", -1)).withMessageContaining("tea is -1");
      refusal.isThrownBy(() -> carts.addAll("ann", Map.of("tea", -2))).withMessageContaining("-2");
      refusal
          .isThrownBy(() -> carts.removeAll("ann", Map.of("tea", -3)))
          .withMessageContaining("-3");
      refusal
          .isThrownBy(() -> Carts.builder(cinnabar, "c").maxLines(201))
          .withMessageContaining("201");
      assertThatThrownBy(() -> carts.add("ann", "tea", Integer.MAX_VALUE))
          .isInstanceOf(RefusedException.class);
      assertThatIllegalStateException().isThrownBy(carts::writeBehind);
      assertThat(carts.add("ann", "tea", Integer.MIN_VALUE).lines()).isEmpty();
    }
  }
}
