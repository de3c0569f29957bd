package dev.cinnabar.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.analytics.Activity;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.social.Likes;
import dev.cinnabar.testing.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** A visit in a real browser. It leaves a picture of each page in {@code target/screenshots}. */
class JourneyTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String MARKUP = "<img src=x onerror=alert(1)> ${7*7} [[${1}]] '); -- 茶";

  /** A minute before midnight, and behind the clock by which Spring Session ends sessions. */
  private final ManualClock clock =
      new ManualClock(Instant.now().truncatedTo(ChronoUnit.DAYS).minusSeconds(60));

  private RunningShop shop;
  private ChromeDriver browser;

  @Test
  void guestBecomesCustomerAndUsesEveryPage(@TempDir Path data) throws IOException {
    try (RunningShop started = RunningShop.start(data, clock, "cinnabar.uri=mem:")) {
      shop = started;
      browser = Browser.start();
      try {
        filtersProducts();
        fillsCartAndKeepsItAtSignIn();
        paysAndMakesBestSeller();
        likesProduct();
        postsNoteThatStaysText();
        checksInAndEntersDraw();
        leavesOrderUnpaid();
        seesDrawAfterMidnight();
        findsStores();
        click("Sign out demo");
        assertThat(texts("#customer")).isEmpty();
      } finally {
        browser.quit();
      }
    }
  }

  private void filtersProducts() throws IOException {
    visit("/");
    photograph("products");
    List<String> firstPage = texts(".cards h3");
    click("More");
    assertThat(texts(".cards h3")).hasSize(12).doesNotContainAnyElementsOf(firstPage);

    find("[value='Kind:Teapot']").click();
    find("[value='Origin:China']").click();
    click("Filter");
    assertThat(texts(".cards h3"))
        .containsExactlyInAnyOrder("Cinnabar teapot", "Jade teapot", "Plum teapot");
  }

  private void fillsCartAndKeepsItAtSignIn() throws IOException {
    click("Jade teapot");
    assertThat(texts(".cards h3")).hasSize(3).doesNotContain("Jade teapot");
    photograph("product");
    click("Add to cart");
    type("quantity", "25");
    click("Update");
    click("Sign in to order");
    photograph("sign-in");
    type("username", "demo");
    type("password", "tea-for-two");
    leaveBy(find("[action='/sign-in'] button"));
    assertThat(texts("#customer, #units")).containsExactly("demo", "25");
    photograph("cart");
  }

  private void paysAndMakesBestSeller() throws IOException {
    click("Place order");
    assertThat(texts("#units, #status")).containsExactly("0", "UNPAID");
    photograph("order");
    click("Pretend to pay");
    assertThat(find("#status").getText()).isEqualTo("PAID");
    click("Charts");
    assertThat(find("#sellers a").getText()).isEqualTo("Jade teapot");
    assertThat(shop.bean(Activity.class).isActive("demo", shop.bean(Activity.class).today()))
        .isTrue();
    assertThat(texts("#actives tr")).hasSize(10);
    assertThat(find("progress").getSize().width).isGreaterThan(100);
    photograph("charts");
  }

  private void likesProduct() {
    long before = shop.bean(Likes.class).count("jade-teapot");
    click("Jade teapot");
    leaveBy(find("#like"));
    assertThat(find("#like").getText()).isEqualTo("♥ Liked · " + (before + 1));
    leaveBy(find("#like"));
    assertThat(find("#like").getText()).isEqualTo("♥ Like · " + before);
  }

  private void postsNoteThatStaysText() throws IOException {
    click("Feed");
    type("text", MARKUP);
    click("Post");
    assertThat(texts("#own .note p")).containsExactly(MARKUP);
    assertThat(texts("main img")).isEmpty();
    assertThat(texts("#inbox .note b")).hasSize(6).isSubsetOf(texts("#following b"));
    photograph("feed");

    String suggested = find("#suggestions b").getText();
    click("Follow");
    assertThat(texts("#following b")).contains(suggested);
    type("name", MARKUP);
    click("Add");
    assertThat(find(".notice").getText()).contains(MARKUP);
  }

  private void checksInAndEntersDraw() throws IOException {
    click("Rewards");
    click("Check in");
    assertThat(find("#streak").getText()).isEqualTo("3-day streak");
    click("Enter the draw");
    assertThat(texts("button:disabled")).containsExactly("Come back tomorrow", "You are in");
    photograph("rewards");
  }

  private void leavesOrderUnpaid() throws IOException {
    long before = shop.available("moss-cup");
    visit("/products/moss-cup");
    click("Add to cart");
    click("Place order");
    visit("/products/moss-cup");
    assertThat(find("#available").getText()).isEqualTo((before - 1) + " in stock");

    clock.advance(shop.bean(Settings.class).timeToPay());
    awaitOn("/orders", ".status", "CANCELLED", "PAID");
    photograph("orders");
    visit("/products/moss-cup");
    assertThat(find("#available").getText()).isEqualTo(before + " in stock");
    shop.assertStoreAgreesWithDatabase();
  }

  private void seesDrawAfterMidnight() {
    awaitOn("/rewards", "#entrants, #winners caption", "0 entered today", "Yesterday's winners");
    assertThat(texts("button:disabled")).isEmpty();
  }

  private void findsStores() throws IOException {
    click("Stores");
    click("Oslo");
    assertThat(texts("#stores td")).startsWith("Copenhagen", "483 km", "Berlin");
    photograph("stores");
  }

  private void awaitOn(String path, String selector, String... expected) {
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              visit(path);
              assertThat(texts(selector)).containsExactly(expected);
            });
  }

  private void visit(String path) {
    browser.get(shop.url(path));
  }

  private void click(String label) {
    leaveBy(
        browser.findElement(By.xpath("(//a|//button|//h3)[normalize-space()='" + label + "']")));
  }

  /** Clicks, and waits until another page has replaced this one. */
  private void leaveBy(WebElement control) {
    browser.executeScript("window.old = true");
    control.click();
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(10))
        .ignoreException(WebDriverException.class)
        .until(
            () -> browser.executeScript("return !window.old && document.readyState"),
            "complete"::equals);
  }

  private void type(String field, String text) {
    WebElement input = find("input[name=" + field + "]");
    input.clear();
    input.sendKeys(text);
  }

  private WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(WebElement::getText)
        .toList();
  }

  private void photograph(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(folder.resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
  }
}
