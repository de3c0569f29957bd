package dev.cinnabar.messaging;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Listener;
import dev.cinnabar.kit.Subscription;
import dev.cinnabar.time.Signal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The threads of one client that wait for elements. A deque announces only that it is no longer
 * empty. That wakes one of its waiters here, and each that leaves wakes the next, so an element
 * costs the same however many wait.
 */
final class DequeWaits {
  private final Kit kit;
  private final Map<String, Room> rooms = new HashMap<>();

  private final class Room implements Listener {
    final Signal signal = kit.time().signal();
    final Subscription subscription;
    int waiters;

    Room(String channel) {
      subscription = kit.subscribe(channel, this);
    }

    @Override
    public void onMessage(String channel, byte[] message) {
      signal.raise();
    }

    @Override
    public void onLive() {
      signal.raise();
    }
  }

  DequeWaits(Kit kit) {
    this.kit = kit;
  }

  /** Tries on each wake-up, and once a second for a lost one or a lapsed lease. */
  <T> Optional<T> until(long deadline, String channel, Supplier<Optional<T>> attempt)
      throws InterruptedException {
    Room room = enter(channel);
    try {
      Optional<T> found;
      do {
        room.signal.awaitUntil(Math.min(deadline, kit.time().nanosAfter(Pump.POLL)));
        found = attempt.get();
      } while (found.isEmpty() && kit.time().nanos() < deadline);
      return found;
    } finally {
      leave(channel, room);
    }
  }

  private synchronized Room enter(String channel) {
    Room room = rooms.computeIfAbsent(channel, Room::new);
    room.waiters++;
    return room;
  }

  private synchronized void leave(String channel, Room room) {
    if (--room.waiters == 0) {
      rooms.remove(channel);
      room.subscription.close();
    }
    room.signal.raise();
  }
}
