package dev.cinnabar.coordination;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OnceTest {
  record Receipt(int number) {}

  record Unwritable(int number) {
    @Override
    public int number() {
      throw new UnsupportedOperationException("number " + number);
    }
  }

  private final AtomicInteger placed = new AtomicInteger();

  private Receipt placeOrder() {
    return new Receipt(placed.incrementAndGet());
  }

  private static Once.Builder<String> texts(Cinnabar cinnabar) {
    return Once.builder(cinnabar, "texts", String.class, ofDays(1));
  }

  @OnEveryBackend
  void documentedExample(Store store) {
    Cinnabar cinnabar = store.open();

    var orders = Once.of(cinnabar, "orders", Receipt.class, Duration.ofDays(1));
    Receipt first = orders.run("request-7", () -> placeOrder());
    Receipt again = orders.run("request-7", () -> placeOrder()); // the stored receipt

    assertThat(again).isEqualTo(first).isEqualTo(new Receipt(1));
  }

  @OnEveryBackend
  void pendingResultIsHiddenUntilItIsStored(Store store) {
    var orders = Once.of(store.open(), "orders", Receipt.class, ofDays(1));
    var other =
        Once.builder(store.open(), "orders", Receipt.class, ofDays(1))
            .maxWait(Duration.ZERO)
            .build();

    List<PendingResult> pending = new ArrayList<>();
    Receipt receipt = orders.run("request-8", () -> placeOrder(), pending::add);
    assertThat(orders.repeat(pending.get(0))).isEqualTo(receipt);
    assertThatThrownBy(() -> other.run("request-8", this::placeOrder))
        .isInstanceOf(InProgressException.class);
    pending.forEach(PendingResult::requireClaim); // before the commit: throws if the claim was lost
    pending.forEach(PendingResult::store); // after the commit

    assertThat(other.run("request-8", this::placeOrder, pending::add)).isEqualTo(receipt);
    assertThat(pending).hasSize(1);
  }

  @OnEveryBackend
  void resultThatIsDiscardedOrNotTakenLetsTheActionRunAgain(Store store) {
    Once<String> once = texts(store.open()).maxWait(Duration.ZERO).build();
    List<PendingResult> pending = new ArrayList<>();
    once.run("a", () -> "first", pending::add);
    pending.get(0).discard();
    pending.get(0).store();

    assertThatThrownBy(pending.get(0)::requireClaim).isInstanceOf(LeaseLostException.class);
    assertThatThrownBy(() -> once.run("a", () -> "second", List.<PendingResult>of()::add))
        .isInstanceOf(UnsupportedOperationException.class);
    assertThat(once.run("a", () -> "third")).isEqualTo("third");
  }

  @OnEveryBackend(realTime = true)
  void concurrentRepeatsWaitForTheOneRun(Store store) {
    List<Cinnabar> fleet = List.of(store.open(), store.open(), store.open());
    for (int order = 1; order <= 5; order++) {
      String id = "request-" + order;
      List<Receipt> receipts =
          Crowd.run(
              12,
              thread ->
                  Once.of(fleet.get(thread % 3), "orders", Receipt.class, ofDays(1))
                      .run(id, this::placeOrder));
      assertThat(receipts).containsOnly(new Receipt(order));
    }
  }

  @OnEveryBackend
  void repeatThatMayNotWaitIsTold(Store store) {
    Once<String> impatient = texts(store.open()).maxWait(Duration.ZERO).build();
    Once.Action<String, RuntimeException> slow =
        () -> {
          assertThatThrownBy(() -> impatient.run("a", () -> "second"))
              .isInstanceOf(InProgressException.class)
              .hasMessageContaining("'a' of 'texts'");
          assertThat(impatient.run("b", () -> "other")).isEqualTo("other");
          return "first";
        };

    texts(store.open()).build().run("a", slow);
    assertThat(impatient.run("a", () -> "third")).isEqualTo("first");
  }

  @OnEveryBackend(realTime = true)
  void waiterTakesOverFromAnActionThatFails(Store store) {
    AtomicInteger tries = new AtomicInteger();
    List<Cinnabar> fleet = List.of(store.open(), store.open());
    Once.Action<String, IOException> flaky =
        () -> {
          if (tries.incrementAndGet() == 1) {
            throw new IOException("failed");
          }
          return "sent";
        };
    List<String> outcomes =
        Crowd.run(
            4,
            thread -> {
              try {
                return texts(fleet.get(thread % 2)).build().run("a", flaky);
              } catch (IOException e) {
                return e.getMessage();
              }
            });

    assertThat(outcomes).containsExactlyInAnyOrder("failed", "sent", "sent", "sent");
    assertThat(tries).hasValue(2);
  }

  @OnEveryBackend
  void failedActionMayRunAgainAndEachOutcomeIsCounted(Store store) {
    MeterRegistry meters = new SimpleMeterRegistry();
    Once<String> texts = texts(store.open(b -> b.meters(meters))).maxWait(Duration.ZERO).build();
    Error failure = new StackOverflowError();
    Once.Action<String, RuntimeException> failing =
        () -> {
          throw failure;
        };

    assertThatThrownBy(() -> texts.run("a", failing)).isSameAs(failure);
    assertThat(texts.run("a", () -> "sent")).isEqualTo("sent");
    assertThat(texts.run("a", failing)).isEqualTo("sent");
    for (String outcome : List.of("failures", "runs", "repeats")) {
      assertThat(meters.get("cinnabar.once." + outcome).counter().count()).as(outcome).isOne();
    }
  }

  @OnEveryBackend
  void claimOfAStalledProcessLapsesAndTheFirstResultStays(Store store) {
    // Its clock stands still, so it renews nothing, like a process that is paused or dead.
    Cinnabar stalled = store.open(builder -> builder.clock(new ManualClock(store.now())));
    Once<String> other = texts(store.open()).maxWait(Duration.ZERO).build();
    Once.Action<String, RuntimeException> slow =
        () -> {
          store.pass(ofMillis(150));
          assertThat(other.run("a", () -> "took over")).isEqualTo("took over");
          return "late";
        };

    assertThat(texts(stalled).lease(ofMillis(100)).build().run("a", slow)).isEqualTo("took over");
    assertThat(other.run("a", () -> "third")).isEqualTo("took over");
  }

  @Test
  void claimIsRenewedForAsLongAsTheActionRuns() {
    ManualClock clock = new ManualClock(Instant.parse("2026-01-15T12:00:00Z"));
    try (Cinnabar cinnabar = Cinnabar.builder("mem:").clock(clock).open()) {
      Once<String> texts = texts(cinnabar).maxWait(Duration.ZERO).build();
      Once.Action<String, RuntimeException> slow =
          () -> {
            clock.advance(ofMinutes(10));
            assertThatThrownBy(() -> texts.run("a", () -> "second"))
                .isInstanceOf(InProgressException.class);
            return "first";
          };
      assertThat(texts.run("a", slow)).isEqualTo("first");
    }
  }

  @OnEveryBackend
  void actionRunsAgainWhenItsResultHasExpiredOrIsForgotten(Store store) {
    Cinnabar cinnabar = store.open();
    Once<Receipt> brief = Once.of(cinnabar, "orders", Receipt.class, ofMillis(20));
    Once<Receipt> lasting = Once.of(cinnabar, "orders", Receipt.class, ofDays(1));
    brief.run("a", this::placeOrder);
    store.pass(ofMillis(22));
    assertThat(lasting.run("a", this::placeOrder)).isEqualTo(new Receipt(2));
    assertThat(store.keysWithoutTtl()).noneMatch(key -> key.contains("}:a"));

    assertThat(lasting.forget("a")).isTrue();
    assertThat(lasting.forget("a")).isFalse();
    assertThat(lasting.run("a", this::placeOrder)).isEqualTo(new Receipt(3));
  }

  @OnEveryBackend
  void nullEmptyAndGenericResultsComeBackAsTheyWere(Store store) {
    Cinnabar cinnabar = store.open();
    Once<String> texts = texts(cinnabar).build();
    texts.run("null", () -> null);
    texts.run("empty", () -> "");
    assertThat(texts.run("null", () -> "again")).isNull();
    assertThat(texts.run("empty", () -> "again")).isEmpty();
    assertThat(Once.of(cinnabar, "void", Void.class, ofDays(1)).run("a", () -> null)).isNull();

    var lists = Once.builder(cinnabar, "lists", new TypeOf<List<Long>>() {}, ofDays(1)).build();
    lists.run("a", () -> List.of(1L));
    assertThat(lists.run("a", List::of)).containsExactly(1L);
  }

  @OnEveryBackend
  void resultThatCannotBeWrittenOrReadDoesNotRunTheActionAgain(Store store) {
    Cinnabar cinnabar = store.open();
    Once<Unwritable> once = Once.of(cinnabar, "texts", Unwritable.class, ofDays(1));
    texts(cinnabar).build().run("of another type", () -> "text");

    for (String id : List.of("a", "a", "of another type")) {
      assertThatThrownBy(() -> once.run(id, () -> new Unwritable(placed.incrementAndGet())))
          .isInstanceOf(CodecException.class);
    }
    assertThat(placed).hasValue(1);
  }

  @OnEveryBackend
  void awkwardNamesAndIdsDoNotCollide(Store store) {
    Cinnabar cinnabar = store.open();
    for (String name : AwkwardIds.ALL) {
      Once<Receipt> orders = Once.of(cinnabar, name, Receipt.class, ofDays(1));
      AwkwardIds.ALL.forEach(id -> orders.run(id, this::placeOrder));
      AwkwardIds.ALL.forEach(id -> orders.run(id, this::placeOrder));
    }
    assertThat(placed).hasValue(AwkwardIds.ALL.size() * AwkwardIds.ALL.size());
  }

  @Test
  void badOptionsAreRefusedByName() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Once.of(cinnabar, "texts", String.class, Duration.ZERO))
          .withMessageStartingWith("retention is PT0S");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> texts(cinnabar).maxWait(ofMillis(-1)))
          .withMessageStartingWith("maxWait is");
    }
  }
}
