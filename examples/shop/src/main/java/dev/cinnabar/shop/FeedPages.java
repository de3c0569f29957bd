package dev.cinnabar.shop;

import dev.cinnabar.page.Cursor;
import dev.cinnabar.social.Follows;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The notes of those whom a customer follows. */
@Controller
class FeedPages {
  private final Notes notes;
  private final Follows follows;
  private final Customers customers;

  FeedPages(Notes notes, Follows follows, Customers customers) {
    this.notes = notes;
    this.follows = follows;
    this.customers = customers;
  }

  @GetMapping("/feed")
  String feed(@RequestParam(defaultValue = "") String cursor, Visitor visitor, Model model) {
    model
        .addAttribute("inbox", notes.forReader(visitor.id(), new Cursor(cursor, 6)))
        .addAttribute("own", notes.byAuthor(visitor.id(), Cursor.first(3)).items())
        .addAttribute("following", follows.following(visitor.id(), Cursor.first(20)).items())
        .addAttribute("suggestions", follows.suggestions(visitor.id(), 4));
    return "feed";
  }

  @PostMapping("/feed/notes")
  String post(@RequestParam String text, Visitor visitor) {
    if (text.isBlank() || text.length() > 280) {
      throw new IllegalArgumentException("A note has 1 to 280 characters, not all of them spaces.");
    }
    notes.add(visitor.id(), text);
    return "redirect:/feed";
  }

  @PostMapping("/feed/follow")
  String follow(@RequestParam String name, Visitor visitor, RedirectAttributes next) {
    if (customers.exists(name) && !name.equals(visitor.id())) {
      follows.follow(visitor.id(), name);
    } else {
      next.addFlashAttribute("notice", "No other customer is called " + name + ".");
    }
    return "redirect:/feed";
  }

  @PostMapping("/feed/unfollow")
  String unfollow(@RequestParam String name, Visitor visitor) {
    follows.unfollow(visitor.id(), name);
    return "redirect:/feed";
  }
}
