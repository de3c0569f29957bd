package dev.cinnabar.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Pipeline;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Slots;
import dev.cinnabar.step.Step;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KitTest {
  private static final List<String> AWKWARD =
      List.of(
          "a",
          "{a}b",
          "a}b",
          "{}",
          "a:b",
          "a%3Ab",
          "dead:order",
          "张三",
          "*",
          "?",
          "\ud83d",
          "a b\n");

  @OnEveryBackend
  void awkwardNamesAndIdsNeverCollide(Store store) {
    Cinnabar cinnabar = store.open();
    for (String name : AWKWARD) {
      Tally tally = new Tally(cinnabar, name);
      for (String id : AWKWARD) {
        assertThat(tally.add(id, 1)).as("%s of %s", id, name).isOne();
      }
      assertThat(tally.add("", 1)).isOne();
    }
  }

  @OnEveryBackend
  void concurrentCallsEachGetTheirOwnReply(Store store) {
    Tally tally = new Tally(store.open(), "t");
    assertThat(Crowd.run(16, 50, () -> tally.add("hot", 1))).doesNotHaveDuplicates().hasSize(800);
    assertThat(tally.get("hot")).isEqualTo(800);
  }

  @OnEveryBackend
  void errorOfOneCallSparesItsNeighbours(Store store) {
    Tally tally = new Tally(store.open(), "t");
    Key list = tally.kit.keys().subject("a").child("list");
    tally.kit.run(Step.writeCommand("RPUSH").on(list).with("x"));
    List<Call> calls =
        List.of(
            tally.adding("a", 1),
            tally.adding("a", -1),
            Tally.ADD.on(list).with(1),
            Step.writeScript(Tally.class, "broken.lua").on(list),
            tally.adding("a", 1));

    assertThat(tally.kit.tryAll(calls))
        .map(
            reply ->
                reply.failure().map(e -> ((RefusedException) e).code()).orElseGet(reply::asString))
        .containsExactly("1", "NEGATIVE", "WRONGTYPE", "ERR", "2");
    assertThatThrownBy(() -> tally.kit.runAll(calls)).hasMessage("NEGATIVE The amount is -1");
  }

  @OnEveryBackend
  void repliesHaveTheSameShapes(Store store) {
    Kit kit = store.open().kit("echo", "e");
    byte[] binary = {0, -1, '\r', '\n'};
    for (Step echo :
        List.of(
            Step.readScript(Tally.class, "echo.lua"), Step.writeScript(Tally.class, "echo.lua"))) {
      Call call = echo.on(kit.home().common("a"), kit.home().common("b"));
      assertThat(kit.run(call.with("张", Long.MIN_VALUE, 0.5, "")))
          .hasToString("[[张, -9223372036854775808, 0.5, ], (nil), 1, 7, [], FINE, [[2]]]");
      assertThat(kit.run(call.with((Object) binary)).get(0).get(0).asBytes()).isEqualTo(binary);
      assertThat(kit.run(call.withAll(Collections.nCopies(20_000, "x"))).get(0).size())
          .isEqualTo(20_000);
    }
  }

  @OnEveryBackend
  void callsOfAnySizeThatTravelTogetherKeepTheirOwnKeysAndArguments(Store store) {
    Kit kit = store.open().kit("echo", "e");
    Step echo = Step.writeScript(Tally.class, "echo.lua");
    int[][] shapes = {{1, 0}, {1, 0}, {2, 1}, {1, 2}, {1, 2}, {3, 9000}, {1, 1}};
    List<List<String>> args = new ArrayList<>();
    List<Call> calls = new ArrayList<>();
    for (int[] shape : shapes) {
      args.add(Collections.nCopies(shape[1], "x".repeat(shape[1] == 1 ? 600 : 1) + calls.size()));
      List<Key> keys = Collections.nCopies(shape[0], kit.home().common("a"));
      calls.add(echo.on(keys).withAll(args.get(calls.size())));
    }

    List<Reply> replies = kit.runAll(calls);

    assertThat(replies).map(reply -> reply.get(0).asStrings()).isEqualTo(args);
    assertThat(replies)
        .map(reply -> reply.get(6).get(0).get(0).asLong())
        .containsExactly(1L, 1L, 2L, 1L, 1L, 3L, 1L);
  }

  @OnEveryBackend
  void plainCommandsKeepEveryDigit(Store store) {
    Kit kit = store.open().kit("big", "b");
    long odd = (1L << 60) + 1;
    assertThat(kit.run(Step.writeCommand("INCRBY").on(kit.home().common("n")).with(odd)).asLong())
        .isEqualTo(odd);
    assertThat(
            kit.run(Step.writeCommand("HINCRBY").on(kit.home().common("h")).with("f", -odd))
                .asLong())
        .isEqualTo(-odd);
  }

  @OnEveryBackend
  void readingStepCannotWrite(Store store) {
    Tally tally = new Tally(store.open(), "t");
    Call write = Step.readScript(Tally.class, "add.lua").on(tally.kit.keys().subject("a")).with(1);
    assertThatThrownBy(() -> tally.kit.run(write)).isInstanceOf(RefusedException.class);
    assertThat(tally.get("a")).isZero();
  }

  @OnEveryBackend
  void flushedScriptsAreSentAgain(Store store) {
    Cinnabar cinnabar = store.open();
    Tally tally = new Tally(cinnabar, "t");
    List<Call> everyShard =
        IntStream.range(0, 64).mapToObj(i -> tally.adding("id" + i, 1)).toList();
    tally.kit.runAll(everyShard);
    cinnabar.call("SCRIPT", "FLUSH");
    assertThat(tally.kit.runAll(everyShard)).map(Reply::asLong).containsOnly(2L);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 16})
  void shardsAreEvenlySpacedAndEvenlyFilled(int count) {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Keys keys = cinnabar.kit("tally", "t").keys(count);
      Map<Integer, Long> filled =
          IntStream.range(0, 1000 * count)
              .boxed()
              .collect(
                  Collectors.groupingBy(
                      i -> Key.named(keys.subject("user-" + i).name()).slot(),
                      Collectors.counting()));
      assertThat(filled.values())
          .hasSize(count)
          .allSatisfy(size -> assertThat(size).isBetween(850L, 1150L));
      assertThat(filled.keySet().stream().map(slot -> slot * count / Slots.COUNT))
          .doesNotHaveDuplicates();
    }
  }

  @OnEveryBackend
  void clientsCannotDisagreeOnTheShards(Store store) {
    store.open().kit("tally", "t").keys(4);
    assertThat(store.open().kit("tally", "t").keys().shards()).hasSize(4);
    assertThatThrownBy(() -> store.open().kit("tally", "t").keys(8))
        .hasMessageContainingAll("8", "4", "tally:t");
  }

  @OnEveryBackend
  void interruptedCallFinishesAndKeepsTheFlag(Store store) {
    Tally tally = new Tally(store.open(), "t");
    Thread.currentThread().interrupt();
    long count = tally.add("a", 1);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(count).isOne();
  }

  @OnEveryBackend
  void pipelineAnswersEachCommandInOrder(Store store) {
    Pipeline pipeline = store.open().pipeline();
    String key = store.namespace() + ":raw";
    pipeline
        .add("SET", key, 1)
        .add("LPUSH", key, "x")
        .add("EVAL", "return redis.call('INCR', KEYS[1])", 1, key)
        .add("GET", key)
        .add("GET", key + "2");
    assertThat(pipeline.run())
        .map(reply -> reply.failure().isPresent() ? "failed" : reply.toString())
        .containsExactly("OK", "failed", "2", "2", "(nil)");
    assertThat(pipeline.run()).isEmpty();
  }

  @OnEveryBackend
  void channelIsSharedUntilItsLastListenerLeaves(Store store) throws InterruptedException {
    Kit kit = store.open().kit("topic", "t");
    String channel = kit.channel("news");
    Recorder first = new Recorder();
    Recorder second = new Recorder();
    Recorder all = new Recorder();
    Subscription leaving = kit.subscribe(channel, first);
    assertThat(kit.subscribe(channel, second).awaitLive()).isTrue();
    assertThat(kit.subscribeToPattern(kit.channel("") + "*", all).awaitLive()).isTrue();
    leaving.close();

    kit.publish(channel, "hello".getBytes(UTF_8));

    second.expect("live", "hello");
    all.expect("live", "hello");
    first.expect("live");
  }

  @OnEveryBackend
  void closingClosesSharedStateFirstAndEndsWaits(Store store) {
    MeterRegistry registry = new SimpleMeterRegistry();
    Cinnabar cinnabar = store.open(options -> options.meters(registry));
    Tally tally = new Tally(cinnabar, "t");
    AutoCloseable state = tally.kit.shared(AutoCloseable.class, () -> () -> tally.add("closed", 1));
    assertThat(new Tally(cinnabar, "t").kit.shared(AutoCloseable.class, () -> () -> {}))
        .isSameAs(state);
    tally.kit.meters().gauge("size", () -> 3);
    assertThat(
            registry
                .get("cinnabar.tally.size")
                .tags("recipe", "tally", "name", "t")
                .gauge()
                .value())
        .isEqualTo(3);
    Future<?> sleeper =
        Crowd.start(
            () -> {
              tally.kit.time().sleep(Duration.ofDays(1));
              return true;
            });

    cinnabar.close();
    cinnabar.close();

    assertThat(new Tally(store.open(), "t").get("closed")).isOne();
    assertThat(registry.getMeters()).isEmpty();
    assertThatThrownBy(sleeper::get).hasCauseInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> tally.add("a", 1)).isInstanceOf(IllegalStateException.class);
  }
}
