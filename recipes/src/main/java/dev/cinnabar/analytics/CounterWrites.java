package dev.cinnabar.analytics;

import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.math.BigInteger;
import java.util.OptionalLong;

/** Makes the calls that change a counter and keep it between a floor and a ceiling. */
record CounterWrites(OptionalLong floor, OptionalLong ceiling) {
  private static final Step HINCRBY = Step.writeCommand("HINCRBY");
  private static final Step ADD = Step.writeScript(Counters.class, "counters/add.lua");
  private static final Step SET = Step.writeScript(Counters.class, "counters/set.lua");

  /** What becomes of an amount that would cross a bound. */
  enum AtBound {
    STOP("stop"),
    REFUSE("refuse");

    private final String word;

    AtBound(String word) {
      this.word = word;
    }
  }

  Call adding(Key key, String field, long amount, Lifetime life, AtBound atBound) {
    OptionalLong ahead = amount > 0 ? ceiling : amount < 0 ? floor : OptionalLong.empty();
    if (ahead.isEmpty()) {
      return life.left() == null
          ? HINCRBY.on(key).with(field, amount)
          : ADD.on(key).with(field, amount, life.millis(), life.condition());
    }
    long bound = ahead.getAsLong();
    // Lua cannot subtract longs exactly, and the difference may not fit in one.
    BigInteger lastThatFits = BigInteger.valueOf(bound).subtract(BigInteger.valueOf(amount));
    return ADD.on(key)
        .with(field, amount, life.millis(), life.condition(), bound, lastThatFits, atBound.word);
  }

  Call setting(Key key, String field, long count, Lifetime life) {
    long least = floor.orElse(Long.MIN_VALUE);
    long most = ceiling.orElse(Long.MAX_VALUE);
    if (count < least || count > most) {
      throw new IllegalArgumentException(
          "count is " + count + ", but must be from " + least + " to " + most);
    }
    return SET.on(key).with(field, count, life.millis(), life.condition());
  }
}
