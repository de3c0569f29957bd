package dev.cinnabar.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Somebody who uses the shop's pages and forms over HTTP, with one jar of cookies. */
final class Shopper {
  private final Connection session = Jsoup.newSession().ignoreHttpErrors(true).timeout(120_000);

  static Shopper signedUp(RunningShop shop, String name) {
    var shopper = new Shopper();
    shopper.post(shop, "/sign-up", "name", name, "password", "a long password");
    shopper.signIn(shop, name, "a long password");
    return shopper;
  }

  Document signIn(RunningShop shop, String name, String password) {
    return post(shop, "/sign-in", "username", name, "password", password);
  }

  void add(RunningShop shop, String product, long quantity) {
    post(shop, "/cart/add", "product", product, "quantity", Long.toString(quantity));
  }

  /** Orders just this, and returns the order's id. */
  String order(RunningShop shop, String product, long quantity) {
    add(shop, product, quantity);
    String location = checkOut(shop, UUID.randomUUID()).location();
    assertThat(location).contains("/orders/");
    return location.substring(location.lastIndexOf('/') + 1);
  }

  Document checkOut(RunningShop shop, UUID requestId) {
    return post(shop, "/checkout", "requestId", requestId.toString());
  }

  String orderStatus(RunningShop shop, String id) {
    return get(shop, "/orders/" + id).select("#status").text();
  }

  Document get(RunningShop shop, String path) {
    return send(session.newRequest(shop.url(path)));
  }

  /** Sends the fields, as names and values in turn, with the session's CSRF token. */
  Document post(RunningShop shop, String path, String... fields) {
    String token = get(shop, "/sign-in").select("[name=_csrf]").val();
    return send(form(shop, path, fields).data("_csrf", token));
  }

  Document postWithoutToken(RunningShop shop, String path, String... fields) {
    return send(form(shop, path, fields));
  }

  String sessionCookie() {
    return session.cookieStore().getCookies().get(0).getValue();
  }

  static int httpStatus(Document page) {
    return page.connection().response().statusCode();
  }

  private Connection form(RunningShop shop, String path, String... fields) {
    return session.newRequest(shop.url(path)).data(fields).method(Connection.Method.POST);
  }

  private static Document send(Connection request) {
    try {
      return request.header("Accept", "text/html").execute().parse().connection(request);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
