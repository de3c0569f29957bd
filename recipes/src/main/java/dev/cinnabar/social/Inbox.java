package dev.cinnabar.social;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The copies of posts that were pushed to one user, which the user's readings keep in order.
 *
 * <p>Timelines and follows are the truth, and each copy is checked against them before it is shown.
 * So removing a post or ending a follow needs no fan-out, and cannot lose a race with one.
 */
final class Inbox {
  private static final Step ZSCORE = Step.readCommand("ZSCORE");
  private static final Step ZADD = Step.writeCommand("ZADD");
  private static final Step ZRANGE = Step.readCommand("ZRANGE");
  private static final Step ZREM = Step.writeCommand("ZREM");

  /**
   * A member of the inbox, whose score is minus the stamp of the latest follow that it has caught
   * up with. If the inbox is lost then so is this, and the next reading rebuilds it.
   */
  private static final String CAUGHT_UP = "caught-up";

  final Key key;
  private final Kit kit;
  private final Timelines timelines;
  private final Follows follows;
  private final String user;

  Inbox(Timelines timelines, Follows follows, String user) {
    this.timelines = timelines;
    this.follows = follows;
    this.user = user;
    kit = timelines.kit();
    key = timelines.inbox(user);
  }

  /** Copies in the earlier posts of those whom the user has begun to follow since the last time. */
  void catchUp() {
    double since =
        -kit.run(ZSCORE.on(key).with(CAUGHT_UP)).optional().map(Reply::asDouble).orElse(0.0);
    Key following = follows.following.key(user);
    List<Scored> authors =
        Page.stream(
                cursor ->
                    SortedPages.DESCENDING.read(
                        kit, following, since + 1, Double.POSITIVE_INFINITY, cursor))
            .toList();
    if (authors.isEmpty()) {
      return;
    }
    // Only once the authors list this follower will what they post from now on be pushed here.
    boolean listed = follows.links.journal.settle(List.of(follows.kit.keys().shardOf(user)));
    List<Key> sources = authors.stream().map(author -> timelines.timeline(author.id())).toList();
    timelines.push(timelines.newest(sources, Optional.empty(), timelines.cap()), List.of(user));
    if (listed) {
      kit.run(ZADD.on(key).with(-(long) authors.get(0).score(), CAUGHT_UP));
    }
  }

  /** Those whom the user follows and whose posts are not all pushed. */
  Set<String> pulledAuthors() {
    Join join = new Join(kit, follows.following.key(user), timelines.pulled());
    return Page.stream(join::page).collect(toSet());
  }

  /**
   * Invalid copies may have pushed valid ones out of a full inbox. If a reading has gone back to
   * the time of its oldest, this drops the former, fetches the latter, and tells that it did.
   */
  boolean reclaimRoom(double timeReached, Set<String> pulled) {
    int cap = timelines.cap();
    List<Scored> oldest =
        Scored.listOf(kit.run(ZRANGE.on(key).with(cap - 1, cap - 1, "REV", "WITHSCORES")));
    if (oldest.isEmpty() || oldest.get(0).score() < timeReached) {
      return false;
    }
    List<Scored> copies = timelines.newest(List.of(key), Optional.empty(), Feeds.MAX_CAP);
    Set<Scored> valid = new HashSet<>(stillValid(copies, pulled));
    if (valid.size() == copies.size()) {
      return false;
    }
    List<String> dropped = new ArrayList<>(List.of(CAUGHT_UP));
    copies.stream().filter(copy -> !valid.contains(copy)).map(Scored::member).forEach(dropped::add);
    kit.run(ZREM.on(key).withAll(dropped));
    catchUp();
    return true;
  }

  /** Those of some posts that are in their timelines and by followed authors, newest first. */
  List<Scored> stillValid(List<Scored> posts, Set<String> pulled) {
    if (posts.isEmpty()) {
      return posts;
    }
    Map<String, List<Scored>> byAuthor =
        posts.stream().collect(groupingBy(post -> Timelines.post(post).author()));
    List<Map.Entry<String, List<Scored>>> groups = List.copyOf(byAuthor.entrySet());
    List<Call> calls = new ArrayList<>();
    for (Map.Entry<String, List<Scored>> group : groups) {
      List<String> members = group.getValue().stream().map(Scored::member).toList();
      calls.add(Side.ZMSCORE.on(timelines.timeline(group.getKey())).withAll(members));
    }
    calls.add(follows.following.scoring(user, groups.stream().map(Map.Entry::getKey).toList()));
    List<Reply> replies = kit.runAll(calls);

    List<Scored> valid = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      boolean followed = !replies.get(groups.size()).get(i).isNull();
      boolean isPulled = pulled.contains(groups.get(i).getKey());
      List<Scored> theirs = groups.get(i).getValue();
      for (int j = 0; followed && j < theirs.size(); j++) {
        Reply time = replies.get(i).get(j);
        // A pushed copy with an outdated time would repeat the post that is pulled.
        if (!time.isNull() && (!isPulled || time.asDouble() == theirs.get(j).score())) {
          valid.add(theirs.get(j));
        }
      }
    }
    valid.sort(Timelines.NEWEST_FIRST);
    return valid;
  }
}
