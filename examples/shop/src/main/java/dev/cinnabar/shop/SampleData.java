package dev.cinnabar.shop;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import dev.cinnabar.analytics.Activity;
import dev.cinnabar.analytics.CheckIns;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.social.Follows;
import dev.cinnabar.social.Likes;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.sql.DataSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Makes up a shop with some history. Delete this class and its SQL file to start your own. */
@Component
class SampleData {
  private final Random random = new Random(7);
  private final DataSource database;
  private final Customers customers;
  private final Catalog catalog;
  private final Stock stock;
  private final Leaderboard bestSellers;
  private final Likes likes;
  private final Follows follows;
  private final Activity activity;
  private final CheckIns checkIns;
  private final PrizeDraws draws;

  SampleData(
      DataSource database,
      Customers customers,
      Catalog catalog,
      Stock stock,
      Leaderboard bestSellers,
      Likes likes,
      Follows follows,
      Activity activity,
      CheckIns checkIns,
      PrizeDraws draws) {
    this.database = database;
    this.customers = customers;
    this.catalog = catalog;
    this.stock = stock;
    this.bestSellers = bestSellers;
    this.likes = likes;
    this.follows = follows;
    this.activity = activity;
    this.checkIns = checkIns;
    this.draws = draws;
  }

  /** If this is cut short the database stays empty, and the next start does it all again. */
  @Transactional
  void generate() {
    // A Redis may still hold the sales of an earlier database.
    stock.clear();
    bestSellers.clear();

    var script = new ResourceDatabasePopulator(new ClassPathResource("sample-data.sql"));
    script.setSqlScriptEncoding("UTF-8");
    script.execute(database);
    List<String> names =
        JdbcClient.create(database).sql("select name from customers").query(String.class).list();
    List<String> products = catalog.all().stream().map(Product::id).toList();
    likes.likeAll(names.stream().collect(toMap(identity(), name -> some(products, 0.2))));
    for (String name : names) {
      some(names, 0.2).stream()
          .filter(other -> !other.equals(name))
          .forEach(other -> follows.follow(name, other));
    }

    LocalDate today = activity.today();
    for (int ago = 0; ago < 10; ago++) {
      activity.markAll(some(names, 0.6), today.minusDays(ago));
    }
    some(names, 0.5).forEach(name -> draws.enter(name, today));
    draws.on(today.minusDays(1)).enterAll(names);
    draws.draw(today.minusDays(1));

    customers.add("demo", "tea-for-two");
    follows.followAll(Map.of("demo", names.subList(0, 4)));
    checkIns.makeUp("demo", today.minusDays(1));
    checkIns.makeUp("demo", today.minusDays(2));
  }

  private List<String> some(List<String> all, double share) {
    return all.stream().filter(any -> random.nextDouble() < share).toList();
  }
}
