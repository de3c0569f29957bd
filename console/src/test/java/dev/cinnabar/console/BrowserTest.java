package dev.cinnabar.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.messaging.JobCounts;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.testing.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Uses each page in headless Chromium, and leaves pictures in {@code target/screenshots}. */
class BrowserTest {
  private static ChromeDriver browser;

  private final Stage stage = Stage.on(Stage.Kind.ENGINE);

  @BeforeAll
  static void startBrowser() {
    browser = Browser.start();
  }

  @AfterAll
  static void quitBrowser() {
    browser.quit();
  }

  @AfterEach
  void noScriptFailedAndNoDataBecameMarkup() {
    try (stage) {
      assertThat(browser.findElements(By.cssSelector("main img"))).isEmpty();
      assertThat(browser.manage().logs().get(LogType.BROWSER))
          .map(LogEntry::getMessage)
          .allMatch(message -> message.matches(".*status of 40[01].*"));
    } finally {
      browser.get("about:blank");
    }
  }

  private void open(String page) {
    browser.get(stage.console.address() + "/#" + page);
  }

  private static ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  private static void see(String selector, String... texts) {
    soon()
        .untilAsserted(
            () ->
                assertThat(browser.findElement(By.cssSelector(selector)).getText())
                    .contains(texts));
  }

  /** Clicks the first button whose text starts so. */
  private static void click(String text) {
    By button = By.xpath("//main//button[starts-with(., '" + text + "')]");
    soon().untilAsserted(() -> browser.findElement(button).click());
  }

