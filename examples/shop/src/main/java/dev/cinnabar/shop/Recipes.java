package dev.cinnabar.shop;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Activity;
import dev.cinnabar.analytics.CheckIns;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.commerce.Carts;
import dev.cinnabar.commerce.Recommender;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.coordination.Sequence;
import dev.cinnabar.geo.Places;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.social.Feeds;
import dev.cinnabar.social.Follows;
import dev.cinnabar.social.Likes;
import dev.cinnabar.social.Tags;
import java.time.Duration;
import java.time.LocalDate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The shop's recipes. The starter supplies the {@link Cinnabar}, on the engine or on Redis. */
@Configuration
class Recipes {
  private final Cinnabar cinnabar;
  private final Settings settings;

  Recipes(Cinnabar cinnabar, Settings settings) {
    this.cinnabar = cinnabar;
    this.settings = settings;
  }

  @Bean
  Cache<Product> productCache() {
    return Cache.of(cinnabar, "products", Product.class, Duration.ofMinutes(30));
  }

  @Bean
  Tags tags() {
    return Tags.of(cinnabar, "products");
  }

  @Bean
  Likes likes() {
    return Likes.of(cinnabar, "products");
  }

  @Bean
  Recommender recommender() {
    return Recommender.of(cinnabar, "products", Duration.ofMinutes(10));
  }

  @Bean
  Carts carts() {
    return Carts.of(cinnabar, "carts");
  }

  @Bean
  Stock stock() {
    return Stock.of(cinnabar, "warehouse", settings.timeToPay());
  }

  @Bean
  Sequence orderNumbers() {
    return Sequence.of(cinnabar, "orders");
  }

  @Bean
  JobQueue<String> unpaidOrders() {
    return JobQueue.of(cinnabar, "unpaid-orders", String.class);
  }

  @Bean
  Leaderboard bestSellers() {
    return Leaderboard.of(cinnabar, "best-sellers");
  }

  @Bean
  Follows follows() {
    return Follows.of(cinnabar, "customers");
  }

  @Bean
  Feeds feeds(Follows follows) {
    return Feeds.of(cinnabar, "notes", follows);
  }

  @Bean
  CheckIns checkIns() {
    return CheckIns.of(cinnabar, "daily", settings.zone());
  }

  @Bean
  JobQueue<LocalDate> dueDraws() {
    return JobQueue.of(cinnabar, "due-draws", LocalDate.class);
  }

  @Bean
  Activity activity() {
    return Activity.of(cinnabar, "customers", settings.zone());
  }

  @Bean
  Places stores() {
    return Places.of(cinnabar, "stores");
  }
}
