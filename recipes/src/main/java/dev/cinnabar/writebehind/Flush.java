package dev.cinnabar.writebehind;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import io.micrometer.core.instrument.Counter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Goes round the shards, and writes what waited in each when it began. One run at a time. */
final class Flush {
  private final Tracking tracking;
  private final Kit kit;
  private final Pace pace;
  private final Delivery.Sink sink;
  private final Counter flushed;
  private final Counter failures;

  /** A run goes on where the last gave up, so that one shard's trouble starves no other. */
  private int nextShard;

  /** The end of a turn, until the store has heard it. */
  private @Nullable Call unsent;

  private long written;
  private @Nullable FlushException failure;

  Flush(Tracking tracking, Pace pace, Delivery.Sink sink) {
    this.tracking = tracking;
    kit = tracking.kit();
    this.pace = pace;
    this.sink = sink;
    flushed = kit.meters().counter("flushed");
    failures = kit.meters().counter("flush.failures");
  }

  /** Returns how many changes were written. */
  synchronized long run() {
    written = 0;
    failure = null;
    sendUnsent();
    tracking.announce();
    List<Shard> shards = kit.keys().shards();
    List<Reply> waiting = Turn.waiting(kit);
    for (int visited = 0; visited < shards.size(); visited++) {
      int shard = nextShard;
      nextShard = (shard + 1) % shards.size();
      if (!drain(shards.get(shard), waiting.get(shard).asLong())) {
        break;
      }
    }
    if (failure != null) {
      failures.increment();
      throw failure;
    }
    return written;
  }

  /** Returns false if the database seems to be down. */
  private boolean drain(Shard shard, long waiting) {
    for (long left = waiting; left > 0; ) {
      Optional<Turn> turn = Turn.take(kit, shard, pace);
      if (turn.isEmpty()) {
        break;
      }
      if (deliver(turn.get()).gaveUp()) {
        return false;
      }
      left -= turn.get().marks().size();
    }
    return true;
  }

  private Delivery deliver(Turn turn) {
    Delivery delivery = new Delivery(sink, turn.marks());
    delivery.failure().ifPresent(latest -> failure = latest);
    written += delivery.written().size();
    flushed.increment(delivery.written().size());
    unsent = turn.finish(delivery.written(), delivery.unwritten());
    sendUnsent();
    return delivery;
  }

  private void sendUnsent() {
    if (unsent != null) {
      kit.run(unsent);
      unsent = null;
    }
  }
}
