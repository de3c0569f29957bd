package dev.cinnabar.benchmarks.scale;

import static dev.cinnabar.benchmarks.scale.Scale.check;
import static dev.cinnabar.benchmarks.scale.Scale.pick;
import static java.util.stream.Collectors.toMap;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.benchmarks.scale.Scale.Timed;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.commerce.Lottery;
import dev.cinnabar.commerce.Lottery.Entry;
import dev.cinnabar.commerce.Recommender;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.commerce.Tier;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.step.Key;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

final class CommerceScales {
  static final List<Scale> ALL =
      List.of(
          new Scale("Carts", 100_000, "carts", CommerceScales::carts),
          new Scale("Stock", 100_000, "open reservations", CommerceScales::stock),
          new Scale("Lottery", 1_000_000, "entrants", CommerceScales::lottery),
          new Scale("Recommender", 1_000_000, "items", CommerceScales::recommender));

  private static final Duration DAY = Duration.ofDays(1);
  private static final int PRODUCTS = 1000;
  private static final int FILLERS = 32;

  private CommerceScales() {}

  private static List<Timed> carts(Cinnabar cinnabar, int size) {
    Carts carts = Carts.builder(cinnabar, "carts").maxQuantity(1_000_000).build();
    fill(size, i -> carts.addAll("u" + i, order(i)));
    return List.of(
        new Timed("get", i -> check(carts.get("u" + pick(i, size)).lineCount() == 3, "lines")),
        new Timed(
            "add", i -> check(carts.add("u" + pick(i, size), "tea", 1).lineCount() == 4, "lines")),
        new Timed(
            "fill a guest's cart and merge it",
            i -> {
              carts.add("g" + i, "cup", 1);
              check(carts.merge("g" + i, "u" + pick(i, size)).quantity("cup") > 0, "merged");
            }));
  }

  private static List<Timed> stock(Cinnabar cinnabar, int size) {
    Stock stock = Stock.of(cinnabar, "shop", DAY);
    stock.setAll(names("p", PRODUCTS).stream().collect(toMap(p -> p, p -> 1_000_000_000L)));
    fill(size, i -> stock.reserve("open" + i, "ann", order(i)));
    return List.of(
        new Timed("available", i -> check(stock.available("p" + pick(i, PRODUCTS)) > 0, "units")),
        new Timed(
            "reserve 3 products",
            i -> check(stock.reserve("new" + i, "ann", order(i)).reserved(), "reserved")),
        new Timed(
            "reserve and confirm",
            i -> {
              stock.reserve("paid" + i, "ann", order(i));
              check(stock.confirm("paid" + i), "confirmed");
            }));
  }

  private static List<Timed> lottery(Cinnabar cinnabar, int size) {
    Lottery lottery = Lottery.of(cinnabar, "spring");
    lottery.enterAll(names("u", size));
    List<Tier> tiers = List.of(new Tier("car", 1), new Tier("mug", 99));
    Key state = cinnabar.kit("lottery", "spring").home().common("state");
    return List.of(
        new Timed("enter", i -> check(lottery.enter("new" + i) == Entry.ENTERED, "entered")),
        new Timed(
            "a page of 100",
            i -> check(lottery.entrants(Cursor.first(100)).items().size() == 100, "a page")),
        new Timed(
            "draw 100, and erase the result",
            i -> {
              check(lottery.draw(tiers).shortfall() == 0, "winners");
              // Or every later call would only read this result.
              check(cinnabar.call("HDEL", state, "result").asBoolean(), "a stored result");
            }));
  }

  private static List<Timed> recommender(Cinnabar cinnabar, int size) {
    Recommender picks = Recommender.of(cinnabar, "home", DAY);
    List<String> items = names("item-", size);
    picks.replace("all", items);
    return List.of(
        new Timed("pick 10", i -> check(picks.pick("u" + i / 10, "all", 10).size() == 10, "picks")),
        new Timed(
            "replace the pool",
            i -> {
              picks.replace("all", items);
              check(picks.count("all") == size, "the pool's size");
            }));
  }

  private static Map<String, Integer> order(int i) {
    return Map.of("p" + i % PRODUCTS, 1, "p" + (i + 1) % PRODUCTS, 2, "p" + (i + 2) % PRODUCTS, 1);
  }

  private static List<String> names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }

  /** Carts and reservations have no bulk call, but calls from many threads travel together. */
  private static void fill(int size, IntConsumer call) {
    ExecutorService threads = Executors.newFixedThreadPool(FILLERS);
    try {
      IntStream.range(0, FILLERS)
          .mapToObj(first -> IntStream.iterate(first, i -> i < size, i -> i + FILLERS))
          .map(share -> CompletableFuture.runAsync(() -> share.forEach(call), threads))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdown();
    }
  }
}
