package dev.cinnabar.messaging;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DequesTest {
  private static final Duration FOR_EVER = ofDays(1);

  private static Deques<Integer> deques(Cinnabar cinnabar) {
    return Deques.of(cinnabar, "work", Integer.class);
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  @OnEveryBackend
  void agreesWithAListInMemory(Store store) {
    Deques<Integer> deques = Deques.builder(store.open(), "work", Integer.class).cap(5).build();
    List<Integer> model = new ArrayList<>();
    Random random = new Random(6);
    for (int i = 0; i < 150; i++) {
      Integer value = random.nextInt(4);
      int last = model.size() - 1;
      switch (random.nextInt(7)) {
        case 0, 1 -> {
          model.add(0, value);
          model.subList(Math.min(5, model.size()), model.size()).clear();
          assertThat(deques.addFirst("a", value)).isEqualTo(model.size());
        }
        case 2, 3 -> {
          model.add(value);
          model.subList(0, Math.max(0, model.size() - 5)).clear();
          assertThat(deques.addLast("a", value)).isEqualTo(model.size());
        }
        case 4 ->
            assertThat(List.of(deques.peekFirst("a"), deques.pollFirst("a")))
                .containsOnly(last < 0 ? Optional.empty() : Optional.of(model.remove(0)));
        case 5 ->
            assertThat(List.of(deques.peekLast("a"), deques.pollLast("a")))
                .containsOnly(last < 0 ? Optional.empty() : Optional.of(model.remove(last)));
        default -> assertThat(deques.remove("a", value)).isEqualTo(model.remove(value));
      }
      assertThat(deques.range("a", 1, 3)).isEqualTo(model.stream().skip(1).limit(3).toList());
    }
    model.forEach(value -> assertThat(deques.pollFirst("a")).contains(value));
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void pagesNeitherSkipNorRepeatWhileBothEndsChange(Store store) {
    Deques<Integer> deques = deques(store.open());
    deques.addLastAll("a", numbers(25));

    Page<Integer> first = deques.elements("a", Cursor.first(10));
    deques.addFirstAll("a", List.of(-1, -2, -3));
    deques.remove("a", 4);
    Page<Integer> second = deques.elements("a", first.next().orElseThrow());
    IntStream.range(0, 6).forEach(i -> deques.pollFirst("a"));
    Deques.builder(store.open(), "work", Integer.class).cap(8).build().addLast("a", 25);
    Page<Integer> third = deques.elements("a", second.next().orElseThrow());

    assertThat(Stream.of(first, second, third).flatMap(page -> page.items().stream()))
        .isEqualTo(numbers(26));
    assertThat(third.next()).isEmpty();
  }

  @OnEveryBackend
  void anyIdAndAnyNumberOfElements(Store store) {
    Deques<Integer> deques = deques(store.open());
    AwkwardIds.ALL.forEach(id -> assertThat(deques.addFirst(id, 1)).isOne());
    assertThat(deques.addLastAll("big", numbers(20_001))).isEqualTo(20_001);

    assertThat(Page.stream(cursor -> deques.elements("big", cursor)).toList())
        .isEqualTo(numbers(20_001));
    assertThatThrownBy(() -> deques.remove("big", 20_000))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("20001 elements");

    AwkwardIds.ALL.forEach(deques::clear);
    deques.clear("big");
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void blockedTakersStallNoCallAndEachGetsOneElement(Store store) {
    Deques<Integer> deques = deques(store.open());
    var takers =
        Crowd.start(() -> Crowd.run(12, i -> deques.takeFirst("a", FOR_EVER).orElseThrow()));

    assertThat(deques.count("a")).isZero();
    deques.addLast("a", 0);
    deques(store.open()).addLastAll("a", numbers(12).subList(1, 12));

    // The engine's clock stands still, so there no poll makes up for a missing wake-up.
    assertThat(takers)
        .succeedsWithin(Crowd.PATIENCE)
        .satisfies(taken -> assertThat(taken).containsExactlyInAnyOrderElementsOf(numbers(12)));
    assertThat(store.keys()).isEmpty();
  }

  @OnEveryBackend
  void takeEndsAtItsTimeOrOnAnInterruptWithNothingLost(Store store) {
    Deques<Integer> deques = deques(store.open());
    var timed = Crowd.start(() -> deques.takeLast("a", ofMillis(30)));
    store.eventually(() -> assertThat(timed).isDone());
    assertThat(timed).succeedsWithin(Duration.ZERO).isEqualTo(Optional.empty());

    deques.addLast("a", 1);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> deques.takeFirst("a", FOR_EVER))
        .isInstanceOf(CancellationException.class);
    assertThat(deques.pollFirst("a")).contains(1);
    assertThat(Thread.interrupted()).isTrue();
    assertThatIllegalArgumentException().isThrownBy(() -> deques.takeFirst("a", ofMillis(-1)));
  }

  @OnEveryBackend
  void unreadableElementIsKeptAsideAndBlocksNothing(Store store) {
    Cinnabar cinnabar = store.open();
    Deques.of(cinnabar, "work", String.class).addLast("a", "garbage");
    deques(cinnabar).addLast("a", 2);
    String aside = cinnabar.kit("deques", "work").keys().subject("a") + ":unreadable";

    assertThatThrownBy(() -> deques(cinnabar).pollFirst("a"))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining(aside);

    assertThat(deques(cinnabar).pollFirst("a")).contains(2);
    assertThat(cinnabar.call("LRANGE", aside, 0, -1).asStrings()).containsExactly("\"garbage\"");
  }

  @OnEveryBackend
  void elementsThatNobodyReceivedComeBackAtTheirEnds(Store store) {
    Cinnabar cinnabar = store.open();
    Deques<Integer> deques = deques(cinnabar);
    deques.addLastAll("a", numbers(4));
    Kit kit = cinnabar.kit("deques", "work");
    List<Key> keys = new DequeKeys(kit.keys().subject("a")).all();
    Step take = Step.writeScript(Deques.class, "deques/take.lua");

    kit.run(take.on(keys).with("Llost", 1));
    kit.run(take.on(keys).with("Rlost", 1));
    store.pass(ofMillis(2));

    assertThat(deques.pollFirst("a")).contains(0);
    assertThat(deques.range("a", 0, 9)).containsExactly(1, 2, 3);
    Step confirm = Step.writeScript(Deques.class, "deques/confirm.lua");
    assertThat(kit.run(confirm.on(keys).with("Rlost")).asBoolean()).isFalse();
  }

  @Test
  void cutsLoseAndDoubleNoElement() {
    try (ProxiedRedis redis = ProxiedRedis.start()) {
      Deques<Integer> deques = deques(redis.open());
      deques.count("a");
      redis.proxy().dropRepliesAtRandom(6, 0.1, "deques");

      numbers(60).forEach(number -> deques.addLast("a", number));
      var taken = Crowd.run(4, 15, () -> deques.takeFirst("a", FOR_EVER).orElseThrow());

      assertThat(redis.proxy().droppedReplies()).isPositive();
      assertThat(taken).containsExactlyInAnyOrderElementsOf(numbers(60));
      assertThat(redis.keys()).isEmpty();
    }
  }
}
