package dev.cinnabar.commerce;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Stock.Level;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.support.ProxiedRedis;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The commerce recipes on a Redis whose link breaks. */
class CommerceFaultsTest {
  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final Cinnabar cinnabar = redis.open();

  @Test
  void writesWhoseRepliesAreCutAreAppliedOnce() {
    Stock stock = Stock.of(cinnabar, "shop", ofHours(1));
    Carts carts = Carts.of(cinnabar, "carts");
    Recommender picks = Recommender.of(cinnabar, "home", ofHours(1));
    picks.replace("all", List.of("a", "b"));
    List<Runnable> writes =
        List.of(
            () -> stock.add("tea", 5),
            () -> stock.reserve("1", "ann", Map.of("tea", 2)),
            () -> stock.confirm("1"));
    for (Runnable write : writes) {
      redis.proxy().dropNextReplyTo("}.ledger");
      write.run();
    }
    redis.proxy().dropNextReplyTo("}:ann");
    carts.add("ann", "tea", 2);
    redis.proxy().dropNextReplyTo("ann:seen");

    assertThat(picks.pick("ann", "all", 2)).containsExactlyInAnyOrder("a", "b");
    assertThat(stock.level("tea")).isEqualTo(new Level(3, 0, 2));
    assertThat(carts.get("ann").unitCount()).isEqualTo(2);
    assertThat(redis.proxy().droppedReplies()).isEqualTo(5);
  }

  @Test
  void drawWhoseReplyIsCutIsAppliedOnce() {
    Lottery lottery = Lottery.of(cinnabar, "spring");
    List<Tier> tiers = List.of(new Tier("bicycle", 5));
    for (int round = 1; round <= 2; round++) {
      lottery.clear();
      lottery.enterAll(Names.of("e", 1000));
      // In the second round the server knows the script, so the reply that is cut is the result.
      redis.proxy().dropNextReplyTo("bicycle");
      Draw draw = lottery.draw(tiers);

      assertThat(redis.proxy().droppedReplies()).isEqualTo(round);
      assertThat(draw.winners("bicycle")).hasSize(5);
      assertThat(Lottery.of(redis.openDirect(), "spring").draw(tiers)).isEqualTo(draw);
    }
  }

  @Test
  void mergesWhoseRepliesAreCutAtRandomMoveEachUnitOnce() {
    Carts carts = Carts.of(cinnabar, "carts");
    redis.proxy().dropRepliesAtRandom(1, 0.2, "carts:carts:{");
    for (int i = 1; i <= 10; i++) {
      carts.add("guest", "tea", 1);
      assertThat(carts.merge("guest", "ann").unitCount()).isEqualTo(i);
    }
    assertThat(redis.proxy().droppedReplies()).isPositive();
  }

  @Test
  void mergeThatStopsAfterAnyStepIsFinishedByTheNextCall() {
    Carts carts = smallCarts(redis.openDirect());
    carts.merge("loads", "scripts");
    // What each step is the first to send: the cart, the parcel's name, its lines, and the rest.
    List<String> steps = List.of("}:ann", "}:guest:", "tea:3 ", "tea:2 ");
    for (int i = 0; i < steps.size(); i++) {
      carts.set("ann", "tea", 4);
      carts.set("guest", "tea", 3);
      carts.set("guest", "cup", 1);
      loseTheLinkAfter(steps.get(i), doomed -> smallCarts(doomed).merge("guest", "ann"));
      assertThat(redis.keysWithoutTtl()).isEmpty();

      Cart cart = i % 2 == 0 ? carts.get("ann") : carts.merge("guest", "ann");
      assertThat(cart.quantities()).isEqualTo(Map.of("tea", 5, "cup", 1));
      assertThat(carts.get("guest").quantities()).isEqualTo(Map.of("tea", 2));
      carts.clear("ann");
    }
  }

  @Test
  void mergeThatIsFinishedHoursLaterLeavesTheGuestsNewerLines() {
    Cinnabar direct = redis.openDirect();
    Carts carts = smallCarts(direct);
    carts.merge("loads", "scripts");
    carts.set("ann", "tea", 4);
    carts.set("guest", "tea", 3);
    loseTheLinkAfter("tea:2 ", doomed -> smallCarts(doomed).merge("guest", "ann"));
    List<String> parcels = direct.call("KEYS", "*}:guest:*").asStrings();
    assertThat(direct.call("PEXPIRE", parcels.get(0), 0).asBoolean()).isTrue();
    carts.add("guest", "cup", 1);

    assertThat(carts.get("ann").quantities()).isEqualTo(Map.of("tea", 5));
    assertThat(carts.get("guest").quantities()).isEqualTo(Map.of("tea", 2, "cup", 1));
  }

  @Test
  void replacementThatStopsHalfWayLeavesTheOldPoolAndADraftThatExpires() {
    Recommender picks = Recommender.of(redis.openDirect(), "home", ofHours(1));
    picks.replace("all", List.of("old"));
    loseTheLinkAfter(
        "new0",
        doomed -> Recommender.of(doomed, "home", ofHours(1)).replace("all", List.of("new0")));

    assertThat(redis.keys()).hasSize(2);
    assertThat(redis.keysWithoutTtl()).hasSize(1);
    assertThat(picks.pick("ann", "all", 2)).containsExactly("old");
  }

  @Test
  void pickDoesNotTransferThePool() {
    Recommender picks = Recommender.of(cinnabar, "home", ofHours(1));
    List<String> items = Names.of("item-", 50_000);
    picks.replace("all", items);
    picks.markSeenAll("ann", items.subList(0, 5000));
    cinnabar.call("CONFIG", "RESETSTAT");

    assertThat(picks.pick("ann", "all", 10)).hasSize(10);
    assertThat(cinnabar.call("INFO", "stats").asString())
        .as("under 100 KB, where the pool has over 500 KB")
        .containsPattern("total_net_output_bytes:\\d{1,5}\\s");
  }

  private static Carts smallCarts(Cinnabar client) {
    return Carts.builder(client, "carts").maxQuantity(5).build();
  }

  /** The first request with this text runs, and then its client never reaches the server again. */
  private void loseTheLinkAfter(String text, Consumer<Cinnabar> work) {
    int dropped = redis.proxy().droppedReplies();
    try (Cinnabar doomed = redis.open(builder -> builder.timeout(ofSeconds(5)))) {
      doomed.call("PING");
      redis.proxy().refuseConnections();
      redis.proxy().dropNextReplyTo(text);
      assertThatThrownBy(() -> work.accept(doomed)).isInstanceOf(CinnabarException.class);
    }
    redis.proxy().heal();
    assertThat(redis.proxy().droppedReplies()).isEqualTo(dropped + 1);
  }
}
