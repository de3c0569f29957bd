package dev.cinnabar.faults.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Reservation.State;
import dev.cinnabar.commerce.Stock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Orders of two products each, for which there are never enough units. */
final class Sales implements Workload {
  private static final long UNITS = 7;
  private static final int ORDERS_PER_PRODUCT = 24;
  private static final String UNSOLD = "unsold";

  private final Stock stock;

  Sales(Cinnabar cinnabar) {
    stock = Stock.of(cinnabar, "history", Duration.ofDays(1));
  }

  private static Map<String, Integer> order(long number) {
    long range = number / ORDERS_PER_PRODUCT;
    return Map.of("tea-" + range, 1 + (int) (number % 2), "pot-" + range, 1);
  }

  @Override
  public String run(long number) {
    String id = Long.toString(number);
    order(number).keySet().forEach(product -> stock.setIfAbsent(product, UNITS));
    if (!stock.reserve(id, id, order(number)).reserved()) {
      return UNSOLD;
    }
    if (number % 5 < 2) {
      stock.release(id);
      return UNSOLD;
    }
    return stock.confirm(id) ? "sold" : UNSOLD;
  }

  @Override
  public String check(List<Op> history, Losses losses) {
    Map<Long, State> states = new HashMap<>();
    Map<String, Long> reserved = new HashMap<>();
    Map<String, Long> sold = new HashMap<>();
    for (Op op : history) {
      State state = stock.state(Long.toString(op.number()));
      states.put(op.number(), state);
      assertThat(state == State.CONFIRMED && op.result().equals(UNSOLD)).as("%s", op).isFalse();
      order(op.number())
          .forEach(
              (product, units) -> {
                reserved.merge(product, state == State.OPEN ? units : 0L, Long::sum);
                sold.merge(product, state == State.CONFIRMED ? units : 0L, Long::sum);
              });
    }
    Map<String, Stock.Level> levels = stock.levelOfAll(sold.keySet());
    levels.forEach(
        (product, level) -> {
          assertThat(level.sold()).as("sold of %s", product).isEqualTo(sold.get(product));
          assertThat(level.reserved()).as("reserved %s", product).isEqualTo(reserved.get(product));
          assertThat(level.available()).as("available of %s", product).isNotNegative();
          // A product has no units if every call that would have stocked it failed or was lost.
          assertThat(level.available() + level.reserved() + level.sold()).isIn(0L, UNITS);
        });
    List<Op> sales = history.stream().filter(op -> !op.result().equals(UNSOLD)).toList();
    long soldOut = levels.values().stream().filter(level -> level.sold() == UNITS).count();
    return Writes.checkApplied(sales, losses, n -> states.get(n) == State.CONFIRMED ? 1 : 0)
        + ", %d products sold out".formatted(soldOut);
  }
}
