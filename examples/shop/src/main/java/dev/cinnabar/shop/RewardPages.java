package dev.cinnabar.shop;

import dev.cinnabar.analytics.CheckIns;
import dev.cinnabar.commerce.Lottery;
import java.time.LocalDate;
import java.time.YearMonth;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** The daily check-in and the prize draw. */
@Controller
class RewardPages {
  private final CheckIns checkIns;
  private final PrizeDraws draws;

  RewardPages(CheckIns checkIns, PrizeDraws draws) {
    this.checkIns = checkIns;
    this.draws = draws;
  }

  @GetMapping("/rewards")
  String rewards(Visitor visitor, Model model) {
    LocalDate today = checkIns.today();
    YearMonth month = YearMonth.from(today);
    Lottery lottery = draws.on(today);
    model
        .addAttribute("today", today)
        .addAttribute("days", month.atDay(1).datesUntil(month.plusMonths(1).atDay(1)).toList())
        .addAttribute("checkedIn", checkIns.calendar(visitor.id(), month))
        .addAttribute("streak", checkIns.streak(visitor.id()))
        .addAttribute("entrants", lottery.count())
        .addAttribute("entered", lottery.hasEntered(visitor.id()))
        .addAttribute("lastDraw", draws.on(today.minusDays(1)).result().orElse(null));
    return "rewards";
  }

  @PostMapping("/rewards/check-in")
  String checkIn(Visitor visitor) {
    checkIns.checkIn(visitor.id());
    return "redirect:/rewards";
  }

  @PostMapping("/rewards/enter")
  String enter(Visitor visitor) {
    draws.enter(visitor.id(), checkIns.today());
    return "redirect:/rewards";
  }
}
