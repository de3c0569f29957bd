package dev.cinnabar.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.commerce.Stock;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.ranking.Leaderboard;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** The whole application on a free port, with its files in a folder of the test's. */
record RunningShop(ConfigurableApplicationContext context) implements AutoCloseable {
  static RunningShop start(Path data, String... settings) {
    return start(new SpringApplicationBuilder(Shop.class), data, settings);
  }

  static RunningShop start(Path data, ManualClock clock, String... settings) {
    return start(
        new SpringApplicationBuilder(Shop.class)
            .initializers(context -> context.getBeanFactory().registerSingleton("clock", clock)),
        data,
        settings);
  }

  private static RunningShop start(SpringApplicationBuilder shop, Path data, String... settings) {
    Stream<String> arguments =
        Stream.concat(
            Stream.of("server.port=0", "logging.level.root=warn", "shop.data=" + data),
            Stream.of(settings));
    return new RunningShop(shop.run(arguments.map("--"::concat).toArray(String[]::new)));
  }

  String url(String path) {
    return "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path;
  }

  <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  long available(String product) {
    return bean(Stock.class).available(product);
  }

  /** With no order open, each unit is either available in the store or sold in the database. */
  void assertStoreAgreesWithDatabase() {
    for (Product product : bean(Catalog.class).all()) {
      long sold = bean(Orders.class).unitsSold(product.id());
      assertThat(available(product.id())).as(product.id()).isEqualTo(product.delivered() - sold);
      assertThat(bean(Leaderboard.class).standing(product.id()).orElseThrow().score())
          .as(product.id())
          .isEqualTo((double) sold);
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
