package dev.cinnabar.social;

import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.List;

/**
 * Brings an author's new posts to the followers. The step that adds them to the timeline journals a
 * fan-out, which its caller then runs and removes. One that stays is run again, from the start, by
 * whichever process claims it: pushing twice does no harm, and the number of followers is bounded.
 */
final class FanOuts {
  private static final Step ADD = Step.writeScript(Feeds.class, "feeds/add.lua");
  private static final Step OVERDUE = Step.readScript(Feeds.class, "feeds/overdue.lua");
  private static final Step CLAIM = Step.writeScript(Feeds.class, "feeds/claim.lua");
  private static final Step ZADD = Step.writeCommand("ZADD");
  private static final Step ZREM = Step.writeCommand("ZREM");

  /** How long a fan-out is left to whoever runs it. */
  private static final Duration TURN = Duration.ofSeconds(2);

  private static final int CLAIMS_PER_ROUND = 100;

  /** Of the author's posts with times from {@code least} to {@code most}. The stamp is unique. */
  private record FanOut(long stamp, long least, long most, String author) {
    static FanOut parse(String name) {
      String[] fields = name.split(":", -1);
      return new FanOut(
          Long.parseLong(fields[0]),
          Long.parseLong(fields[1]),
          Long.parseLong(fields[2]),
          Escapes.unescape(fields[3]));
    }

    String name() {
      return stamp + ":" + least + ":" + most + ":" + Escapes.escape(author);
    }
  }

  private final Kit kit;
  private final Timelines timelines;
  private final Side followers;
  private final int pushLimit;
  private final Repairs repairs;

  FanOuts(Timelines timelines, Side followers, int pushLimit) {
    this.timelines = timelines;
    this.followers = followers;
    this.pushLimit = pushLimit;
    kit = timelines.kit();
    repairs = kit.shared(Repairs.class, this::startRepairs);
  }

  private Repairs startRepairs() {
    Repairs started = new Repairs(kit);
    started.repeat(this::runOverdue);
    return started;
  }

  /**
   * Adds at most a step's worth of an author's posts, given newest first, and pushes them.
   *
   * @return the time of the first, which is an earlier one if the timeline had it already
   */
  long publish(String author, List<Scored> posts, long stamp) {
    long least = (long) posts.get(posts.size() - 1).score();
    FanOut fanOut = new FanOut(stamp, least, (long) posts.get(0).score(), author);
    List<Object> terms = List.of(timelines.cap(), fanOut.name(), TURN.toMillis());
    Reply reply =
        kit.run(
            ADD.on(timelines.timeline(author), journalOf(fanOut))
                .withAll(Timelines.withPosts(terms, posts)));
    if (reply.get(0).asLong() > 0) {
      tryToRun(fanOut);
    }
    return (long) reply.get(1).asDouble();
  }

  private void runOverdue() {
    List<Call> calls =
        kit.keys().shards().stream()
            .map(shard -> OVERDUE.on(journalOf(shard)).with(CLAIMS_PER_ROUND))
            .toList();
    for (Reply overdue : kit.tryAll(calls)) {
      for (String name : overdue.failure().isEmpty() ? overdue.asStrings() : List.<String>of()) {
        FanOut fanOut = FanOut.parse(name);
        if (kit.run(CLAIM.on(journalOf(fanOut)).with(name, TURN.toMillis())).asBoolean()) {
          tryToRun(fanOut);
        }
      }
    }
  }

  private void tryToRun(FanOut fanOut) {
    try {
      long audience = followers.count(fanOut.author());
      if (audience > pushLimit) {
        kit.run(
            ZADD.on(timelines.pulled())
                .with("NX", fanOut.stamp(), Escapes.escape(fanOut.author())));
      } else if (audience > 0) {
        push(fanOut);
      }
      kit.run(ZREM.on(journalOf(fanOut)).with(fanOut.name()));
    } catch (CinnabarException e) {
      repairs.postpone(e);
    }
  }

  private void push(FanOut fanOut) {
    Key timeline = timelines.timeline(fanOut.author());
    List<Scored> posts =
        Page.stream(
                cursor ->
                    SortedPages.DESCENDING.read(
                        kit, timeline, (double) fanOut.least(), (double) fanOut.most(), cursor))
            .toList();
    followers.forEachPage(fanOut.author(), users -> timelines.push(posts, users));
  }

  private Key journalOf(FanOut fanOut) {
    return journalOf(kit.keys().shardOf(fanOut.author()));
  }

  private static Key journalOf(Shard shard) {
    return shard.common("fan-outs");
  }
}
