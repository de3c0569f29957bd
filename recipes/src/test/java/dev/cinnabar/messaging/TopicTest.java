package dev.cinnabar.messaging;

import static java.time.Duration.ofMillis;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.support.Store;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class TopicTest {
  private static final String GAP = "(gap)";

  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final CountDownLatch resume = new CountDownLatch(1);
  private final TopicListener<String> listener =
      new TopicListener<>() {
        @Override
        public void onMessage(String channel, String message) {
          heard.add(channel + "=" + message.charAt(0));
          if (message.equals("throw")) {
            throw new AssertionError("A listener's fault");
          }
          if (message.equals("block")) {
            await().atMost(Crowd.PATIENCE).until(() -> resume.getCount() == 0);
          }
        }

        @Override
        public void onGap() {
          heard.add(GAP);
        }
      };

  private static Topic<String> news(Cinnabar cinnabar) {
    return Topic.of(cinnabar, "news", String.class);
  }

  @OnEveryBackend
  void listenerHearsOnlyItsChannelInOrderUntilItCloses(Store store) {
    Topic<String> publisher = news(store.open());
    Topic<String> news = news(store.open());
    TopicSubscription subscription = news.subscribe("a:b", listener);
    List<String> channels = new CopyOnWriteArrayList<>();
    news.subscribeToPattern("*", (channel, message) -> channels.add(channel));

    AwkwardIds.ALL.forEach(channel -> publisher.publish(channel, "1"));
    store.eventually(
        () -> assertThat(channels).containsExactlyInAnyOrderElementsOf(AwkwardIds.ALL));
    publisher.publish("a:b", "throw");
    Topic.of(store.open(), "news:a", String.class).publish("b", "other");
    publisher.publish("a:b", "3");
    store.eventually(() -> assertThat(heard).containsExactly("a:b=1", "a:b=t", "a:b=3"));

    subscription.close();
    publisher.publish("a:b", "4");
    store.eventually(() -> assertThat(channels).hasSize(AwkwardIds.ALL.size() + 3));
    assertThat(heard).hasSize(3);
    assertThat(subscription.isLive()).isFalse();
  }

  @OnEveryBackend
  void onlyTheStarIsAWildcard(Store store) {
    Topic<String> news = news(store.open());
    news.subscribeToPattern("[x]?*A", listener);

    List.of("x1A", "[x]?:", "[x]?A", "[x]?:A").forEach(channel -> news.publish(channel, "1"));

    store.eventually(() -> assertThat(heard).containsExactlyInAnyOrder("[x]?A=1", "[x]?:A=1"));
  }

  @Test
  void patternsAgreeWithRegularExpressions() {
    Random random = new Random(6);
    for (int i = 0; i < 20_000; i++) {
      String pattern = textOf(random, "ab*");
      String channel = textOf(random, "ab");
      assertThat(ChannelPattern.of(pattern).matches(channel))
          .as("%s on %s", pattern, channel)
          .isEqualTo(channel.matches(pattern.replace("*", ".*")));
    }
  }

  private static String textOf(Random random, String letters) {
    return random
        .ints(random.nextInt(6), 0, letters.length())
        .mapToObj(at -> letters.substring(at, at + 1))
        .collect(joining());
  }

  @OnEveryBackend
  void unreadableMessageIsAGap(Store store) {
    Cinnabar cinnabar = store.open();
    news(cinnabar).subscribe("a", listener);

    Topic.of(cinnabar, "news", int[].class).publish("a", new int[] {1});
    news(cinnabar).publish("a", "2");

    store.eventually(() -> assertThat(heard).containsExactly(GAP, "a=2"));
  }

  @Test
  void cutIsReportedWhenTheSubscriptionIsLiveAgain() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      news(redis.open()).subscribe("a", listener);

      assertThat(redis.proxy().cutSubscribers()).isOne();
      redis.eventually(() -> assertThat(heard).containsExactly(GAP));
      news(redis.openDirect()).publish("a", "1");

      redis.eventually(() -> assertThat(heard).containsExactly(GAP, "a=1"));
    }
  }

  @Test
  void stuckListenerDelaysNoOtherAndHoldsBoundedMemory() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Topic<String> news = news(cinnabar);
      Semaphore others = new Semaphore(0);
      news.subscribe("a", listener);
      news.subscribe("a", (channel, message) -> others.release());

      news.publish("a", "block");
      await().atMost(Crowd.PATIENCE).until(() -> heard.size() == 1 && others.tryAcquire());
      for (int i = 0; i < 40; i++) {
        news.publish("a", "x".repeat(1_000_000));
        await().pollInterval(ofMillis(1)).atMost(Crowd.PATIENCE).until(others::tryAcquire);
      }
      resume.countDown();

      await().atMost(Crowd.PATIENCE).until(() -> heard.contains(GAP));
      assertThat(Collections.frequency(heard, "a=x")).isEqualTo(33);
      assertThatIllegalArgumentException().isThrownBy(() -> news.publish("a", "x".repeat(1 << 20)));
    }
  }
}
