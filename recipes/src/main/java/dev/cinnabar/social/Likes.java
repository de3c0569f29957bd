package dev.cinnabar.social;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.Links.Change;
import dev.cinnabar.social.Links.Link;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Step;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Likes or favourites: which users like which items. Where a method takes both, the user is first.
 *
 * <pre>{@code
 * var likes = Likes.of(cinnabar, "posts");
 * long count = likes.like("ann", "post-1").count();
 * }</pre>
 *
 * <p>Liking twice counts once, and a count is always the number of the item's likers. A user's own
 * list is written second, and repaired as with {@link Follows}.
 */
public final class Likes {
  private static final Step STATE = Step.readScript(Likes.class, "like-state.lua");

  /** Whether a call changed anything, and the item's number of likes after it. */
  public record Result(boolean changed, long count) {}

  /** Whether a user likes an item, and how many do. */
  public record State(boolean liked, long count) {}

  private final Kit kit;
  private final Links links;
  private final Side likers;
  private final Side liked;
  private final EvictionCheck eviction;

  private Likes(Kit kit, EvictionCheck eviction) {
    this.kit = kit;
    this.eviction = eviction;
    links = Links.of(kit, "likers", "liked");
    likers = links.forward;
    liked = links.backward;
  }

  public static Likes of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static SocialBuilder<Likes> builder(Cinnabar cinnabar, String name) {
    return new SocialBuilder<>(cinnabar.kit("likes", name), Likes::new);
  }

  public Result like(String user, String item) {
    eviction.require();
    return write(Change.ADD, user, item);
  }

  public Result unlike(String user, String item) {
    return write(Change.REMOVE, user, item);
  }

  /**
   * Lets each key like its values, and counts the new likes. If it throws, some may have been made;
   * it is safe to repeat.
   */
  public long likeAll(Map<String, ? extends Collection<String>> itemsByUser) {
    eviction.require();
    return links.writeAll(Change.ADD, Link.listOf(itemsByUser, Likes::link));
  }

  /** Removes all likes of an item, a page at a time. It is safe to repeat. */
  public void removeItem(String item) {
    links.removeFrom(item);
  }

  /** Takes back all of a user's likes, a page at a time. It is safe to repeat. */
  public void removeUser(String user) {
    links.removeTo(user);
  }

  public long count(String item) {
    return likers.count(item);
  }

  public State state(String user, String item) {
    return requireNonNull(stateOfAll(user, List.of(item)).get(item));
  }

  /** What a page of items shows to a user, in the order given. */
  public Map<String, State> stateOfAll(String user, Collection<String> items) {
    String member = Escapes.escape(requireNonNull(user, "user"));
    return kit.runEach(
        items,
        item -> STATE.on(likers.key(item)).with(member),
        reply -> new State(reply.get(0).asBoolean(), reply.get(1).asLong()));
  }

  /** The users who like an item, the latest first. */
  public Page<String> likers(String item, Cursor cursor) {
    return likers.page(item, cursor);
  }

  /** The items that a user likes, the latest first. */
  public Page<String> likedBy(String user, Cursor cursor) {
    return liked.page(user, cursor);
  }

  private Result write(Change change, String user, String item) {
    Links.Outcome outcome = links.write(change, link(user, item));
    return new Result(outcome.changed(), outcome.count());
  }

  /** The item's side goes first, as it has the count. */
  private static Link link(String user, String item) {
    return new Link(item, user);
  }
}
