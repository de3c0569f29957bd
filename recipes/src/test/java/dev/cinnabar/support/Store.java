package dev.cinnabar.support;

import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.awaitility.core.ThrowingRunnable;

/**
 * One test's data on one backend, under a namespace of its own. Its clients stand for separate
 * processes, and are closed with it.
 */
public abstract class Store implements AutoCloseable {
  private static final AtomicInteger NAMESPACES = new AtomicInteger();
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration TICK = Duration.ofMillis(50);
  private static final long NO_TTL = -1;
  private static final long GONE = -2;

  private final String namespace = "test" + NAMESPACES.incrementAndGet();
  private final Deque<Cinnabar> clients = new ConcurrentLinkedDeque<>();

  Store() {}

  abstract Cinnabar.Builder builder();

  /** What {@code PTTL} says of each key that matches a glob. */
  abstract Map<String, Long> millisToLive(String glob);

  /** The time by the store's clock. */
  public abstract Instant now();

  /** The clock of the engine and all its clients, or empty where time is real. */
  public Optional<ManualClock> manualClock() {
    return Optional.empty();
  }

  public String namespace() {
    return namespace;
  }

  /** Opens one more client on this data. */
  public Cinnabar open() {
    return open(options -> options);
  }

  /** As {@link #open()}, with further options, such as {@code builder -> builder.meters(m)}. */
  public Cinnabar open(UnaryOperator<Cinnabar.Builder> options) {
    return open(builder(), options);
  }

  Cinnabar open(Cinnabar.Builder builder, UnaryOperator<Cinnabar.Builder> options) {
    Cinnabar client = options.apply(builder.namespace(namespace)).open();
    clients.push(client);
    return client;
  }

  /**
   * The recipes' keys in this namespace, each with its time to live if it has one. What the library
   * keeps for itself, the numbers of shards and stored replies, is left out.
   */
  public SortedMap<String, Optional<Duration>> keys() {
    SortedMap<String, Optional<Duration>> keys = allKeys();
    keys.remove(namespace + ":shards");
    keys.keySet().removeIf(key -> key.startsWith(namespace + ":replies:"));
    return keys;
  }

  /** As {@link #keys}, with the library's own. */
  public SortedMap<String, Optional<Duration>> allKeys() {
    SortedMap<String, Optional<Duration>> keys = new TreeMap<>();
    millisToLive(namespace + ":*")
        .forEach(
            (key, millis) -> {
              if (millis != GONE) {
                keys.put(
                    key,
                    millis == NO_TTL ? Optional.empty() : Optional.of(Duration.ofMillis(millis)));
              }
            });
    return keys;
  }

  /** Those of {@link #keys} that never expire. */
  public List<String> keysWithoutTtl() {
    return keys().entrySet().stream()
        .filter(key -> key.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Lets time pass: exactly so much on a manual clock, and at least so much on a real one. */
  public void pass(Duration time) {
    Instant end = now().plus(time);
    manualClock()
        .ifPresentOrElse(
            clock -> clock.advance(time),
            () ->
                await()
                    .pollDelay(time)
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(time.plus(PATIENCE))
                    .until(() -> !now().isBefore(end)));
  }

  /** Lets time pass until assertions hold. A manual clock moves 50 ms before each new try. */
  public void eventually(ThrowingRunnable assertions) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              try {
                assertions.run();
              } catch (AssertionError notYet) {
                manualClock().ifPresent(clock -> clock.advance(TICK));
                throw notYet;
              }
            });
  }

  @Override
  public void close() {
    clients.forEach(Cinnabar::close);
  }
}
