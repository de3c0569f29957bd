package dev.cinnabar.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.spring.RateLimited;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** Signing up. Spring Security takes the forms for signing in and out. */
@Controller
class AccountPages {
  /** The most that bcrypt can hash. */
  private static final int MAX_PASSWORD_BYTES = 72;

  private final Customers customers;

  AccountPages(Customers customers) {
    this.customers = customers;
  }

  @GetMapping("/sign-in")
  String forms() {
    return "sign-in";
  }

  @PostMapping("/sign-up")
  @RateLimited(name = "sign-ups", key = "#request.remoteAddr", limit = 30, period = "5m")
  String signUp(
      @RequestParam String name,
      @RequestParam String password,
      HttpServletRequest request,
      RedirectAttributes next) {
    next.addFlashAttribute("notice", register(name, password));
    return "redirect:/sign-in";
  }

  private String register(String name, String password) {
    if (!Customers.isName(name)) {
      return "A name has 2 to 20 small letters or digits.";
    }
    if (password.length() < 8 || password.getBytes(UTF_8).length > MAX_PASSWORD_BYTES) {
      return "A password has at least 8 characters, and at most 72 bytes.";
    }
    try {
      customers.add(name, password);
      return "Welcome, " + name + ". You can sign in now.";
    } catch (DuplicateKeyException taken) {
      return "The name " + name + " is taken.";
    }
  }
}
