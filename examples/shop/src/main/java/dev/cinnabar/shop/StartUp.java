package dev.cinnabar.shop;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.cinnabar.commerce.Recommender;
import dev.cinnabar.commerce.Stock;
import dev.cinnabar.geo.Places;
import dev.cinnabar.geo.Position;
import dev.cinnabar.social.Tags;
import dev.cinnabar.spring.Locked;
import java.util.List;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Brings the store and the database into agreement, before the shop takes requests. Every step is
 * safe to repeat, also while other shops are selling, and together they rebuild a lost store.
 */
@Component
class StartUp implements SmartInitializingSingleton {
  private record Store(String city, double latitude, double longitude) {}

  private final SampleData samples;
  private final JdbcClient sql;
  private final Catalog catalog;
  private final Orders orders;
  private final Checkout checkout;
  private final Notes notes;
  private final Tags tags;
  private final Recommender recommender;
  private final Stock stock;
  private final Places stores;

  StartUp(
      SampleData samples,
      JdbcClient sql,
      Catalog catalog,
      Orders orders,
      Checkout checkout,
      Notes notes,
      Tags tags,
      Recommender recommender,
      Stock stock,
      Places stores) {
    this.samples = samples;
    this.sql = sql;
    this.catalog = catalog;
    this.orders = orders;
    this.checkout = checkout;
    this.notes = notes;
    this.tags = tags;
    this.recommender = recommender;
    this.stock = stock;
    this.stores = stores;
  }

  @Override
  @Locked(name = "start-up")
  public void afterSingletonsInstantiated() {
    if (catalog.all().isEmpty()) {
      samples.generate();
    }
    orders.unpaid().forEach(order -> checkout.settle(order.id()));

    List<Product> products = catalog.all();
    for (Product product : products) {
      tags.set(product.id(), product.tags());
      stock.setIfAbsent(product.id(), product.delivered() - orders.unitsSold(product.id()));
      checkout.rank(product.id());
    }
    products.stream()
        .collect(groupingBy(Product::origin, mapping(Product::id, toList())))
        .forEach(recommender::replace);

    notes.refillFeeds();
    for (Store store : sql.sql("select * from stores").query(Store.class).list()) {
      stores.put(store.city, Position.latitude(store.latitude).longitude(store.longitude));
    }
  }
}
