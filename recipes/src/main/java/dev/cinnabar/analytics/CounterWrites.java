package dev.cinnabar.analytics;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Keys;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import dev.cinnabar.writebehind.Tracking;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;

/** Makes the calls that change a counter and keep it between a floor and a ceiling. */
record CounterWrites(Keys keys, OptionalLong floor, OptionalLong ceiling, Tracking tracking) {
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
    List<Key> touched = keysOf(id, life);
    OptionalLong ahead = amount > 0 ? ceiling : amount < 0 ? floor : OptionalLong.empty();
    if (ahead.isEmpty()) {
      return life.millisToLive() == null && touched.size() == 1
          ? HINCRBY.on(touched).with(field, amount)
          : ADD.on(touched).with(field, amount, life.millis(), life.condition());
    }
    long bound = ahead.getAsLong();
    // Lua cannot subtract longs exactly, and the difference may not fit in one.
    BigInteger lastThatFits = BigInteger.valueOf(bound).subtract(BigInteger.valueOf(amount));
    return ADD.on(touched)
        .with(field, amount, life.millis(), life.condition(), bound, lastThatFits, atBound.word);
  }

  Call setting(String id, String field, long count, Lifetime life) {
    Require.between("count", count, floor.orElse(Long.MIN_VALUE), ceiling.orElse(Long.MAX_VALUE));
    return SET.on(keysOf(id, life)).with(field, count, life.millis(), life.condition());
  }

  Call removing(String id, Lifetime life) {
    List<Key> touched = keysOf(id, life);
    return (touched.size() == 1 ? DEL : REMOVE).on(touched);
  }

  /** The subject's key, then those of write-behind if changes are tracked. */
  private List<Key> keysOf(String id, Lifetime life) {
    Shard shard = keys.shardOf(id);
    Key key = life.keyOf(shard.subject(id));
    List<Key> marks = tracking.keysFor(shard);
    return marks.isEmpty() ? List.of(key) : List.of(key, marks.get(0), marks.get(1));
  }
}
