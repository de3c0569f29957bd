package dev.cinnabar.engine.command.zset;

import dev.cinnabar.engine.dispatch.Arguments;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.structure.zset.SortedSetValue;

/** The options and the effect of {@code ZADD}, and so of {@code ZINCRBY} and {@code GEOADD}. */
public final class Addition {
  private static final Event ZADD = Event.Group.ZSET.event("zadd");
  private static final Event ZINCR = Event.Group.ZSET.event("zincr");

  private boolean onlyNew;
  private boolean onlyExisting;
  private boolean onlyGreater;
  private boolean onlyLess;
  private boolean countsUpdates;
  private boolean increments;

  private int added;
  private int updated;

  private Addition() {}

  /** Reads the options of {@code GEOADD}, and checks that triples follow. */
  public static Addition readForPlaces(Arguments args) {
    Addition addition = new Addition();
    addition.readOptions(args, false);
    if (!args.hasNext() || args.remaining() % 3 != 0 || addition.excludesAll()) {
      throw Errors.syntax();
    }
    return addition;
  }

  /** Reads the options of {@code ZADD}, and checks that pairs follow. */
  static Addition readForScores(Arguments args, boolean increments) {
    Addition addition = new Addition();
    addition.increments = increments;
    addition.readOptions(args, true);
    if (!args.hasNext() || args.remaining() % 2 != 0) {
      throw Errors.syntax();
    }
    addition.checkOptions(args.remaining() / 2);
    return addition;
  }

  private void readOptions(Arguments args, boolean forScores) {
    while (true) {
      if (args.take("NX")) {
        onlyNew = true;
      } else if (args.take("XX")) {
        onlyExisting = true;
      } else if (args.take("CH")) {
        countsUpdates = true;
      } else if (forScores && args.take("GT")) {
        onlyGreater = true;
      } else if (forScores && args.take("LT")) {
        onlyLess = true;
      } else if (forScores && args.take("INCR")) {
        increments = true;
      } else {
        return;
      }
    }
  }

  private boolean excludesAll() {
    return onlyNew && onlyExisting;
  }

  private void checkOptions(int members) {
    if (excludesAll()) {
      throw Errors.error("XX and NX options at the same time are not compatible");
    }
    if ((onlyNew && (onlyGreater || onlyLess)) || (onlyGreater && onlyLess)) {
      throw Errors.error("GT, LT, and/or NX options at the same time are not compatible");
    }
    if (increments && members > 1) {
      throw Errors.error("INCR option supports a single increment-element pair");
    }
  }

  /**
   * Gives the scores to members of the call's first key, and replies.
   *
   * @param firstMember the position of the first member among the arguments
   * @param stride how far it is from there to the next
   */
  public void answer(Call call, double[] scores, int firstMember, int stride) {
    byte[] key = call.arg(1);
    SortedSetValue set = call.db().editOrCreate(key, SortedSetValue.TYPE);
    set.prepareFor(scores.length, 0, call.layout());
    double last = Double.NaN;
    for (int i = 0; i < scores.length; i++) {
      last = put(set, call.arg(firstMember + i * stride), scores[i], call.layout());
    }
    if (added + updated > 0) {
      call.db().changed(key, increments ? ZINCR : ZADD);
    }
    if (increments) {
      Replies.scoreOrNil(call.reply(), last);
    } else {
      call.reply().integer(countsUpdates ? added + updated : added);
    }
  }

  /** The member's new score, or NaN if the options rule the member out. */
  private double put(SortedSetValue set, byte[] member, double given, Layout layout) {
    long place = set.find(member);
    if (place < 0 ? onlyExisting : onlyNew) {
      return Double.NaN;
    }
    if (place < 0) {
      set.insert(place, member, given, layout);
      added++;
      return given;
    }
    double old = set.scoreAt(place);
    double score = increments ? old + given : given;
    if (Double.isNaN(score)) {
      throw Errors.error("resulting score is not a number (NaN)");
    }
    if ((onlyGreater && score <= old) || (onlyLess && score >= old)) {
      return Double.NaN;
    }
    if (score != old) {
      set.rescore(place, score);
      updated++;
    }
    return score;
  }
}
