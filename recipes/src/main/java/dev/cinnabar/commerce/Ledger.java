package dev.cinnabar.commerce;

import static dev.cinnabar.step.Escapes.escape;

import dev.cinnabar.check.Require;
import dev.cinnabar.commerce.Reservation.Outcome;
import dev.cinnabar.commerce.Reservation.State;
import dev.cinnabar.commerce.Stock.Level;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The keys and steps of a {@link Stock}. All are in one slot, which is what makes an order of
 * several products atomic without a protocol between primaries.
 *
 * <p>No timer gives back the units of reservations that time out: the calls that come later do, a
 * bounded number in each step. A step whose answer could depend on more of them answers null, and
 * is repeated.
 */
final class Ledger {
  private static final long MOST_UNITS = 1_000_000_000_000_000L;

  private static final Step SUPPLY = Step.writeScript(Ledger.class, "stock/supply.lua");
  private static final Step REMOVE = Step.writeScript(Ledger.class, "stock/remove.lua");
  private static final Step RESERVE = Step.writeScript(Ledger.class, "stock/reserve.lua");
  private static final Step END = Step.writeScript(Ledger.class, "stock/end.lua");
  private static final Step CATCH_UP = Step.writeScript(Ledger.class, "stock/catch-up.lua");
  private static final Step LEVEL = Step.readScript(Ledger.class, "stock/level.lua");
  private static final Step STATE = Step.readScript(Ledger.class, "stock/state.lua");
  private static final Step UNLINK = Step.writeCommand("UNLINK");

  /** What a reservation is made under. A cap of 0 is none. */
  record Terms(int cap, Duration timeout, Duration retention) {}

  private final Kit kit;
  private final Key ledger;
  private final Key deadlines;

  Ledger(Kit kit) {
    this.kit = kit;
    ledger = kit.home().common("ledger");
    deadlines = kit.home().common("deadlines");
  }

  /** {@code how} is a word of {@code supply.lua}. */
  Call supplying(String how, String product, long units) {
    Require.between("units", units, 0, MOST_UNITS);
    return SUPPLY.on(ledger, deadlines).with(escape(product), units, how, MOST_UNITS);
  }

  boolean remove(String product, long units) {
    Require.between("units", units, 1, MOST_UNITS);
    return caughtUp(REMOVE.on(ledger, deadlines).with(escape(product), units)).asBoolean();
  }

  Reservation reserve(String id, String buyer, String lines, Terms terms) {
    long timeout = terms.timeout.toMillis();
    long retention = terms.retention.toMillis();
    Call call =
        on(RESERVE, id).with(escape(id), escape(buyer), lines, terms.cap, timeout, retention);
    List<String> reply = caughtUp(call).asStrings();
    Optional<String> product = reply.stream().skip(1).findFirst().map(Escapes::unescape);
    return new Reservation(Outcome.valueOf(reply.get(0)), product);
  }

  State end(String id, State wanted) {
    return State.valueOf(kit.run(on(END, id).with(escape(id), wanted.name())).asString());
  }

  State state(String id) {
    return State.valueOf(kit.run(on(STATE, id).with(escape(id))).asString());
  }

  Level level(String product) {
    Reply level = kit.run(about(LEVEL, product));
    return levelIn(level.isNull() ? caughtUp(about(CATCH_UP, product)) : level);
  }

  Map<String, Level> levels(List<String> products) {
    List<Reply> replies = kit.runAll(products.stream().map(id -> about(CATCH_UP, id)).toList());
    Map<String, Level> levels = new LinkedHashMap<>();
    for (int i = 0; i < products.size(); i++) {
      String product = products.get(i);
      levels.put(product, replies.get(i).isNull() ? level(product) : levelIn(replies.get(i)));
    }
    return Collections.unmodifiableMap(levels);
  }

  void clear() {
    kit.run(UNLINK.on(ledger, deadlines));
  }

  private Reply caughtUp(Call call) {
    Reply reply;
    do {
      reply = kit.run(call);
    } while (reply.isNull());
    return reply;
  }

  private Call on(Step step, String reservation) {
    return step.on(ledger, deadlines, kit.home().subject(reservation));
  }

  private Call about(Step step, String product) {
    return step.on(ledger, deadlines).with(escape(product));
  }

  private static Level levelIn(Reply reply) {
    long[] units = reply.asList().stream().mapToLong(n -> n.isNull() ? 0 : n.asLong()).toArray();
    return new Level(units[0], units[1], units[2]);
  }
}
