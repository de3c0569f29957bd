package dev.cinnabar.messaging;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.backend.Backend;
import dev.cinnabar.kit.ClosedFirst;
import dev.cinnabar.kit.Kit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/** The running workers of one Cinnabar. When it closes, they stop together and share one grace. */
final class Shifts implements ClosedFirst {
  private final Map<Kit, List<Shift>> running = new ConcurrentHashMap<>();
  private final Duration timeout;
  private volatile boolean closed;

  private Shifts(Duration timeout) {
    this.timeout = timeout;
  }

  static Shifts of(Cinnabar cinnabar) {
    Kit kit = cinnabar.kit("workers", "all");
    return kit.shared(Shifts.class, () -> new Shifts(kit.timeout()));
  }

  /** The workers of one recipe, as a list that stays up to date. */
  List<Shift> of(Kit kit) {
    return running.computeIfAbsent(kit, absent -> new CopyOnWriteArrayList<>());
  }

  void add(Kit kit, Shift shift) {
    of(kit).add(shift);
    if (closed) {
      shift.beginStop();
      throw Backend.closed();
    }
  }

  void remove(Kit kit, Shift shift) {
    of(kit).remove(shift);
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    List<Shift> shifts = running.values().stream().flatMap(List::stream).toList();
    shifts.forEach(Shift::beginStop);
    within(timeout.dividedBy(2), shifts, Shift::awaitHandlers);
    boolean callerInterrupted = Thread.interrupted();
    shifts.forEach(Shift::interruptHandlers);
    within(timeout.dividedBy(10), shifts, Shift::awaitHandlers);
    within(timeout.dividedBy(2), shifts, Shift::finish);
    if (callerInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static void within(Duration limit, List<Shift> shifts, BiConsumer<Shift, Duration> wait) {
    long deadline = System.nanoTime() + limit.toNanos();
    shifts.forEach(shift -> wait.accept(shift, Duration.ofNanos(deadline - System.nanoTime())));
  }
}
