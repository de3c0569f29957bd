package dev.cinnabar.analytics;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Keys;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import dev.cinnabar.writebehind.Marks;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;

/**
 * Makes the calls that change a counter and keep it between a floor and a ceiling.
 *
 * @param tracked whether they also leave a mark for write-behind
 */
record CounterWrites(Keys keys, OptionalLong floor, OptionalLong ceiling, boolean tracked) {
  private static final Step HINCRBY = Step.writeCommand("HINCRBY");
  private static final Step ADD = Step.writeScript(Counters.class, "counters/add.lua");
  private static final Step SET = Step.writeScript(Counters.class, "counters/set.lua");
  private static final Step DEL = Step.writeCommand("DEL");
  private static final Step REMOVE = Step.writeScript(Counters.class, "counters/remove.lua");

  /** What becomes of an amount that would cross a bound. */
  enum AtBound {
    STOP("stop"),
    REFUSE("refuse");

    private final String word;

    AtBound(String word) {
      this.word = word;
    }
  }

  Call adding(String id, String field, long amount, Lifetime life, AtBound atBound) {
    OptionalLong ahead = amount > 0 ? ceiling : amount < 0 ? floor : OptionalLong.empty();
    if (ahead.isEmpty()) {
      return life.millisToLive() == null && !tracked
          ? on(HINCRBY, id, life).with(field, amount)
          : on(ADD, id, life).with(field, amount, life.millis(), life.condition());
    }
    long bound = ahead.getAsLong();
    // Lua cannot subtract longs exactly, and the difference may not fit in one.
    BigInteger lastThatFits = BigInteger.valueOf(bound).subtract(BigInteger.valueOf(amount));
    return on(ADD, id, life)
        .with(field, amount, life.millis(), life.condition(), bound, lastThatFits, atBound.word);
  }

  Call setting(String id, String field, long count, Lifetime life) {
    Require.between("count", count, floor.orElse(Long.MIN_VALUE), ceiling.orElse(Long.MAX_VALUE));
    return on(SET, id, life).with(field, count, life.millis(), life.condition());
  }

  Call removing(String id, Lifetime life) {
    return on(tracked ? REMOVE : DEL, id, life);
  }

  private Call on(Step step, String id, Lifetime life) {
    Shard shard = keys.shardOf(id);
    Key key = life.keyOf(shard.subject(id));
    if (!tracked) {
      return step.on(key);
    }
    List<Key> marks = Marks.keys(shard);
    return step.on(key, marks.get(0), marks.get(1));
  }
}
