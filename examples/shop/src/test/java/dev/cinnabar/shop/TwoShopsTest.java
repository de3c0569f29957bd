package dev.cinnabar.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.ServerProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two shops on one real Redis and one database. */
class TwoShopsTest {
  private static ServerProcess redis;
  private static RunningShop one;
  private static RunningShop two;

  @BeforeAll
  static void start(@TempDir Path data) {
    redis = ServerProcess.redis();
    String[] settings = {"cinnabar.uri=redis://127.0.0.1:" + redis.port(), "shop.time-to-pay=1h"};
    one = RunningShop.start(data, settings);
    two = RunningShop.start(data, settings);
  }

  @AfterAll
  static void stop() {
    try {
      Stream.of(two, one).filter(Objects::nonNull).forEach(RunningShop::close);
    } finally {
      redis.close();
    }
  }

  @Test
  void sessionIsSharedAndGetsNewIdAtSignIn() {
    var shopper = new Shopper();
    shopper.add(one, "jade-cup", 2);
    String asGuest = shopper.sessionCookie();
    assertThat(shopper.get(two, "/").select("#units").text()).isEqualTo("2");

    shopper.signIn(two, "demo", "tea-for-two");
    assertThat(shopper.sessionCookie()).isNotEqualTo(asGuest);
    assertThat(shopper.get(one, "/").select("#customer, #units").text()).isEqualTo("demo 2");

    shopper.post(one, "/sign-out");
    assertThat(shopper.get(two, "/orders").location()).endsWith("/sign-in");
  }

  @Test
  void ofEightWhoWantAThirdOfTheStockThreeGetIt() throws Exception {
    long third = one.available("plum-tea") / 3;
    List<Callable<Document>> checkouts = new ArrayList<>();
    List<Shopper> crowd = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      RunningShop shop = i % 2 == 0 ? one : two;
      Shopper shopper = Shopper.signedUp(shop, "buyer" + i);
      shopper.add(shop, "plum-tea", third);
      crowd.add(shopper);
      checkouts.add(() -> shopper.checkOut(shop, UUID.randomUUID()));
    }
    long soldBefore = one.bean(Orders.class).unitsSold("plum-tea");

    List<Document> pages = atOnce(checkouts);

    assertThat(pages)
        .filteredOn(page -> page.select(".notice").text().contains("so many of Plum tea"))
        .hasSize(5);
    for (int i = 0; i < 8; i++) {
      for (var pay : pages.get(i).select("form[action$=/pay]")) {
        crowd.get(i).post(two, pay.attr("action"));
      }
    }
    assertThat(two.bean(Orders.class).unitsSold("plum-tea")).isEqualTo(soldBefore + 3 * third);
    one.assertStoreAgreesWithDatabase();
  }

  @Test
  void formSentToBothShopsMakesOneOrder() throws Exception {
    Shopper shopper = Shopper.signedUp(one, "hasty");
    shopper.add(one, "moss-tea", 1);
    UUID form = UUID.randomUUID();

    List<Document> pages =
        atOnce(List.of(() -> shopper.checkOut(one, form), () -> shopper.checkOut(two, form)));

    List<Order> orders = one.bean(Orders.class).of("hasty");
    assertThat(orders).hasSize(1);
    String path = "/orders/" + orders.get(0).id();
    assertThat(pages).allMatch(page -> page.location().endsWith(path));

    shopper.post(one, path + "/cancel");
    assertThat(shopper.post(two, path + "/pay").select("#status").text()).isEqualTo("CANCELLED");
    two.assertStoreAgreesWithDatabase();
  }

  @Test
  void onlyItsCustomerSeesOrChangesAnOrderAndOnlyByPostWithToken() {
    Shopper owner = Shopper.signedUp(one, "owner");
    Shopper other = Shopper.signedUp(two, "other");
    String id = owner.order(one, "clove-cup", 1);
    String path = "/orders/" + id;

    assertThat(other.get(two, "/orders?id=owner&visitor.id=owner").text()).doesNotContain(id);
    assertThat(Shopper.httpStatus(other.get(two, path))).isEqualTo(404);
    assertThat(Shopper.httpStatus(other.post(two, path + "/pay"))).isEqualTo(404);
    assertThat(Shopper.httpStatus(other.post(two, path + "/cancel"))).isEqualTo(404);
    assertThat(Shopper.httpStatus(owner.get(two, path + "/pay"))).isEqualTo(405);
    assertThat(Shopper.httpStatus(owner.postWithoutToken(two, path + "/pay"))).isEqualTo(403);
    assertThat(owner.orderStatus(two, id)).isEqualTo("UNPAID");

    owner.post(two, path + "/pay");
    assertThat(owner.post(one, path + "/cancel").select("#status").text()).isEqualTo("PAID");
  }

  @Test
  void accountsNeedTheirPasswordWhichIsStoredHashed() {
    var guest = new Shopper();
    for (String password : List.of("wrong", "", "x".repeat(100))) {
      assertThat(guest.signIn(one, "demo", password).text()).contains("do not match");
    }
    assertThat(guest.signIn(one, "otter", "").text()).contains("do not match");
    assertThat(guest.post(one, "/sign-up", "name", "demo", "password", "another one").text())
        .contains("is taken");
    assertThat(guest.post(one, "/sign-up", "name", "guest:1", "password", "another one").text())
        .contains("A name has");
    assertThat(one.bean(Customers.class).loadUserByUsername("demo").getPassword())
        .startsWith("{bcrypt}");
  }

  @Test
  void badInputIsExplainedAndChangesNothing() {
    Shopper shopper = Shopper.signedUp(one, "clumsy");
    for (String path :
        List.of(
            "/?cursor=%3Cb%3E",
            "/feed?cursor=x", "/stores?latitude=91", "/stores?latitude=%3Cb%3E")) {
      Document page = shopper.get(one, path);
      assertThat(Shopper.httpStatus(page)).as(path).isEqualTo(400);
      assertThat(page.expectFirst("#reason").children()).isEmpty();
    }
    assertThat(shopper.get(one, "/?tag=%3Cb%3E").select("#total").text()).isEqualTo("0 found");
    assertThat(Shopper.httpStatus(shopper.get(one, "/products/none"))).isEqualTo(404);
    assertThat(shopper.post(one, "/feed/notes", "text", "x".repeat(281)).text())
        .contains("1 to 280");
    assertThat(shopper.post(one, "/cart/add", "product", "jade-cup", "quantity", "1000").text())
        .contains("no room");
    shopper.add(one, "jade-cup", -1);
    shopper.add(one, "none", 1);
    assertThat(shopper.checkOut(one, UUID.randomUUID()).text()).contains("nothing to order");
    assertThat(shopper.get(one, "/feed").text()).contains("Follow somebody");
  }

  private static List<Document> atOnce(List<Callable<Document>> requests) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(requests.size());
    try {
      List<Document> pages = new ArrayList<>();
      for (Future<Document> page : threads.invokeAll(requests)) {
        pages.add(page.get());
      }
      return pages;
    } finally {
      threads.shutdown();
    }
  }
}