  private static void type(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  private static void photograph(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(folder.resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
  }

  @Test
  void overviewChartsTheTrafficAndListsSlowCommands() throws IOException {
    stage.everywhere("CONFIG SET slowlog-log-slower-than 0");
    stage.admin.call("SET", Shop.MARKUP, 1);
    stage.everywhere("CONFIG SET slowlog-log-slower-than 100000000");
    open("overview");

    see("main", "Cinnabar 0.", "Commands", "Latency", "Memory", "Clients", "SET " + Shop.MARKUP);
    soon()
        .untilAsserted(
            () -> {
              stage.admin.pipeline().add("GET", Shop.MARKUP).add("GET", "absent").run();
              assertThat(
                      browser.findElement(By.cssSelector(".chart:nth-child(4) .value")).getText())
                  .isEqualTo("50.0%");
            });
    assertThat(
            browser.findElement(By.cssSelector(".chart:nth-child(3) .line")).getDomAttribute("d"))
        .contains("L");
    photograph("overview");
  }

  @Test
  void awkwardKeysAreReachedByKeyboardAndStayText() throws IOException {
    Shop.writeKeys(stage.admin);
    open("overview");
    see("main", "Overview");
    type("2");
    see(".tree", "odd:", "user:");

    type("/", Keys.TAB, Keys.ARROW_RIGHT);
    see(".tree", "张三 #&%+?[a]*:", "\\x00\\xff\\\\\\x0a", Shop.MARKUP);
    type(Keys.ARROW_DOWN, Keys.ARROW_RIGHT);
    see(".tree ul ul", "hash");
    type(Keys.ARROW_DOWN, Keys.ENTER);
    see(".value", "odd:张三 #&%+?[a]*:x", Shop.MARKUP, "\\xff\\x00");
    browser.navigate().refresh();
    see(".value", "odd:张三 #&%+?[a]*:x", "1 field");

    click("odd:");
    click("<img");
    see(".value", "expires in");
    see(".value pre", Shop.MARKUP);
    click("\\x00");
    see(".value", Shop.BINARY_KEY_SHOWN, "binary name");
    click("Hex");
    see(".value", "62 69 6e");
    photograph("keys");
    click("\"\"");
    see(".value", "empty name");
  }

  @Test
  void eachTypeHasItsViewInPages() throws IOException {
    Shop.writeKeys(stage.admin);
    open("keys");

    click("list");
    see(".value", "650 elements", "e99");
    click("Next");
    see(".value", "e199", "Page 2");
    click("Previous");
    see(".value", "Page 1");
    click("zset");
    see(".value", "Score", "650 members");
    click("set");
    see(".value thead", "Member");
    click("stream");
    see(".value", "Lag", "billing 1 50 1700000000000-49 600", "order = e649");
    photograph("stream");
    click("bits");
    see(".value", "88 bytes");
    assertThat(browser.findElements(By.cssSelector(".bits .on")))
        .map(bit -> bit.getDomAttribute("title"))
        .containsExactly("Bit 1", "Bit 700");
    photograph("bits");

    click("user:");
    By rows = By.cssSelector(".tree ul .name");
    soon().until(() -> browser.findElements(rows).size() == 100);
    click("Show more");
    soon().until(() -> browser.findElements(rows).size() == 200);
    type("/", "user:64?", Keys.ENTER);
    soon().until(() -> browser.findElements(By.cssSelector(".tree .name")).size() == 10);
  }

  @Test
  void commandLineRunsRecallsAndAsksBeforeAFlush() {
    open("keys");
    see(".tree", "No keys");

    type(":", "RPUSH l \"\\xff\" '" + Shop.MARKUP + "'", Keys.ENTER);
    see(".terminal pre:last-child", "2");
    type(Keys.ARROW_UP, Keys.ENTER);
    see(".terminal pre:last-child", "4");
    type("LRANGE l 0 1", Keys.ENTER);
    see(".terminal", "1) \\xff\n2) " + Shop.MARKUP);
    type("GET l", Keys.ENTER);
    see(".terminal", "WRONGTYPE");
    type("BLPOP l 0", Keys.ENTER);
    see(".terminal", "would block");
    type("flushall", Keys.ENTER);
    soon().untilAsserted(() -> browser.switchTo().alert().dismiss());
    assertThat(stage.admin.call("LLEN", "l").asLong()).isEqualTo(4);
  }

  @Test
  void recipesAreShownAndDeadLettersRetriedOrDeleted() throws IOException {
    JobQueue<String> mails = Shop.writeRecipes(stage.admin);
    open("recipes");

    click("mails");
    see("main table", "welcome");
    click("Delayed");
    see("main table", "reminder");
    click("Dead");
    see("main table", "a:b %41", "The mailbox is full " + Shop.MARKUP);
    click("Pause");
    see("main", "paused");
    assertThat(mails.isPaused()).isTrue();
    photograph("queue");
    rowButton("a:b %41", "Retry").click();
    see(".tabs [data-id=dead]", "1");
    rowButton(Shop.MARKUP, "Delete").click();
    soon().untilAsserted(() -> browser.switchTo().alert().accept());
    see("main", "No job is dead");
    click("Resume");
    soon().until(() -> !mails.isPaused());
    assertThat(mails.counts()).isEqualTo(new JobCounts(2, 1, 0, 0));

    click("orders");
    see("main table", "Lease left", "7:" + Shop.MARKUP);
    click("game {1}");
    see("main", "61 members · high wins", "1 " + Shop.MARKUP + " 1,000");
    click("Next");
    see("main table", "61 player-0 0");
    click("app");
    see("main table", "4 75% 0% 0%");
    photograph("retention");
  }

  private static WebElement rowButton(String id, String text) {
    return browser.findElement(
        By.xpath("//tr[td[1] = '%s']//button[. = '%s']".formatted(id, text)));
  }

  @Test
  void doctorReportsAndLinksToABigKey() throws IOException {
    Shop.writeKeys(stage.admin);
    stage.admin.call("SET", Shop.BINARY_KEY, Shop.MARKUP.repeat(1000));
    open("doctor");

    click("Examine");
    see("main", "Examined 661 keys", "1 big key", "UNLINK", "A crash loses writes", "user:*");
    photograph("doctor");
    browser.findElement(By.linkText(Shop.BINARY_KEY_SHOWN)).click();
    see(".value", "28,000 bytes");
  }

  @Test
  void signInIsDemandedAndOutlivesAReload() throws IOException {
    stage.everywhere("CONFIG SET requirepass sécret");
    open("keys");

    see("main", "Sign in");
    type("wrong", Keys.ENTER);
    see("main", "refused");
    photograph("sign-in");
    type(Keys.BACK_SPACE.toString().repeat(5), "sécret", Keys.ENTER);
    see(".tree", "No keys");
    browser.navigate().refresh();
    see(".tree", "No keys");
    Object token = browser.executeScript("return sessionStorage.getItem('token')");
    Visitor copier = stage.visitor.with("Authorization", "Bearer " + token);
    assertThat(copier.get("/api/session").status()).isEqualTo(200);
    browser.findElement(By.cssSelector("#account button")).click();
    see("main", "Sign in");
    assertThat(copier.get("/api/session").status()).isEqualTo(401);
  }
}
