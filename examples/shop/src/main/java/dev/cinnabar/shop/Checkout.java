package dev.cinnabar.shop;

import dev.cinnabar.commerce.Cart;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.commerce.Reservation;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.coordination.Sequence;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.spring.Idempotent;
import dev.cinnabar.spring.JobListener;
import dev.cinnabar.spring.Locked;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;

/**
 * An order's life. Its reservation in the {@link Stock} decides whether it is paid or cancelled,
 * and the database copies that decision. So of a payment and a timeout that race exactly one wins,
 * and after a crash {@link #settle} finishes what was begun.
 */
@Service
class Checkout {
  /** Its message is for the customer. */
  static class NotPlacedException extends RuntimeException {
    NotPlacedException(String message) {
      super(message);
    }
  }

  private final Carts carts;
  private final Catalog catalog;
  private final Stock stock;
  private final Orders orders;
  private final Sequence orderNumbers;
  private final JobQueue<String> unpaidOrders;
  private final Leaderboard bestSellers;
  private final Settings settings;

  Checkout(
      Carts carts,
      Catalog catalog,
      Stock stock,
      Orders orders,
      Sequence orderNumbers,
      JobQueue<String> unpaidOrders,
      Leaderboard bestSellers,
      Settings settings) {
    this.carts = carts;
    this.catalog = catalog;
    this.stock = stock;
    this.orders = orders;
    this.orderNumbers = orderNumbers;
    this.unpaidOrders = unpaidOrders;
    this.bestSellers = bestSellers;
    this.settings = settings;
  }

  List<Line> price(Cart cart) {
    return catalog.getAll(cart.quantities().keySet()).stream()
        .map(item -> new Line(item.id(), item.name(), item.price(), cart.quantity(item.id())))
        .toList();
  }

  /**
   * Turns the customer's cart into an order, and returns its id. A form that is sent twice gets the
   * same order, and the lock keeps two tabs from ordering one cart twice.
   */
  @Idempotent(name = "checkout", key = "{#customer, #requestId}")
  @Locked(name = "checkout", key = "#customer")
  String place(String customer, UUID requestId) {
    Cart cart = carts.get(customer);
    if (cart.lineCount() == 0) {
      throw new NotPlacedException("There is nothing to order.");
    }
    String id = Long.toString(orderNumbers.next());
    Reservation reservation = stock.reserve(id, customer, cart.quantities());
    if (!reservation.reserved()) {
      Product scarce = catalog.get(reservation.product().orElseThrow());
      throw new NotPlacedException("Sorry, we do not have so many of " + scarce.name() + ".");
    }
    // The job goes first, so that no failure leaves an order without one.
    unpaidOrders.add(id, settings.timeToPay());
    orders.add(id, customer, price(cart));
    carts.removeAll(customer, cart.quantities());
    return id;
  }

  /** A real shop would authorize the payment first, and capture it only if this confirms. */
  void pay(String id) {
    stock.confirm(id);
    settle(id);
  }

  /** Runs when the time to pay is over, or when the customer asks. It leaves a paid order alone. */
  @JobListener(name = "unpaid-orders")
  void cancel(String id) {
    stock.release(id);
    settle(id);
  }

  /** Copies the end of a reservation to the database. It is safe to repeat. */
  void settle(String id) {
    switch (stock.state(id)) {
      case OPEN -> {}
      case CONFIRMED -> {
        orders.close(id, Order.Status.PAID);
        orders.lines(id).forEach(line -> rank(line.product()));
      }
      case RELEASED, TIMED_OUT, UNKNOWN -> orders.close(id, Order.Status.CANCELLED);
    }
  }

  /** Stores the total and not an increment, so a repeat counts nothing twice. */
  void rank(String product) {
    bestSellers.keepBest(product, orders.unitsSold(product));
  }
}
