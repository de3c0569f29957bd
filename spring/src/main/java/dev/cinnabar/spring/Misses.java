package dev.cinnabar.spring;

import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/**
 * Tells whether a cache's entry has been written or evicted since a read missed it.
 *
 * <p>Without {@code sync}, Spring reads and puts in separate calls, and says nothing if no put will
 * come. So a miss cannot hold the recipe's lease. It takes a ticket, which a change deletes before
 * it is made. Ids share a fixed number of tickets, so that those never handed back do not pile up.
 * Losing a ticket, to another id or to expiry, only costs a load.
 */
final class Misses {
  private static final Step TAKE = Step.writeScript(Misses.class, "take-ticket.lua");
  private static final Step HGET = Step.readCommand("HGET");
  private static final Step HDEL = Step.writeCommand("HDEL");
  private static final Step DEL = Step.writeCommand("DEL");
  private static final int TICKETS = 1_024;
  private static final Duration LIFETIME = Duration.ofDays(1);

  record Miss(String id, String ticket) {}

  private final Kit kit;
  private final Key tickets;

  Misses(Kit kit) {
    this.kit = kit;
    tickets = kit.home().common("misses");
  }

  /** Call it before the load. It is empty in an outage, which the read has counted and logged. */
  Optional<Miss> begin(String id) {
    try {
      var take =
          TAKE.on(tickets).with(fieldOf(id), UUID.randomUUID().toString(), LIFETIME.toMillis());
      return Optional.of(new Miss(id, kit.run(take).asString()));
    } catch (CinnabarException outage) {
      return Optional.empty();
    }
  }

  boolean isOutdated(Miss miss) {
    var current = kit.run(HGET.on(tickets).with(fieldOf(miss.id())));
    return current.isNull() || !current.asString().equals(miss.ticket());
  }

  void outdate(String id) {
    kit.run(HDEL.on(tickets).with(fieldOf(id)));
  }

  void outdateAll() {
    kit.run(DEL.on(tickets));
  }

  private static int fieldOf(String id) {
    return Math.floorMod(id.hashCode(), TICKETS);
  }
}
