package dev.cinnabar.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.commerce.Stock;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.testing.ServerProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shop with its default storage: H2 and the engine, both on disk. */
class RestartTest {
  @Test
  void storeAndDatabaseAgreeAfterRestartAndAfterLossOfTheStore(@TempDir Path data) {
    Shopper shopper;
    String paid;
    String halfPaid;
    String unpaid;
    try (RunningShop shop = RunningShop.start(data, "shop.time-to-pay=10m")) {
      shopper = Shopper.signedUp(shop, "regular");
      paid = shopper.order(shop, "jade-tea", 1);
      shopper.post(shop, "/orders/" + paid + "/pay");
      unpaid = shopper.order(shop, "jade-tea", 2);
      halfPaid = shopper.order(shop, "jade-tea", 4);
      // What a crash in the middle of a payment leaves.
      shop.bean(Stock.class).confirm(halfPaid);
      shopper.post(shop, "/feed/notes", "text", "Still here");
    }

    String orphan;
    var clock = new ManualClock(Instant.now());
    try (RunningShop shop = RunningShop.start(data, clock)) {
      assertThat(shopper.orderStatus(shop, paid)).isEqualTo("PAID");
      assertThat(shopper.orderStatus(shop, halfPaid)).isEqualTo("PAID");
      assertThat(shopper.orderStatus(shop, unpaid)).isEqualTo("UNPAID");

      clock.advance(Duration.ofMinutes(10));
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> shopper.orderStatus(shop, unpaid), "CANCELLED"::equals);
      shop.assertStoreAgreesWithDatabase();
      orphan = shopper.order(shop, "jade-tea", 8);
    }

    ServerProcess.deleteTree(data.resolve("store"));
    try (RunningShop shop = RunningShop.start(data)) {
      shopper.signIn(shop, "regular", "a long password");
      assertThat(shopper.orderStatus(shop, orphan)).isEqualTo("CANCELLED");
      assertThat(shopper.get(shop, "/feed").select("#own p").text()).isEqualTo("Still here");
      assertThat(shopper.get(shop, "/").select("#total").text()).isEqualTo("36 found");
      shop.assertStoreAgreesWithDatabase();
    }
  }
}
