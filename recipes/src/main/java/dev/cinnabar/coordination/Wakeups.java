package dev.cinnabar.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Listener;
import dev.cinnabar.kit.Subscription;
import dev.cinnabar.time.Signal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells claims in the store's line when to ask again. One channel serves all subjects, and is
 * subscribed to when a claim first has to wait.
 */
final class Wakeups implements Listener {
  /** No message tells of a lapsed lease. Asking also keeps the place, which lasts 3 seconds. */
  private static final Duration POLL = Duration.ofMillis(500);

  private static final Duration POLL_UNSUBSCRIBED = Duration.ofMillis(100);

  private record Sleeper(Claim claim, Signal signal) {}

  private final Kit kit;
  private final String channel;
  private final Map<String, Sleeper> sleepers = new ConcurrentHashMap<>();
  private volatile @Nullable Subscription subscription;

  Wakeups(Kit kit, String channel) {
    this.kit = kit;
    this.channel = channel;
  }

  /** Call it before the claim first asks, as its message may overtake the refusal. */
  Signal expect(Claim claim) {
    Signal signal = kit.time().signal();
    sleepers.put(claim.holder, new Sleeper(claim, signal));
    return signal;
  }

  void forget(Claim claim) {
    sleepers.remove(claim.holder);
  }

  void await(Signal signal, long deadline) throws InterruptedException {
    Duration poll = subscription().isLive() ? POLL : POLL_UNSUBSCRIBED;
    signal.awaitUntil(Math.min(deadline, kit.time().nanosAfter(poll)));
  }

  private Subscription subscription() {
    Subscription current = subscription;
    return current != null ? current : subscribe();
  }

  private synchronized Subscription subscribe() {
    Subscription current = subscription;
    if (current == null) {
      current = kit.subscribe(channel, this);
      subscription = current;
    }
    return current;
  }

  List<Claim> claims() {
    return sleepers.values().stream().map(Sleeper::claim).toList();
  }

  void wakeAll() {
    sleepers.values().forEach(sleeper -> sleeper.signal().raise());
  }

  @Override
  public void onMessage(String from, byte[] holder) {
    Sleeper sleeper = sleepers.get(new String(holder, UTF_8));
    if (sleeper != null) {
      sleeper.signal().raise();
    }
  }

  @Override
  public void onLive() {
    wakeAll();
  }
}
