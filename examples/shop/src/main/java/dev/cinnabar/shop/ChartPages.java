package dev.cinnabar.shop;

import dev.cinnabar.analytics.Activity;
import dev.cinnabar.ranking.Leaderboard;
import java.time.LocalDate;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

/** Best sellers and daily active customers. */
@Controller
class ChartPages {
  record Seller(Product product, long sold) {}

  record Day(LocalDate date, long actives) {}

  private final Leaderboard bestSellers;
  private final Catalog catalog;
  private final Activity activity;

  ChartPages(Leaderboard bestSellers, Catalog catalog, Activity activity) {
    this.bestSellers = bestSellers;
    this.catalog = catalog;
    this.activity = activity;
  }

  @GetMapping("/charts")
  String charts(Model model) {
    LocalDate today = activity.today();
    LocalDate first = today.minusDays(9);
    List<Seller> sellers =
        bestSellers.top(10).stream()
            .map(standing -> new Seller(catalog.get(standing.member()), (long) standing.score()))
            .toList();
    List<Day> days =
        first.datesUntil(today.plusDays(1)).map(day -> new Day(day, activity.count(day))).toList();
    model
        .addAttribute("sellers", sellers)
        .addAttribute("days", days)
        .addAttribute("actives", activity.count(first, today));
    return "charts";
  }
}
