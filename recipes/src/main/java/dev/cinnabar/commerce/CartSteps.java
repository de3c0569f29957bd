package dev.cinnabar.commerce;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import dev.cinnabar.writebehind.Tracking;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Runs the steps of {@link Carts}, and carries a guest's lines from one slot to another.
 *
 * <p>A merge is first recorded in the receiving cart, under a token. Then the guest's lines are
 * packed into a parcel named by that token, the parcel is delivered, and what did not fit is
 * returned to the guest. Each of the three has its effect once, whoever repeats it. Until the
 * record is gone, every other step on the cart answers with it, and its client finishes the merge
 * first. So a merge that was cut short needs no timer and no retry by the caller.
 */
record CartSteps(Kit kit, Duration lifetime, int maxLines, int maxQuantity, Tracking tracking) {
  /** Far longer than a client takes from learning of a merge to its next step. */
  private static final long PARCEL_MILLIS = Duration.ofHours(1).toMillis();

  private static final String NO_MERGE = "";

  static final Step GET = script("get");
  static final Step ADD = script("add");
  static final Step SET = script("set");
  static final Step CLEAR = script("clear");
  private static final Step BEGIN = script("merge-begin");
  private static final Step PACK = script("merge-pack");
  private static final Step DELIVER = script("merge-deliver");
  private static final Step RETURN = script("merge-return");

  private static Step script(String name) {
    return Step.writeScript(CartSteps.class, "carts/" + name + ".lua");
  }

  Cart run(Step step, String id, Object... args) {
    return runAfter(NO_MERGE, step, id, args);
  }

  Cart merge(String guest, String id) {
    String merge = UUID.randomUUID() + " " + Escapes.escape(guest);
    run(BEGIN, id, merge);
    return runAfter(finish(merge, Reply.NULL, id), GET, id);
  }

  private Cart runAfter(String token, Step step, String id, Object... args) {
    Reply reply = send(step, id, token, args);
    while (reply.isList()) {
      reply = send(step, id, finish(reply.get(0).asString(), reply.get(1), id), args);
    }
    return Cart.parse(reply.asString());
  }

  /**
   * Takes a cart's {@code merge} and {@code rest}, and returns the token. Once there is a rest, the
   * parcel may have been emptied and have expired, so it must not be packed again.
   */
  String finish(String merge, Reply knownRest, String id) {
    String[] words = merge.split(" ", 2);
    String token = words[0];
    String guest = Escapes.unescape(words[1]);
    Reply rest = knownRest;
    if (rest.isNull()) {
      rest = send(DELIVER, id, token, send(PACK, guest, token, PARCEL_MILLIS).asString());
    }
    send(RETURN, guest, token, rest.asString(), PARCEL_MILLIS);
    return token;
  }

  private Reply send(Step step, String id, String token, Object... further) {
    Key cart = kit.keys().subject(id);
    List<Key> keys = new ArrayList<>(List.of(cart));
    if (step == PACK || step == RETURN) {
      keys.add(cart.child(token));
    }
    keys.addAll(tracking.keysFor(kit.keys().shardOf(id)));
    List<Object> args = new ArrayList<>(List.of(lifetime.toMillis(), maxLines, maxQuantity, token));
    args.addAll(List.of(further));
    return kit.run(step.on(keys).withAll(args));
  }
}
