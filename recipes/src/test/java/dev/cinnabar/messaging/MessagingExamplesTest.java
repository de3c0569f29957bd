package dev.cinnabar.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.Crowd;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples of {@code docs/messaging.md}. */
class MessagingExamplesTest {
  record OrderEvent(String order, String what) {}

  @AutoClose private final Cinnabar cinnabar = Cinnabar.open("mem:");
  private final Map<Long, OrderEvent> billed = new ConcurrentHashMap<>();
  private final List<String> shown = new CopyOnWriteArrayList<>();

  private void bill(long version, OrderEvent event) {
    billed.putIfAbsent(version, event);
  }

  private void show(String headline) {
    shown.add(headline);
  }

  @Test
  void eventLog() {
    var orders = EventLog.of(cinnabar, "orders", OrderEvent.class);
    long version = orders.append(new OrderEvent("7", "paid"));
    Page<Event<OrderEvent>> replay = orders.events(Cursor.first(100));

    ConsumerGroup<OrderEvent> billing = orders.group("billing");
    Worker worker = billing.work(4, event -> bill(event.version(), event.payload()));

    assertThat(worker.awaitIdle(Crowd.PATIENCE)).isTrue();
    assertThat(billed).isEqualTo(Map.of(version, replay.items().get(0).payload()));
  }

  @Test
  void eventSourcing() {
    EventLog<Long> account = EventLog.of(cinnabar, "accounts", Long.class).subject("ann");
    account.append(100L);
    long seen = account.version();
    long balance = Page.stream(account::events).mapToLong(Event::payload).sum();
    boolean paid = balance >= 30 && account.tryAppend(seen, -30L).isPresent();

    assertThat(paid).isTrue();
    assertThat(account.tryAppend(seen, -30L)).isEmpty();
  }

  @Test
  void topic() {
    var news = Topic.of(cinnabar, "news", String.class);
    TopicSubscription sport = news.subscribeToPattern("sport.*", (channel, text) -> show(text));
    news.publish("sport.tennis", "Match point");

    try (sport) {
      await().atMost(Crowd.PATIENCE).until(() -> shown.equals(List.of("Match point")));
    }
  }

  @Test
  void deques() {
    var latest = Deques.builder(cinnabar, "latest", String.class).cap(100).build();
    latest.addFirst("ann", "post-1");
    List<String> newest = latest.range("ann", 0, 10);

    var tickets = Deques.of(cinnabar, "tickets", Long.class);
    tickets.addLast("desk-1", 42L);
    Optional<Long> next = tickets.takeFirst("desk-1", Duration.ofSeconds(30));

    assertThat(newest).containsExactly("post-1");
    assertThat(next).contains(42L);
  }
}
