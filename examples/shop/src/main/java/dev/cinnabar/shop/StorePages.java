package dev.cinnabar.shop;

import dev.cinnabar.geo.Places;
import dev.cinnabar.geo.Position;
import dev.cinnabar.geo.Search;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The stores nearest to a point. */
@Controller
class StorePages {
  private final Places stores;

  StorePages(Places stores) {
    this.stores = stores;
  }

  @GetMapping("/stores")
  String nearest(
      @RequestParam(defaultValue = "50.11") double latitude,
      @RequestParam(defaultValue = "8.68") double longitude,
      Model model) {
    Position here = Position.latitude(latitude).longitude(longitude);
    model.addAttribute("here", here).addAttribute("stores", stores.nearest(Search.from(here), 5));
    return "stores";
  }
}
