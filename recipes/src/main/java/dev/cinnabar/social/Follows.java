package dev.cinnabar.social;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.Links.Change;
import dev.cinnabar.social.Links.Link;
import dev.cinnabar.step.Escapes;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Who follows whom.
 *
 * <pre>{@code
 * var people = Follows.of(cinnabar, "people");
 * people.follow("tom", "jerry");
 * List<String> mayKnow = people.suggestions("tom", 10);
 * }</pre>
 *
 * <p>Both directions agree, however writes race. A write changes whom a user follows and then the
 * other's followers. If that second half fails or its process dies, the write still counts, and any
 * process that has this recipe open finishes it within about a second of the store's return.
 */
public final class Follows {
  final Kit kit;
  final Links links;
  final Side following;
  final Side followers;
  private final EvictionCheck eviction;

  private Follows(Kit kit, EvictionCheck eviction) {
    this.kit = kit;
    this.eviction = eviction;
    links = Links.of(kit, "following", "followers");
    following = links.forward;
    followers = links.backward;
  }

  public static Follows of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static SocialBuilder<Follows> builder(Cinnabar cinnabar, String name) {
    return new SocialBuilder<>(cinnabar.kit("follows", name), Follows::new);
  }

  /** Tells whether the user did not follow the other yet. To follow oneself is refused. */
  public boolean follow(String user, String other) {
    eviction.require();
    return links.write(Change.ADD, toAnother(user, other)).changed();
  }

  /** Tells whether the user followed the other. */
  public boolean unfollow(String user, String other) {
    return links.write(Change.REMOVE, new Link(user, other)).changed();
  }

  /**
   * Lets each key follow its values, and counts the new follows. If it throws, some may have been
   * made; it is safe to repeat.
   */
  public long followAll(Map<String, ? extends Collection<String>> othersByUser) {
    eviction.require();
    return links.writeAll(Change.ADD, Link.listOf(othersByUser, Follows::toAnother));
  }

  /** Ends all follows by a user and of that user, a page at a time. It is safe to repeat. */
  public void remove(String user) {
    links.removeFrom(user);
    links.removeTo(user);
  }

  public boolean isFollowing(String user, String other) {
    return following.contains(user, other);
  }

  /** Whether each follows the other. */
  public boolean areMutual(String user, String other) {
    return kit
        .runAll(
            List.of(
                following.scoring(user, List.of(other)), following.scoring(other, List.of(user))))
        .stream()
        .noneMatch(scores -> scores.get(0).isNull());
  }

  public long countFollowing(String user) {
    return following.count(user);
  }

  public long countFollowers(String user) {
    return followers.count(user);
  }

  /** Those whom a user follows, the latest first. */
  public Page<String> following(String user, Cursor cursor) {
    return following.page(user, cursor);
  }

  /** Those who follow a user, the latest first. */
  public Page<String> followers(String user, Cursor cursor) {
    return followers.page(user, cursor);
  }

  /** A user's friends: those who are followed and follow back. A page may be short. */
  public Page<String> mutual(String user, Cursor cursor) {
    return followedWhoFollow(user, user, cursor);
  }

  /** Those whom both users follow. A page may be short. */
  public Page<String> common(String user, String other, Cursor cursor) {
    return new Join(kit, following.key(user), following.key(other)).page(cursor);
  }

  /** Those whom a user follows and who follow the other. A page may be short. */
  public Page<String> followedWhoFollow(String user, String other, Cursor cursor) {
    return new Join(kit, following.key(user), followers.key(other)).page(cursor);
  }

  /**
   * Whom a user may know: those followed by the most of those whom the user follows, and of equals
   * the lowest id first. Never the user, nor anyone already followed. Only the latest 1,000 follows
   * of each account vote.
   *
   * @param limit from 0 to 1,000
   */
  public List<String> suggestions(String user, int limit) {
    Require.between("The limit", limit, 0, Cursor.MAX_SIZE);
    return new Suggestions(following, requireNonNull(user, "user")).best(limit);
  }

  private static Link toAnother(String user, String other) {
    Link link = new Link(user, other);
    if (user.equals(other)) {
      throw Require.refusal(
          "The one to follow",
          "'%.100s'".formatted(Escapes.escape(other)),
          "must not be the follower");
    }
    return link;
  }
}
