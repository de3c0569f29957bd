package dev.cinnabar.cache;

import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Listener;
import dev.cinnabar.kit.Subscription;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import dev.cinnabar.time.Signal;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The leases that let one caller in the fleet load an entry. See {@code lease.lua}. */
final class LoadLeases {
  static final Duration DEFAULT_LEASE = Duration.ofSeconds(10);

  /** The margins of {@code claim.lua}. */
  static final long IF_MISSING = 0;

  static final long ALWAYS = -1;

  private static final Step CLAIM = Step.writeScript(LoadLeases.class, "claim.lua");
  private static final Step AWAIT = Step.writeScript(LoadLeases.class, "await.lua");
  private static final Step RENEW = Step.writeScript(LoadLeases.class, "renew.lua");
  private static final Step RELEASE = Step.writeScript(LoadLeases.class, "release.lua");

  /** No message tells of a lease that lapsed or was cleared, and any message may be lost. */
  private static final Duration POLL = Duration.ofMillis(250);

  private static final AtomicLong TOKENS = new AtomicLong(new SecureRandom().nextLong());

  private final Kit kit;
  private final Shelf<?> shelf;
  private final Duration lease;

  LoadLeases(Kit kit, Shelf<?> shelf, Duration lease) {
    this.kit = kit;
    this.shelf = shelf;
    this.lease = lease;
  }

  /** Each call needs its own: one that was used again could bring a cleared generation back. */
  static String newToken() {
    return HexFormat.of().toHexDigits(TOKENS.incrementAndGet());
  }

  static Key leaseOf(Key entry) {
    return entry.child("load");
  }

  Call claim(String id, long margin, boolean share) {
    return CLAIM.on(shelf.keys(id)).with(newToken(), lease.toMillis(), margin, share ? 1 : 0);
  }

  static Call release(List<Key> keys, String ticket) {
    return RELEASE.on(keys).with(ticket);
  }

  /** Waits until nobody holds an entry's lease, or until a deadline in the kit's nanoseconds. */
  void awaitEnd(String id, long deadline) throws InterruptedException {
    List<Key> keys = shelf.keys(id);
    Signal news = kit.time().signal();
    Subscription subscription = kit.subscribe(keys.get(0).name(), new Waker(news));
    try (subscription) {
      while (kit.time().nanos() < deadline && kit.run(AWAIT.on(keys)).asBoolean()) {
        news.awaitUntil(Math.min(deadline, kit.time().nanosAfter(POLL)));
      }
    }
  }

  private record Waker(Signal news) implements Listener {
    @Override
    public void onMessage(String channel, byte[] message) {
      news.raise();
    }

    @Override
    public void onLive() {
      news.raise();
    }
  }

  /** Renews leases, given as tickets by id, until the result is cancelled. */
  EngineClock.Alarm keepAlive(Map<String, String> tickets) {
    Renewal renewal = new Renewal(tickets);
    renewal.scheduleNext();
    return renewal;
  }

  private final class Renewal implements EngineClock.Alarm {
    private final Map<String, String> tickets;
    private EngineClock.Alarm next = () -> {};
    private boolean cancelled;

    Renewal(Map<String, String> tickets) {
      this.tickets = tickets;
    }

    synchronized void scheduleNext() {
      if (!cancelled && !tickets.isEmpty()) {
        next = kit.time().schedule(lease.dividedBy(3), this::renew);
      }
    }

    /** A failure needs no handling: the next renewal is in time, or else the load is not stored. */
    private void renew() {
      kit.tryAll(
          tickets.entrySet().stream()
              .map(it -> RENEW.on(shelf.keys(it.getKey())).with(it.getValue(), lease.toMillis()))
              .toList());
      scheduleNext();
    }

    @Override
    public synchronized void cancel() {
      cancelled = true;
      next.cancel();
    }
  }
}
