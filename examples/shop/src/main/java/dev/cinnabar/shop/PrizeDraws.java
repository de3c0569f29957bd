package dev.cinnabar.shop;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.commerce.Lottery;
import dev.cinnabar.commerce.Tier;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.NewJob;
import dev.cinnabar.spring.JobListener;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.springframework.stereotype.Service;

/** A lottery for each day, which a job draws at midnight. */
@Service
class PrizeDraws {
  private static final List<Tier> PRIZES =
      List.of(new Tier("Teapot", 1), new Tier("Tin of tea", 3));

  private final Cinnabar cinnabar;
  private final JobQueue<LocalDate> dueDraws;
  private final Settings settings;

  PrizeDraws(Cinnabar cinnabar, JobQueue<LocalDate> dueDraws, Settings settings) {
    this.cinnabar = cinnabar;
    this.dueDraws = dueDraws;
    this.settings = settings;
  }

  Lottery on(LocalDate day) {
    return Lottery.of(cinnabar, "draw-" + day);
  }

  /** The job's id makes it one job for the day, however many enter. */
  void enter(String customer, LocalDate day) {
    Instant midnight = day.plusDays(1).atStartOfDay(settings.zone()).toInstant();
    dueDraws.submit(NewJob.of(day).id(day.toString()).at(midnight));
    on(day).enter(customer);
  }

  /** A job may come twice, and a repeated draw has the same winners. */
  @JobListener(name = "due-draws")
  void draw(LocalDate day) {
    on(day).draw(PRIZES);
  }
}
