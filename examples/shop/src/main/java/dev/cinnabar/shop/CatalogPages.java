package dev.cinnabar.shop;

import dev.cinnabar.commerce.Recommender;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.Likes;
import dev.cinnabar.social.TagFilter;
import dev.cinnabar.social.Tags;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Products with tag filters, likes and recommendations. */
@Controller
class CatalogPages {
  private final Catalog catalog;
  private final Tags tags;
  private final Likes likes;
  private final Recommender recommender;
  private final Stock stock;

  CatalogPages(Catalog catalog, Tags tags, Likes likes, Recommender recommender, Stock stock) {
    this.catalog = catalog;
    this.tags = tags;
    this.likes = likes;
    this.recommender = recommender;
    this.stock = stock;
  }

  @GetMapping("/")
  String products(
      @RequestParam(name = "tag", defaultValue = "") List<String> ticked,
      @RequestParam(defaultValue = "") String cursor,
      Visitor visitor,
      Model model) {
    TagFilter filter = TagFilter.facets(ticked);
    Page<String> page = tags.find(filter, new Cursor(cursor, 12));
    model
        .addAttribute("ticked", ticked)
        .addAttribute("facets", tags.countFacets(filter, "Kind", "Origin", "Price"))
        .addAttribute("total", tags.count(filter))
        .addAttribute("next", page.next().orElse(null))
        .addAttribute("products", catalog.getAll(page.items()))
        .addAttribute("likes", likes.stateOfAll(visitor.id(), page.items()));
    return "products";
  }

  @GetMapping("/products/{id}")
  String product(@PathVariable String id, Visitor visitor, Model model) {
    Product product = catalog.get(id);
    recommender.markSeen(visitor.id(), id);
    List<String> unseen = recommender.pick(visitor.id(), product.origin(), 3);
    model
        .addAttribute("product", product)
        .addAttribute("available", stock.available(id))
        .addAttribute("like", likes.state(visitor.id(), id))
        .addAttribute("products", catalog.getAll(unseen))
        .addAttribute("likes", likes.stateOfAll(visitor.id(), unseen));
    return "product";
  }

  @PostMapping("/products/{id}/like")
  String like(@PathVariable String id, @RequestParam boolean liked, Visitor visitor) {
    Product product = catalog.get(id);
    if (liked) {
      likes.like(visitor.id(), product.id());
    } else {
      likes.unlike(visitor.id(), product.id());
    }
    return "redirect:/products/{id}";
  }
}
