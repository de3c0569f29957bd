package dev.cinnabar.commerce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Stock.Level;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.writebehind.Change;
import dev.cinnabar.writebehind.Flusher;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples of docs/commerce.md. */
class CommerceExamplesTest {
  @AutoClose private final Cinnabar cinnabar = Cinnabar.open("mem:");

  @Test
  void carts() {
    var carts = Carts.of(cinnabar, "carts");
    carts.add("guest-81", "tea", 5);
    carts.add("guest-81", "tea", 1); // 6
    carts.set("ann", "pot", 1);
    Cart cart = carts.merge("guest-81", "ann"); // at login: 1 pot, then 6 tea

    assertThat(cart.lines()).containsExactly(new Cart.Line("pot", 1), new Cart.Line("tea", 6));
  }

  @Test
  void writeBehind() {
    List<Change<Cart>> database = new CopyOnWriteArrayList<>();

    var carts = Carts.builder(cinnabar, "carts").trackChanges().build();
    Flusher flusher = carts.writeBehind().start(changes -> database.addAll(changes));

    Cart cart = carts.add("ann", "tea", 1);
    flusher.close();
    assertThat(database).map(Change::state).containsOnly(cart);
  }

  @Test
  void checkout() {
    var carts = Carts.of(cinnabar, "carts");
    carts.addAll("ann", Map.of("tea", 6, "pot", 1));

    var stock = Stock.of(cinnabar, "warehouse", Duration.ofMinutes(30));
    stock.add("tea", 100);
    stock.add("pot", 5);

    Map<String, Integer> order = carts.get("ann").quantities();
    if (stock.reserve("order-7", "ann", order).reserved()) { // all or nothing
      carts.removeAll("ann", order);
    }
    boolean paid = stock.confirm("order-7"); // on payment; false if that came too late
    boolean cancelled = stock.release("order-7"); // on giving up; false if it was paid

    assertThat(paid).isTrue();
    assertThat(cancelled).isFalse();
    assertThat(stock.level("tea")).isEqualTo(new Level(94, 0, 6));
    assertThat(carts.get("ann").lines()).isEmpty();
  }

  @Test
  void lottery() {
    var lottery = Lottery.of(cinnabar, "spring");
    lottery.enter("ann");
    lottery.enterAll(List.of("bob", "cat"));
    Page<String> entrants = lottery.entrants(Cursor.first(50));

    Draw draw = lottery.draw(List.of(new Tier("car", 1), new Tier("mug", 5)));
    List<String> driver = draw.winners("car");
    int mugsLeft = draw.shortfall(); // 3

    assertThat(driver).hasSize(1).isSubsetOf(entrants.items());
    assertThat(mugsLeft).isEqualTo(3);
  }

  @Test
  void recommender() {
    var picks = Recommender.of(cinnabar, "home", Duration.ofDays(7));
    picks.replace("books", List.of("emma", "dune", "ulysses"));
    picks.markSeen("ann", "dune");
    List<String> fresh = picks.pick("ann", "books", 10); // emma and ulysses, in any order

    assertThat(fresh).containsExactlyInAnyOrder("emma", "ulysses");
  }
}
