package dev.cinnabar.writebehind;

import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The right to write one batch of a shard. It renews itself until it is finished. */
final class Turn {
  private static final Logger LOG = LoggerFactory.getLogger(Turn.class);
  private static final Step ZCARD = Step.readCommand("ZCARD");
  private static final Step TAKE = Step.writeScript(Turn.class, "take.lua");
  private static final Step RENEW = Step.writeScript(Turn.class, "renew.lua");
  private static final Step FINISH = Step.writeScript(Turn.class, "finish.lua");

  private final Kit kit;
  private final Shard shard;
  private final Duration lease;
  private final long version;
  private final List<Mark> marks;
  private volatile EngineClock.Alarm renewal = () -> {};
  private volatile boolean finished;

  private Turn(Kit kit, Shard shard, Duration lease, Reply taken) {
    this.kit = kit;
    this.shard = shard;
    this.lease = lease;
    version = taken.get(0).asLong();
    marks =
        taken.get(1).asList().stream()
            .map(mark -> new Mark(mark.get(0).asString(), mark.get(1), version))
            .toList();
  }

  /** The length of each shard's line. */
  static List<Reply> waiting(Kit kit) {
    return kit.runAll(kit.keys().shards().stream().map(it -> ZCARD.on(Marks.line(it))).toList());
  }

  /** Empty if nothing waits, or if it is another flusher's turn. */
  static Optional<Turn> take(Kit kit, Shard shard, Pace pace) {
    Optional<Turn> turn =
        kit.run(on(TAKE, shard).with(pace.lease().toMillis(), pace.batchSize()))
            .optional()
            .map(taken -> new Turn(kit, shard, pace.lease(), taken));
    turn.ifPresent(Turn::renewLater);
    return turn;
  }

  List<Mark> marks() {
    return marks;
  }

  /** Stops renewing, and gives the call that ends the turn. That call may safely be repeated. */
  Call finish(List<Mark> written, List<Mark> unwritten) {
    finished = true;
    renewal.cancel();
    List<Object> args = new ArrayList<>(List.of(version, written.size()));
    written.forEach(mark -> args.add(mark.member()));
    unwritten.forEach(mark -> args.add(mark.member()));
    return on(FINISH, shard).withAll(args);
  }

  private void renewLater() {
    if (!finished) {
      renewal = kit.time().schedule(lease.dividedBy(3), this::renew);
    }
  }

  private void renew() {
    try {
      if (!kit.run(on(RENEW, shard).with(version, lease.toMillis())).asBoolean()) {
        return;
      }
    } catch (CinnabarException e) {
      LOG.debug("Cannot renew the turn to flush {}", shard, e);
    }
    renewLater();
  }

  private static Call on(Step step, Shard shard) {
    return step.on(
        Marks.line(shard), Marks.states(shard), shard.common("flush"), shard.common("in-doubt"));
  }
}
