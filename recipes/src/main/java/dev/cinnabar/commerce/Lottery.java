package dev.cinnabar.commerce;

import static dev.cinnabar.step.Escapes.escape;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * One prize draw, in which every entrant has the same chance.
 *
 * <pre>{@code
 * var lottery = Lottery.of(cinnabar, "spring");
 * lottery.enter("ann");
 * Draw draw = lottery.draw(List.of(new Tier("car", 1), new Tier("mug", 50)));
 * }</pre>
 *
 * <p>The first result to be stored is the only one that anybody sees, so a draw is safe to repeat
 * after any failure, and from several processes at once.
 */
public final class Lottery {
  private static final int IDS_PER_STEP = 500;

  private static final Step ENTER = Step.writeScript(Lottery.class, "lottery/enter.lua");
  private static final Step REMOVE = Step.writeScript(Lottery.class, "lottery/remove.lua");
  private static final Step CLOSE = Step.writeScript(Lottery.class, "lottery/close.lua");
  private static final Step DECIDE = Step.writeScript(Lottery.class, "lottery/decide.lua");
  private static final Step UNLINK = Step.writeCommand("UNLINK");
  private static final Step HGET = Step.readCommand("HGET");
  private static final Step ZCARD = Step.readCommand("ZCARD");
  private static final Step ZSCORE = Step.readCommand("ZSCORE");

  /** What came of {@link #enter}. */
  public enum Entry {
    ENTERED,
    ALREADY_ENTERED,
    CLOSED
  }

  private final Kit kit;
  private final Drum drum;
  private final Key state;
  private final Key entrants;
  private final EvictionCheck eviction;

  private Lottery(Builder choices, RandomGenerator random) {

    kit = choices.kit;
    eviction = EvictionCheck.ofLastingKeys(kit, choices.allowEviction);
    state = kit.home().common("state");
    entrants = kit.home().common("entrants");
    drum = new Drum(kit, entrants, random);
  }

  public static Lottery of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name) {
    return new Builder(cinnabar.kit("lottery", name));
  }

  public Entry enter(String id) {
    eviction.require();
    Reply added = kit.run(ENTER.on(state, entrants).with(escape(id)));
    return added.isNull()
        ? Entry.CLOSED
        : added.asBoolean() ? Entry.ENTERED : Entry.ALREADY_ENTERED;
  }

  /**
   * Enters any number, in order, and tells how many were new.
   *
   * @throws IllegalStateException if it is closed. If it closed meanwhile, the first have entered
   */
  public long enterAll(Collection<String> ids) {
    eviction.require();
    long added = 0;
    for (List<String> chunk : Portions.ofIds(ids, IDS_PER_STEP)) {
      added += whileOpen(kit.run(ENTER.on(state, entrants).withAll(chunk))).asLong();
    }
    return added;
  }

  /**
   * Withdraws an entrant, and tells whether it had entered.
   *
   * @throws IllegalStateException if the lottery is closed
   */
  public boolean remove(String id) {
    return whileOpen(kit.run(REMOVE.on(state, entrants).with(escape(id)))).asBoolean();
  }

  public boolean hasEntered(String id) {
    return !kit.run(ZSCORE.on(entrants).with(escape(id))).isNull();
  }

  public long count() {
    return kit.run(ZCARD.on(entrants)).asLong();
  }

  /** In the order in which they entered. */
  public Page<String> entrants(Cursor cursor) {
    return SortedPages.ASCENDING.read(kit, entrants, cursor).map(Scored::id);
  }

  /** Fixes the entrants, and tells how many there are. */
  public long close() {
    return closing().get(1).asLong();
  }

  /**
   * Closes the lottery and draws the tiers in order, so give the top prize first. Nobody wins
   * twice. If it was drawn already, this gives that result.
   *
   * @throws IllegalStateException if it was drawn with other tiers
   */
  public Draw draw(List<Tier> tiers) {
    return draw(List.copyOf(tiers), false);
  }

  /** Like {@link #draw}, but each tier is drawn from all entrants: one may win once in each. */
  public Draw drawWithRepeats(List<Tier> tiers) {
    return draw(List.copyOf(tiers), true);
  }

  public Optional<Draw> result() {
    return kit.run(HGET.on(state).with("result")).optional().map(Reply::asString).map(Draw::parse);
  }

  /** Forgets the entrants and the result, which leaves the lottery open. */
  public void clear() {
    kit.run(UNLINK.on(state, entrants));
  }

  private Draw draw(List<Tier> tiers, boolean repeats) {
    Drum.requireFit(tiers);
    Reply closed = closing();
    Reply stored = closed.get(2);
    if (stored.isNull()) {
      Draw proposed = drum.choose(tiers, closed.get(1).asLong(), repeats);
      Call decide = DECIDE.on(state).with(closed.get(0).asString(), proposed.format());
      stored = kit.run(decide.awaitingReplica());
    }
    if (stored.isNull()) {
      throw misuse("was cleared during its draw");
    }
    Draw draw = Draw.parse(stored.asString());
    if (!draw.tiers().equals(tiers)) {
      throw misuse("was drawn with " + draw.tiers() + ", not " + tiers + ": use a new name");
    }
    return draw;
  }

  /** It waits for a replica, as a result that a failover lost would be drawn anew. */
  private Reply closing() {
    eviction.require();
    return kit.run(CLOSE.on(state, entrants).with(UUID.randomUUID().toString()).awaitingReplica());
  }

  private Reply whileOpen(Reply reply) {
    return reply.optional().orElseThrow(() -> misuse("is closed, so its entrants cannot change"));
  }

  private IllegalStateException misuse(String what) {
    return new IllegalStateException("The lottery " + kit.name() + " " + what);
  }

  /** The choices for a lottery. */
  public static final class Builder {
    private final Kit kit;
    private boolean allowEviction;

    private Builder(Kit kit) {
      this.kit = kit;
    }

    /**
     * Accepts a store whose {@code maxmemory-policy} may evict the entrants, or a result that is
     * then drawn again.
     */
    public Builder allowEviction() {
      allowEviction = true;
      return this;
    }

    public Lottery build() {
      // Lua's random numbers and SRANDMEMBER's can be predicted, and the latter are not uniform.
      return build(new SecureRandom());
    }

    Lottery build(RandomGenerator random) {
      return new Lottery(this, random);
    }
  }
}
