package dev.cinnabar.shop;

import dev.cinnabar.commerce.Cart;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.error.RefusedException;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The cart, of a guest or a customer, and the way from it to an order. */
@Controller
class CartPages {
  private final Carts carts;
  private final Catalog catalog;
  private final Checkout checkout;

  CartPages(Carts carts, Catalog catalog, Checkout checkout) {
    this.carts = carts;
    this.catalog = catalog;
    this.checkout = checkout;
  }

  /** A guest who asks for {@code /checkout} signs in first, and then comes back to it. */
  @GetMapping({"/cart", "/checkout"})
  String cart(Cart cart, Model model) {
    List<Line> lines = checkout.price(cart);
    model
        .addAttribute("lines", lines)
        .addAttribute("total", Line.sum(lines))
        .addAttribute("requestId", UUID.randomUUID());
    return "cart";
  }

  @PostMapping("/cart/add")
  String add(@RequestParam String product, @RequestParam int quantity, Visitor visitor) {
    carts.add(visitor.id(), catalog.get(product).id(), quantity);
    return "redirect:/cart";
  }

  @PostMapping("/cart/set")
  String set(@RequestParam String product, @RequestParam int quantity, Visitor visitor) {
    carts.set(visitor.id(), catalog.get(product).id(), quantity);
    return "redirect:/cart";
  }

  @PostMapping("/checkout")
  String placeOrder(@RequestParam UUID requestId, Visitor visitor) {
    return "redirect:/orders/" + checkout.place(visitor.id(), requestId);
  }

  @ExceptionHandler
  String notPlaced(Checkout.NotPlacedException refusal, RedirectAttributes next) {
    next.addFlashAttribute("notice", refusal.getMessage());
    return "redirect:/cart";
  }

  @ExceptionHandler
  String cartIsFull(RefusedException refusal, RedirectAttributes next) {
    if (!refusal.code().equals("CAP")) {
      throw refusal;
    }
    next.addFlashAttribute("notice", "Your cart has no room for so many.");
    return "redirect:/cart";
  }
}
