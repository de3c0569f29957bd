package dev.cinnabar.social;

import static java.util.stream.Collectors.groupingBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/**
 * Each author's latest posts, and each user's inbox of the posts of those whom the user follows.
 *
 * <pre>{@code
 * var feeds = Feeds.of(cinnabar, "home", people);
 * feeds.add("jerry", "post-1");
 * Page<Post> home = feeds.inbox("tom", Cursor.first(20));
 * }</pre>
 *
 * <p>Both are newest first, and their pages neither skip nor repeat while posts arrive. A post is
 * pushed to the followers' inboxes, unless there are very many: then they pull it when they read.
 * If a push is cut short, the post still counts, and any process that has this recipe open finishes
 * the push within a few seconds.
 */
public final class Feeds {
  static final int MAX_CAP = Cursor.MAX_SIZE;

  private static final Step STAMP = Step.writeScript(Feeds.class, "/dev/cinnabar/step/stamp.lua");
  private static final Step ZREM = Step.writeCommand("ZREM");

  /** How far a database's clock may be ahead of the store's. */
  private static final Duration SKEW = Duration.ofMinutes(1);

  private final Kit kit;
  private final Follows follows;
  private final Timelines timelines;
  private final FanOuts fanOuts;
  private final EvictionCheck eviction;

  private Feeds(Builder options) {
    kit = options.kit;
    follows = options.follows;
    eviction = EvictionCheck.ofLastingKeys(kit, options.allowEviction);
    timelines = new Timelines(kit, options.cap);
    fanOuts = new FanOuts(timelines, follows.followers, options.pushLimit);
  }

  /** Feeds of 500 posts, pushed to at most 5,000 followers. */
  public static Feeds of(Cinnabar cinnabar, String name, Follows follows) {
    return builder(cinnabar, name, follows).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name, Follows follows) {
    if (!cinnabar.kit("follows", follows.kit.name()).equals(follows.kit)) {
      throw Require.refusal(
          "The Follows", follows.kit.name(), "must come from the same Cinnabar as the feeds");
    }
    return new Builder(cinnabar.kit("feeds", name), follows);
  }

  /**
   * Adds a post at the store's present time, which no other post gets. An id that the author's
   * timeline already has changes nothing, and gives that post.
   */
  public Post add(String author, String id) {
    String member = Timelines.member(author, id);
    long stamp = stamp();
    long time = fanOuts.publish(author, List.of(new Scored(member, (double) stamp)), stamp);
    return new Post(author, id, Timelines.instant(time));
  }

  /**
   * Adds posts from a database, of any authors and in any order, at their own times. Those that a
   * timeline has keep theirs. If it throws, some may have been added; it is safe to repeat.
   *
   * @throws IllegalArgumentException if a time is before 1970 or over a minute ahead of the store's
   */
  public void refill(Collection<Post> posts) {
    Instant latest = Timelines.instant(stamp()).plus(SKEW);
    for (Post post : posts) {
      if (post.time().isBefore(Instant.EPOCH) || post.time().isAfter(latest)) {
        throw Require.refusal("The time of a post", post.time(), "must be from 1970 to now");
      }
    }
    posts.stream().collect(groupingBy(Post::author)).forEach(this::refill);
  }

  private void refill(String author, List<Post> posts) {
    List<Scored> newest =
        posts.stream()
            .map(Timelines::stored)
            .distinct()
            .sorted(Timelines.NEWEST_FIRST)
            .limit(timelines.cap())
            .toList();
    for (List<Scored> some : Portions.of(newest, Timelines.PER_STEP)) {
      fanOuts.publish(author, some, stamp());
    }
  }

  /** Removes a post from its timeline and all inboxes at once, and tells whether it was there. */
  public boolean remove(String author, String id) {
    String member = Timelines.member(author, id);
    return kit.run(ZREM.on(timelines.timeline(author)).with(member)).asBoolean();
  }

  /** An author's own posts. */
  public Page<Post> timeline(String author, Cursor cursor) {
    return SortedPages.DESCENDING
        .read(kit, timelines.timeline(author), cursor)
        .map(Timelines::post);
  }

  /** The posts of those whom a user follows now, also from before the user followed them. */
  public Page<Post> inbox(String user, Cursor cursor) {
    return new InboxPages(timelines, follows, user).page(cursor);
  }

  /** One clock for all authors keeps their posts in order, whatever a Cluster's clocks say. */
  private long stamp() {
    eviction.require();

    return kit.run(STAMP.on(kit.home().common("clock")).with(0)).asLong();
  }

  /** The choices for feeds. Give all clients of one name the same. */
  public static final class Builder {
    private final Kit kit;
    private final Follows follows;
    private int cap = 500;
    private int pushLimit = 5000;
    private boolean allowEviction;

    private Builder(Kit kit, Follows follows) {
      this.kit = kit;
      this.follows = follows;
    }

    /** How many posts a timeline or an inbox keeps: from 1 to 1,000, and 500 by default. */
    public Builder cap(int posts) {
      cap = Require.between("The cap", posts, 1, MAX_CAP);
      return this;
    }

    /**
     * The most followers that a post is pushed to: from 0 to 100,000, and 5,000 by default. The
     * posts of an author who has more are pulled.
     */
    public Builder pushLimit(int followers) {
      pushLimit = Require.between("The push limit", followers, 0, 100_000);
      return this;
    }

    /** Over how many hash tags the users spread, 16 by default. It is fixed at first use. */
    public Builder shards(int shards) {
      kit.keys(shards);
      return this;
    }

    /** Accepts a store whose {@code maxmemory-policy} may evict timelines and pushes. */
    public Builder allowEviction() {
      allowEviction = true;
      return this;
    }

    public Feeds build() {
      return new Feeds(this);
    }
  }
}
