package dev.cinnabar.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.time.ManualClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits on signing in and up. */
class AttemptsTest {
  private static ManualClock clock;
  private static RunningShop shop;
  private final Shopper guest = new Shopper();

  @BeforeAll
  static void start(@TempDir Path data) {
    // Behind the clock by which Spring Session ends sessions.
    clock = new ManualClock(Instant.now().minus(1, ChronoUnit.DAYS));
    shop = RunningShop.start(data, clock, "cinnabar.uri=mem:");
  }

  @AfterAll
  static void stop() {
    shop.close();
  }

  @BeforeEach
  void waitOutTheLimits() {
    clock.advance(Duration.ofMinutes(6));
  }

  private static String signIn(String name, String password) {
    return new Shopper().signIn(shop, name, password).select(".notice, #customer").text();
  }

  private static void mistype(String name, int times) {
    for (int i = 0; i < times; i++) {
      assertThat(signIn(name, "wrong")).contains("do not match");
    }
  }

  @Test
  void tenWrongPasswordsCloseOnlyThatNameAndOnlyForAWhile() {
    mistype("demo", 10);

    assertThat(signIn("demo", "tea-for-two")).contains("too many attempts");
    assertThat(signIn(" demo ", "tea-for-two")).contains("too many attempts");
    mistype("otter", 1);
    waitOutTheLimits();
    assertThat(signIn("demo", "tea-for-two")).isEqualTo("demo");
  }

  @Test
  void signingInForgivesEarlierMistakes() {
    mistype("demo", 9);

    assertThat(signIn("demo", "tea-for-two")).isEqualTo("demo");
    mistype("demo", 1);
  }

  @Test
  void oneAddressHasAHundredAttemptsWhateverTheNames() {
    for (int i = 0; i < 100; i++) {
      guest.signIn(shop, "Not a name " + i, "wrong");
    }

    assertThat(signIn("demo", "tea-for-two")).contains("too many attempts");
  }

  @Test
  void oneAddressHasThirtyAttemptsToSignUp() {
    for (int i = 0; i < 30; i++) {
      assertThat(signUp("short").text()).contains("A password has");
    }

    assertThat(Shopper.httpStatus(signUp("a long password"))).isEqualTo(429);
    assertThat(shop.bean(Customers.class).exists("late")).isFalse();
  }

  private Document signUp(String password) {
    return guest.post(shop, "/sign-up", "name", "late", "password", password);
  }
}
