package dev.cinnabar.commerce;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.commerce.Ledger.Terms;
import dev.cinnabar.commerce.Reservation.State;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Units of products, which orders reserve and then confirm or release. No unit is promised twice.
 *
 * <pre>{@code
 * var stock = Stock.of(cinnabar, "warehouse", Duration.ofMinutes(30));
 * boolean placed = stock.reserve("order-7", "ann", Map.of("tea", 2, "pot", 1)).reserved();
 * boolean inTime = stock.confirm("order-7");
 * }</pre>
 *
 * <p>An order gets all its products or none. A reservation ends once: it is confirmed, released, or
 * times out by the server's clock. Reserving, confirming and releasing are safe to repeat. One
 * stock lives on one primary.
 */
public final class Stock {
  /**
   * Where a product's units are.
   *
   * @param available negative only if {@link Stock#set} went below what was reserved
   */
  public record Level(long available, long reserved, long sold) {}

  private final Kit kit;
  private final Ledger ledger;
  private final Terms terms;
  private final EvictionCheck eviction;

  private Stock(Builder choices) {
    kit = choices.kit;
    terms = new Terms(choices.cap, choices.timeout, choices.retention);
    eviction = EvictionCheck.ofExpiringKeys(kit, choices.allowEviction);
    ledger = new Ledger(kit);
  }

  /** A stock whose reservations time out unless they are confirmed within {@code timeout}. */
  public static Stock of(Cinnabar cinnabar, String name, Duration timeout) {
    return builder(cinnabar, name, timeout).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name, Duration timeout) {
    return new Builder(cinnabar.kit("stock", name), Require.lifetime("timeout", timeout));
  }

  /** Takes in a delivery. */
  public void add(String product, long units) {
    eviction.require();
    kit.run(ledger.supplying("add", product, units));
  }

  /** Sets the units on hand, as after counting them: those reserved are among them. */
  public void set(String product, long units) {
    eviction.require();
    kit.run(ledger.supplying("set", product, units));
  }

  /** Like {@link #set}, for any number of products. Each is atomic, but the whole is not. */
  public void setAll(Map<String, Long> units) {
    eviction.require();
    kit.runAll(
        units.entrySet().stream()
            .map(product -> ledger.supplying("set", product.getKey(), product.getValue()))
            .toList());
  }

  /** Stocks a product unless it ever was, and tells whether it did. Safe at each start-up. */
  public boolean setIfAbsent(String product, long units) {
    eviction.require();
    return kit.run(ledger.supplying("new", product, units)).asBoolean();
  }

  /** Writes units off, unless fewer are available, and tells whether it did. */
  public boolean remove(String product, long units) {
    return ledger.remove(product, units);
  }

  /** The units that can be reserved now. */
  public long available(String product) {
    return Math.max(0, level(product).available());
  }

  /** A product that was never stocked has none of anything. */
  public Level level(String product) {
    return ledger.level(product);
  }

  /** The levels of any number of products, in the order given. */
  public Map<String, Level> levelOfAll(Collection<String> products) {
    return ledger.levels(List.copyOf(products));
  }

  /**
   * Reserves 1 to 200 products, all or none. A refusal leaves no trace, so the id may be tried
   * again.
   *
   * @param id names the reservation from now on, as an order number does
   */
  public Reservation reserve(String id, String buyer, Map<String, Integer> quantities) {
    Require.between("The number of products", quantities.size(), 1, Lines.MOST);
    // Sorted, so that a repeat is recognised in whatever order its map gives the products.
    String lines = Lines.format(new TreeMap<>(quantities), 1);
    eviction.require();
    return ledger.reserve(id, buyer, lines, terms);
  }

  /**
   * Sells the units of an open reservation.
   *
   * @return whether they are sold, by this call or an earlier one
   */
  public boolean confirm(String id) {
    return ledger.end(id, State.CONFIRMED) == State.CONFIRMED;
  }

  /**
   * Gives back the units of an open reservation.
   *
   * @return whether they are back, by this call, an earlier one or the timeout, so that the order
   *     can never be confirmed. False for one that is confirmed or unknown
   */
  public boolean release(String id) {
    State state = ledger.end(id, State.RELEASED);
    return state == State.RELEASED || state == State.TIMED_OUT;
  }

  public State state(String id) {
    return ledger.state(id);
  }

  /** Forgets all products and what buyers took, as after a sale. Open reservations time out. */
  public void clear() {
    ledger.clear();
  }

  /** The choices for a stock. A bad one is refused at once. */
  public static final class Builder {
    private final Kit kit;
    private final Duration timeout;
    private Duration retention = Duration.ofDays(7);
    private int cap;
    private boolean allowEviction;

    private Builder(Kit kit, Duration timeout) {
      this.kit = kit;
      this.timeout = timeout;
    }

    /**
     * The most units of each product that one buyer may have, reserved and bought together. Only
     * reservations that are made under a cap count.
     */
    public Builder capPerBuyer(int units) {
      cap = Require.between("capPerBuyer", units, 1, Integer.MAX_VALUE);
      return this;
    }

    /** How long after its deadline a reservation's state is known, 7 days by default. */
    public Builder retention(Duration retention) {
      this.retention = Require.lifetime("retention", retention);
      return this;
    }

    /**
     * Accepts a store whose {@code maxmemory-policy} may evict levels and reservations, and so
     * oversell.
     */
    public Builder allowEviction() {
      allowEviction = true;
      return this;
    }

    public Stock build() {
      return new Stock(this);
    }
  }
}
