package dev.cinnabar.benchmarks.recipes;

import static dev.cinnabar.benchmarks.recipes.Subjects.IDS;
import static dev.cinnabar.benchmarks.recipes.Subjects.kept;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.social.Follows;
import dev.cinnabar.social.Likes;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.redisson.api.RSet;
import org.redisson.api.RedissonClient;

/** Links between users and things, which can be listed from either end. */
final class SocialJobs {
  private static final String STAR = "star";

  private SocialJobs() {}

  static List<Job<RedissonClient>> all() {
    return List.of(
        new Job<>("Like and unlike", "1,024 users and items", SocialJobs::like, SocialJobs::like),
        new Job<>("Ask who follows", "1,024 users", SocialJobs::follows, SocialJobs::follows));
  }

  private static Predicate<String> like(Cinnabar cinnabar) {
    Likes likes = Likes.of(cinnabar, "posts");
    return id -> likes.like(id, itemOf(id)).changed() && likes.unlike(id, itemOf(id)).changed();
  }

  /**
   * A set for each direction. Unlike the recipe, it gives no count and repairs no half-made like.
   */
  private static Predicate<String> like(RedissonClient redisson) {
    Function<String, RSet<String>> likers = kept("likers:", redisson::getSet);
    Function<String, RSet<String>> liked = kept("liked:", redisson::getSet);
    return id -> {
      String item = itemOf(id);
      return likers.apply(item).add(id)
          && liked.apply(id).add(item)
          && likers.apply(item).remove(id)
          && liked.apply(id).remove(item);
    };
  }

  /** Unlike its user's id, or the two would share a shard far more often than real ones do. */
  private static String itemOf(String user) {
    return "post-" + (Integer.reverse(Integer.parseInt(user)) >>> 16);
  }

  private static Predicate<String> follows(Cinnabar cinnabar) {
    Follows people = Follows.of(cinnabar, "people");
    IDS.forEach(id -> people.follow(id, STAR));
    return id -> people.isFollowing(id, STAR);
  }

  private static Predicate<String> follows(RedissonClient redisson) {
    Function<String, RSet<String>> following = kept("following:", redisson::getSet);
    IDS.forEach(id -> following.apply(id).add(STAR));
    return id -> following.apply(id).contains(STAR);
  }
}
