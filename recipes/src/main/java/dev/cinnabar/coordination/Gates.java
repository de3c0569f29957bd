package dev.cinnabar.coordination;

import dev.cinnabar.time.Signal;
import dev.cinnabar.time.Time;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets no more of a client's claims on a subject through to the store than there are permits. The
 * others queue here, first come first served, and cost the store nothing. A subject has a gate only
 * while a claim is through it.
 */
final class Gates {
  /** A thread at a gate. It is answered once: let through, handed a lease, or failed. */
  static final class Visitor {
    final Claim claim;
    final Thread thread = Thread.currentThread();
    private @Nullable Signal signal;
    private volatile boolean answered;
    private boolean through;
    private boolean holdsItAlready;
    private @Nullable Lease handed;
    private @Nullable Supplier<RuntimeException> failure;

    Visitor(Claim claim) {
      this.claim = claim;
    }

    /** If so, the caller must see that the gate is left. */
    boolean isThrough() {
      return answered && through;
    }

    boolean isAnswered() {
      return answered;
    }

    boolean hasQueued() {
      return signal != null;
    }

    boolean holdsItAlready() {
      return holdsItAlready;
    }

    @Nullable Lease handedLease() {
      if (failure != null) {
        throw failure.get();
      }
      return handed;
    }

    private void answer() {
      answered = true;
      if (signal != null) {
        signal.raise();
      }
    }
  }

  private static final class Gate {
    final Set<Visitor> queue = new LinkedHashSet<>();
    int through;
    @Nullable Claim latest;

    @Nullable Visitor first() {
      return queue.isEmpty() ? null : queue.iterator().next();
    }

    boolean hasRoomFor(Visitor visitor) {
      return through < visitor.claim.terms.permits();
    }

    void letThrough(Visitor visitor) {
      through++;
      latest = visitor.claim;
      visitor.through = true;
      visitor.answer();
    }

    void advance() {
      for (Visitor next = first(); next != null && hasRoomFor(next); next = first()) {
        queue.remove(next);
        letThrough(next);
      }
    }
  }

  private final ConcurrentHashMap<String, Gate> gates = new ConcurrentHashMap<>();
  private final Time time;

  Gates(Time time) {
    this.time = time;
  }

  /** Lets a claim through if there is room, and otherwise queues it if it will wait. */
  Visitor arrive(Claim claim, boolean willWait) {
    Visitor visitor = new Visitor(claim);
    change(
        claim.id,
        gate -> {
          if (gate.queue.isEmpty() && gate.hasRoomFor(visitor)) {
            gate.letThrough(visitor);
          } else if (willWait) {
            visitor.holdsItAlready = gate.latest != null && gate.latest.isHeldBy(visitor.thread);
            visitor.signal = time.signal();
            gate.queue.add(visitor);
          }
        });
    return visitor;
  }

  /** However it ends, the visitor is no longer queued. It may have an answer even if it throws. */
  void await(Visitor visitor, long deadline) throws InterruptedException {
    try {
      if (visitor.signal != null) {
        visitor.signal.awaitUntil(deadline);
      }
    } finally {
      withdraw(visitor);
    }
  }

  /** Returns false if the visitor has been answered instead. */
  boolean withdraw(Visitor visitor) {
    if (!visitor.answered) {
      change(visitor.claim.id, gate -> gate.queue.remove(visitor));
    }
    return !visitor.answered;
  }

  void leave(Claim claim) {
    change(claim.id, gate -> gate.through--);
  }

  /** Gives the first visitor the lease that a function makes for its thread, if it makes one. */
  boolean handOver(Claim claim, Function<Thread, @Nullable Lease> leaseFor) {
    boolean[] handed = {false};
    change(
        claim.id,
        gate -> {
          Visitor next = gate.first();
          if (next != null && next.claim.terms.equals(claim.terms)) {
            next.handed = leaseFor.apply(next.thread);
            if (next.handed != null) {
              gate.queue.remove(next);
              next.answer();
              handed[0] = true;
            }
          }
        });
    return handed[0];
  }

  /** Fails all who queue for a subject, as each would otherwise meet the outage in turn. */
  void fail(String id, Supplier<RuntimeException> failure) {
    change(
        id,
        gate -> {
          for (Visitor visitor : gate.queue) {
            visitor.failure = failure;
            visitor.answer();
          }
          gate.queue.clear();
        });
  }

  void failAll(Supplier<RuntimeException> failure) {
    gates.keySet().forEach(id -> fail(id, failure));
  }

  private void change(String id, Consumer<Gate> change) {
    gates.compute(
        id,
        (same, present) -> {
          Gate gate = present == null ? new Gate() : present;
          change.accept(gate);
          gate.advance();
          return gate.through == 0 ? null : gate;
        });
  }
}
