package dev.cinnabar.shop;

import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** A customer's own orders. */
@Controller
class OrderPages {
  private final Orders orders;
  private final Checkout checkout;
  private final Settings settings;

  OrderPages(Orders orders, Checkout checkout, Settings settings) {
    this.orders = orders;
    this.checkout = checkout;
    this.settings = settings;
  }

  @GetMapping("/orders")
  String orders(Visitor visitor, Model model) {
    model.addAttribute("orders", orders.of(visitor.id()));
    return "orders";
  }

  @GetMapping("/orders/{id}")
  String order(@PathVariable String id, Visitor visitor, Model model) {
    Order order = orders.get(visitor.id(), id);
    model
        .addAttribute("order", order)
        .addAttribute("lines", orders.lines(id))
        .addAttribute("deadline", order.placed().plus(settings.timeToPay()));
    return "order";
  }

  @PostMapping("/orders/{id}/pay")
  String pay(@PathVariable String id, Visitor visitor) {
    checkout.pay(orders.get(visitor.id(), id).id());
    return "redirect:/orders/{id}";
  }

  @PostMapping("/orders/{id}/cancel")
  String cancel(@PathVariable String id, Visitor visitor) {
    checkout.cancel(orders.get(visitor.id(), id).id());
    return "redirect:/orders/{id}";
  }
}
