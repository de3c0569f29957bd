package dev.cinnabar.commerce;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Reservation.Outcome;
import dev.cinnabar.commerce.Reservation.State;
import dev.cinnabar.commerce.Stock.Level;
import dev.cinnabar.engine.time.ManualClock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares a stock with a list of orders, from which every figure is counted afresh. */
class StockModelTest {
  private static final int CAP = 12;
  private static final int TIMEOUT = 10;
  private static final int RETENTION = 20;
  private static final List<String> PRODUCTS = List.of("", "a b", "c:1");

  private record Order(String buyer, Map<String, Integer> lines, long deadline, State ended) {}

  private final ManualClock clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z"));
  @AutoClose private final Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open();
  private final Stock stock =
      Stock.builder(cinnabar, "shop", ofSeconds(TIMEOUT))
          .capPerBuyer(CAP)
          .retention(ofSeconds(RETENTION).minusMillis(1))
          .build();

  private final Map<String, Order> orders = new HashMap<>();
  private final Map<String, Long> supplied = new HashMap<>();
  private long now;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void agreesWithTheModel(long seed) {
    Random random = new Random(seed);
    for (int step = 0; step < 1500; step++) {
      String id = "o" + random.nextInt(12);
      String product = PRODUCTS.get(random.nextInt(3));
      switch (random.nextInt(10)) {
        case 0 -> {
          stock.add(product, 2);
          supplied.merge(product, 2L, Long::sum);
        }
        case 1 -> assertThat(stock.confirm(id)).isEqualTo(end(id, State.CONFIRMED));
        case 2 -> assertThat(stock.release(id)).isEqualTo(end(id, State.RELEASED));
        case 3 -> pass(random.nextInt(10) == 0 ? 40 : random.nextInt(4));
        case 4 -> assertThat(stock.level(product)).isEqualTo(level(product));
        case 5 -> assertThat(stock.state(id)).isEqualTo(state(orders.get(id)));
        default -> {
          Map<String, Integer> lines = new TreeMap<>(Map.of(product, 1 + random.nextInt(3)));
          lines.put(PRODUCTS.get(random.nextInt(3)), 1);
          String buyer = "b" + random.nextInt(3);
          assertThat(stock.reserve(id, buyer, lines).outcome())
              .isEqualTo(reserve(id, buyer, lines));
        }
      }
    }
  }

  private void pass(int seconds) {
    clock.advance(ofSeconds(seconds));
    now += seconds;
    for (String id : List.copyOf(orders.keySet())) {
      if (id.startsWith("o") && orders.get(id).deadline + RETENTION <= now) {
        orders.put("forgotten " + id + " at " + now, orders.remove(id));
      }
    }
  }

  private Outcome reserve(String id, String buyer, Map<String, Integer> lines) {
    Order earlier = orders.get(id);
    if (earlier != null) {
      boolean same = holds(earlier) && earlier.buyer.equals(buyer) && earlier.lines.equals(lines);
      return same ? Outcome.RESERVED : Outcome.ID_USED;
    }
    for (var line : lines.entrySet()) {
      if (units(line.getKey(), o -> holds(o) && o.buyer.equals(buyer)) + line.getValue() > CAP) {
        return Outcome.OVER_CAP;
      }
      if (level(line.getKey()).available() < line.getValue()) {
        return Outcome.SOLD_OUT;
      }
    }
    orders.put(id, new Order(buyer, lines, now + TIMEOUT, State.OPEN));
    return Outcome.RESERVED;
  }

  private boolean end(String id, State how) {
    orders.computeIfPresent(
        id, (same, o) -> state(o) == State.OPEN ? new Order(o.buyer, o.lines, o.deadline, how) : o);
    State state = state(orders.get(id));
    return state == how || (state == State.TIMED_OUT && how == State.RELEASED);
  }

  private State state(@Nullable Order order) {
    if (order == null) {
      return State.UNKNOWN;
    }
    return order.ended == State.OPEN && order.deadline <= now ? State.TIMED_OUT : order.ended;
  }

  private boolean holds(Order order) {
    return Stream.of(State.OPEN, State.CONFIRMED).anyMatch(state(order)::equals);
  }

  private Level level(String product) {
    long reserved = units(product, order -> state(order) == State.OPEN);
    long sold = units(product, order -> state(order) == State.CONFIRMED);
    return new Level(supplied.getOrDefault(product, 0L) - reserved - sold, reserved, sold);
  }

  private long units(String product, Predicate<Order> counted) {
    return orders.values().stream()
        .filter(counted)
        .mapToLong(order -> order.lines.getOrDefault(product, 0))
        .sum();
  }
}
