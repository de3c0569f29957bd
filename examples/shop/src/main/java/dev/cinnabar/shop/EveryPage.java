package dev.cinnabar.shop;

import dev.cinnabar.analytics.Activity;
import dev.cinnabar.commerce.Cart;
import dev.cinnabar.commerce.Carts;
import jakarta.servlet.http.HttpSession;
import java.security.Principal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.ResponseStatus;

/** What all of the shop's controllers share. */
@ControllerAdvice(basePackageClasses = Shop.class)
class EveryPage {
  private final Activity activity;
  private final Carts carts;

  EveryPage(Activity activity, Carts carts) {
    this.activity = activity;
    this.carts = carts;
  }

  /** Fills each handler's {@code Visitor} parameter. With no binding, a request cannot alter it. */
  @ModelAttribute(name = "visitor", binding = false)
  Visitor visitor(@Nullable Principal customer, HttpSession session) {
    if (customer == null) {
      return Visitor.guest(session);
    }
    activity.mark(customer.getName());
    return new Visitor(customer.getName(), true);
  }

  @ModelAttribute(name = "cart", binding = false)
  Cart cart(@ModelAttribute("visitor") Visitor visitor) {
    return carts.get(visitor.id());
  }

  /** The recipes refuse bad input, such as an altered cursor, with a message that says why. */
  @ExceptionHandler
  @ResponseStatus(HttpStatus.BAD_REQUEST)
  String badInput(IllegalArgumentException refusal, Model model) {
    model.addAttribute("error", "That did not work").addAttribute("reason", refusal.getMessage());
    return "error";
  }
}
