package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Recorder;
import dev.cinnabar.kit.Subscription;
import dev.cinnabar.kit.Tally;
import dev.cinnabar.step.Call;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.testing.CuttingProxy;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CutsTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final CuttingProxy proxy = redis.proxy();

  @Test
  void writeWhoseReplyIsLostIsAnsweredFromItsRecord() {
    Tally tally = new Tally(redis.open(), "t");
    tally.add("post", 1);
    proxy.dropNextReplyTo("post");
    assertThat(tally.add("post", 1)).isEqualTo(2);
    proxy.dropNextReplyTo("post");
    assertThat(tally.get("post")).isEqualTo(2);
    assertThat(proxy.droppedReplies()).isEqualTo(2);
  }

  @Test
  void incrementsUnderRandomCutsCountOnce() {
    Tally tally = new Tally(redis.open(), "t");
    tally.get("hot");
    proxy.dropRepliesAtRandom(1, 0.1, "hot");
    assertThat(Crowd.run(8, 250, () -> tally.add("hot", 1))).doesNotHaveDuplicates();
    assertThat(tally.get("hot")).isEqualTo(2000);
    assertThat(proxy.droppedReplies()).isPositive();
    assertThat(redis.allKeys().entrySet())
        .filteredOn(key -> key.getKey().contains(":replies:"))
        .hasSizeLessThanOrEqualTo(2)
        .allSatisfy(key -> assertThat(key.getValue()).isPresent());
  }

  @Test
  void rawWriteIsNeverSentAgain() {
    Cinnabar cinnabar = redis.open();
    proxy.dropNextReplyTo("INCR");
    assertThatThrownBy(() -> cinnabar.call("INCR", "n"))
        .isInstanceOf(OutcomeUnknownException.class);
    assertThat(cinnabar.call("GET", "n").asLong()).isOne();
  }

  @Test
  void writeIsNotRepeatedWhereItsRecordMayHaveBeenEvicted() {
    Cinnabar direct = redis.openDirect();
    Tally tally = new Tally(redis.open(), "t");
    tally.add("post", 1);
    proxy.delayReplies(PATIENCE);
    Future<Long> second = Crowd.start(() -> tally.add("post", 1));
    await().atMost(PATIENCE).until(() -> new Tally(direct, "t").get("post") == 2);
    direct.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru", "maxmemory", 1);
    assertThat(new Tally(direct, "t").kit.evictionPolicy()).contains("volatile-lru");
    await().atMost(PATIENCE).until(() -> direct.call("KEYS", "*:replies:*").size() == 0);
    direct.call("CONFIG", "SET", "maxmemory", 0);
    proxy.cutAll();
    proxy.heal();

    await().atMost(PATIENCE).until(second::isDone);
    assertThat(tally.get("post")).isEqualTo(2);
    assertThat(tally.kit.evictionPolicy()).isEmpty();
  }

  @Test
  void callsFailWhileTheServerIsDownAndWorkWhenItIsBack() {
    Tally tally = new Tally(redis.open(), "t");
    Call add = tally.adding("a", 1);
    proxy.goDown();
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> assertThatThrownBy(() -> tally.get("a")).isInstanceOf(NotAppliedException.class));

    assertThat(
            Crowd.run(
                4, 2_500, () -> tally.kit.tryAll(List.of(add)).get(0).failure().orElseThrow()))
        .hasOnlyElementsOfType(NotAppliedException.class);
    assertThat(tally.kit.tryAll(Collections.nCopies(20_000, add)))
        .hasSize(20_000)
        .allMatch(reply -> reply.failure().isPresent());

    proxy.heal();
    await()
        .atMost(PATIENCE)
        .ignoreExceptionsInstanceOf(NotAppliedException.class)
        .until(() -> tally.add("a", 1) == 1);
  }

  @Test
  void silentConnectionsAreReplaced() throws InterruptedException {
    Tally tally = new Tally(redis.open(), "t");
    Recorder recorder = new Recorder();
    tally.add("a", 1);
    tally.kit.subscribe("news", recorder);
    recorder.expect("live");

    proxy.discardTrafficOfOpenConnections();

    assertThat(tally.add("a", 1)).isEqualTo(2);
    recorder.expect("gap", "live");
  }

  @Test
  void subscriptionsReturnAfterACutAndLeaveNothingBehind() throws InterruptedException {
    Cinnabar cinnabar = redis.open();
    Kit kit = cinnabar.kit("topic", "t");
    Recorder recorder = new Recorder();
    Subscription subscription = kit.subscribe("news", recorder);
    recorder.expect("live");
    proxy.cutSubscribers();
    recorder.expect("gap", "live");
    kit.publish("news", "again".getBytes(UTF_8));
    recorder.expect("again");

    subscription.close();
    await().atMost(PATIENCE).until(() -> cinnabar.call("PUBSUB", "CHANNELS").size() == 0);
  }

  @Test
  void idleSubscriptionSurvivesItsHeartbeats() throws InterruptedException {
    Cinnabar cinnabar = redis.open();
    Kit kit = cinnabar.kit("topic", "t");
    Recorder recorder = new Recorder();
    kit.subscribe("news", recorder);
    await()
        .atMost(PATIENCE)
        .until(
            () ->
                cinnabar
                    .call("INFO", "commandstats")
                    .asString()
                    .matches("(?s).*cmdstat_ping:calls=([6-9]|\\d\\d).*"));
    kit.publish("news", "still".getBytes(UTF_8));
    recorder.expect("live", "still");
  }

  @Test
  void closingEndsCallsToASilentServerAndLeavesNoThread() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Cinnabar cinnabar = redis.open(options -> options.timeout(Duration.ofHours(1)));
    Tally tally = new Tally(cinnabar, "t");
    tally.add("a", 1);
    tally.kit.subscribe("news", new Recorder());
    tally.kit.time().schedule(Duration.ofHours(1), () -> {});
    proxy.discardTraffic();
    Future<Long> stuck = Crowd.start(() -> tally.add("a", 1));

    cinnabar.close();

    assertThatThrownBy(stuck::get).isInstanceOf(ExecutionException.class);
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread))
        .noneMatch(thread -> thread.getName().matches("(cinnabar|lettuce)-.*"));
  }
}
