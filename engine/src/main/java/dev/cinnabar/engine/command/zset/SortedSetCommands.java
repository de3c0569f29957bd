package dev.cinnabar.engine.command.zset;

import static dev.cinnabar.engine.dispatch.KeySpec.key;

import dev.cinnabar.engine.command.RandomPicks;
import dev.cinnabar.engine.command.Scan;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.zset.ScoredMember;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.lua.number.DoubleFormat;
import org.jspecify.annotations.Nullable;

/** Declares the commands for sorted sets, and has those that deal with single members. */
public final class SortedSetCommands {
  static final KeySpec READ = key(1, "RO access");
  static final KeySpec DESTINATION = key(1, "OW update");
  static final KeySpec REMOVED_FROM = key(1, "RW delete");

  private static final Event ZREM = Event.Group.ZSET.event("zrem");

  private SortedSetCommands() {}

  public static void install(Core core) {
    CommandTable.Family family = core.commands().family("sorted-set", "@sortedset");
    String adding = "write denyoom fast";
    family.add("zadd", -4, adding, call -> add(call, false), key(1, "RW update")).memberAt(-1);
    family
        .add("zincrby", 4, adding, call -> add(call, true), key(1, "RW access update"))
        .memberAt(-1);
    family.add("zrem", -3, "write fast", SortedSetCommands::remove, REMOVED_FROM).memberAt(2);
    family.add("zcard", 2, "readonly fast", SortedSetCommands::size, key(1, "RO"));
    family.add("zscore", 3, "readonly fast", SortedSetCommands::score, READ).memberAt(2);
    family.add("zmscore", -3, "readonly fast", SortedSetCommands::scores, READ);
    family.add("zrank", -3, "readonly fast", call -> rank(call, false), READ).memberAt(2);
    family.add("zrevrank", -3, "readonly fast", call -> rank(call, true), READ).memberAt(2);
    family.add("zscan", -3, "readonly", SortedSetCommands::scan, READ);
    RandomPicks<ScoredMember> picks =
        new RandomPicks<>(
            (call, key) -> call.db().read(key, SortedSetValue.TYPE),
            (reply, pick) -> reply.bulk(pick.member().bytes()),
            "WITHSCORES",
            (reply, pick) -> reply.real(pick.score()));
    family.add("zrandmember", -2, "readonly", picks::answer, READ);
    RangeCommands.install(family);
    PopCommands.install(family);
    CombiningCommands.install(family);
  }

  private static void add(Call call, boolean increment) {
    call.seek(2);
    Addition addition = Addition.readForScores(call, increment);
    double[] scores = new double[call.remaining() / 2];
    int firstMember = call.position() + 1;
    for (int i = 0; i < scores.length; i++) {
      scores[i] = call.nextDouble();
      call.next();
    }
    addition.answer(call, scores, firstMember, 2);
  }

  private static void remove(Call call) {
    byte[] key = call.next();
    SortedSetValue set = call.db().edit(key, SortedSetValue.TYPE);
    int removed = 0;
    while (set != null && call.hasNext()) {
      removed += set.remove(call.next()) ? 1 : 0;
    }
    if (removed > 0) {
      call.db().changed(key, ZREM);
    }
    call.reply().integer(removed);
  }

  private static void size(Call call) {
    SortedSetValue set = call.db().read(call.next(), SortedSetValue.TYPE);
    call.reply().integer(set == null ? 0 : set.size());
  }

  private static void score(Call call) {
    replyScores(call, call.db().read(call.next(), SortedSetValue.TYPE));
  }

  private static void scores(Call call) {
    SortedSetValue set = call.db().read(call.next(), SortedSetValue.TYPE);
    call.reply().array(call.remaining());
    replyScores(call, set);
  }

  private static void replyScores(Call call, @Nullable SortedSetValue set) {
    while (call.hasNext()) {
      byte[] member = call.next();
      Replies.scoreOrNil(call.reply(), set == null ? Double.NaN : set.score(member));
    }
  }

  private static void rank(Call call, boolean reverse) {
    if (call.count() > 4) {
      throw call.wrongArity();
    }
    byte[] key = call.next();
    byte[] member = call.next();
    boolean withScore = call.take("WITHSCORE");
    call.expectEnd();
    SortedSetValue set = call.db().read(key, SortedSetValue.TYPE);
    long place = set == null ? -1 : set.find(member);
    Reply reply = call.reply();
    if (set == null || place < 0) {
      if (withScore) {
        reply.nilArray();
      } else {
        reply.nil();
      }
      return;
    }
    int rank = reverse ? set.size() - 1 - set.rankAt(place) : set.rankAt(place);
    if (withScore) {
      reply.array(2);
      reply.integer(rank);
      reply.real(set.scoreAt(place));
    } else {
      reply.integer(rank);
    }
  }

  private static void scan(Call call) {
    byte[] key = call.next();
    Scan scan = new Scan(call);
    SortedSetValue set = call.db().read(key, SortedSetValue.TYPE);
    if (set == null) {
      scan.reply(0);
      return;
    }
    scan.readOptions(() -> false);
    // Here alone, Redis 7.4 still prints the scores of a large set with 17 digits.
    boolean large = set.packed() == null;
    SortedSetValue.Visitor addToPage =
        (array, offset, length, score) -> {
          if (scan.matches(array, offset, length)) {
            byte[] printed = large ? DoubleFormat.g17(score) : Doubles.format(score);
            scan.add(array, offset, length);
            scan.add(printed, 0, printed.length);
          }
        };
    scan.reply(set.scan(scan.cursor(), scan.count(), addToPage));
  }
}
