package dev.cinnabar.benchmarks.scale;

import static dev.cinnabar.benchmarks.scale.Scale.check;
import static dev.cinnabar.benchmarks.scale.Scale.pick;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.benchmarks.scale.Scale.Timed;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.social.Feeds;
import dev.cinnabar.social.Follows;
import dev.cinnabar.social.Likes;
import dev.cinnabar.social.Post;
import dev.cinnabar.social.TagFilter;
import dev.cinnabar.social.Tags;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

final class SocialScales {
  static final List<Scale> ALL =
      List.of(
          new Scale("Follows", 1_000_000, "followers", SocialScales::follows),
          new Scale("Feeds", 200_000, "followers", SocialScales::feeds),
          new Scale("Likes", 200_000, "likes", SocialScales::likes),
          new Scale("Tags", 1_000_000, "items", SocialScales::tags));

  private static final int PAGE = 20;
  private static final Cursor FIRST = Cursor.first(PAGE);
  private static final int FRIENDS = 100;
  private static final int LOAD = 50_000;

  private SocialScales() {}

  /** Everybody follows the star. Ann follows 100 of them, each of whom follows 20 more. */
  private static List<Timed> follows(Cinnabar cinnabar, int size) {
    Follows people = Follows.of(cinnabar, "people");
    load(size, i -> List.of("star"), people::followAll);
    load(FRIENDS, i -> ids(FRIENDS + i, PAGE), people::followAll);
    people.followAll(Map.of("ann", ids(0, FRIENDS)));
    return List.of(
        new Timed("follow", i -> check(people.follow("new" + i, "star"), "a new follow")),
        new Timed(
            "is following", i -> check(people.isFollowing("u" + pick(i, size), "star"), "a fan")),
        new Timed("count", i -> check(people.countFollowers("star") >= size, "the count")),
        new Timed("20 followers", i -> checkFull(people.followers("star", FIRST).items())),
        new Timed(
            "20 followed who follow her",
            i -> checkFull(people.followedWhoFollow("ann", "star", FIRST).items())),
        new Timed("suggestions from 100 friends", i -> checkFull(people.suggestions("ann", PAGE))));
  }

  /** Everybody follows the star, whose posts are pulled, and 100 also follow Ann. */
  private static List<Timed> feeds(Cinnabar cinnabar, int size) {
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.of(cinnabar, "home", people);
    load(size, i -> i < FRIENDS ? List.of("star", "ann") : List.of("star"), people::followAll);
    for (String author : List.of("star", "ann")) {
      feeds.refill(
          IntStream.range(0, 500)
              .mapToObj(i -> new Post(author, "old" + i, Instant.ofEpochSecond(i)))
              .toList());
    }
    return List.of(
        new Timed("post to all", i -> feeds.add("star", "p" + i)),
        new Timed("post to 100", i -> feeds.add("ann", "p" + i)),
        new Timed("20 of a timeline", i -> checkFull(feeds.timeline("star", FIRST).items())),
        new Timed("20 of an inbox", i -> checkFull(feeds.inbox("u" + i % 10, FIRST).items())));
  }

  private static List<Timed> likes(Cinnabar cinnabar, int size) {
    Likes likes = Likes.of(cinnabar, "posts");
    load(size, i -> List.of("u0"), likes::likeAll);
    List<String> page = ids(0, PAGE);
    return List.of(
        new Timed("like", i -> check(likes.like("new" + i, "u0").count() > size, "the count")),
        new Timed(
            "state of 20",
            i -> check(requireNonNull(likes.stateOfAll("u1", page).get("u0")).liked(), "u1")),
        new Timed("20 likers", i -> checkFull(likes.likers("u0", FIRST).items())));
  }

  /** Three facets with 3, 5 and 7 values, in every combination, and a tag that 20 items have. */
  private static List<Timed> tags(Cinnabar cinnabar, int size) {
    Tags tags = Tags.of(cinnabar, "phones");
    load(size, i -> List.of("os:" + i % 3, "cpu:" + i % 5, "memory:" + i % 7), tags::addAll);
    IntStream.range(0, PAGE).forEach(i -> tags.add("u" + i * (size / PAGE), "rare"));
    TagFilter ticked = TagFilter.facets(List.of("os:0", "os:1", "cpu:2"));
    TagFilter rare = TagFilter.allOf("rare").and(TagFilter.anyOf("os:0", "os:1", "os:2"));
    long matches = IntStream.range(0, size).filter(i -> i % 3 < 2 && i % 5 == 2).count();
    return List.of(
        new Timed("add", i -> check(tags.add("new" + i, "sale"), "a new tag")),
        new Timed("find 20", i -> checkFull(tags.find(ticked, FIRST).items())),
        new Timed("find the 20 with a rare tag", i -> checkFull(tags.find(rare, FIRST).items())),
        new Timed("count", i -> check(tags.count(ticked) == matches, "the count")),
        new Timed(
            "count 3 facets",
            i -> {
              var os = requireNonNull(tags.countFacets(ticked, "os", "cpu", "memory").get("os"));
              check(os.getOrDefault("0", 0L) + os.getOrDefault("1", 0L) == matches, "the counts");
            }));
  }

  /** Hands the ids from {@code u0} on, each with its values, to a bulk call. */
  private static void load(
      int size, IntFunction<List<String>> values, Consumer<Map<String, List<String>>> bulk) {
    for (int from = 0; from < size; from += LOAD) {
      Map<String, List<String>> some = new LinkedHashMap<>();
      IntStream.range(from, Math.min(size, from + LOAD))
          .forEach(i -> some.put("u" + i, values.apply(i)));
      bulk.accept(some);
    }
  }

  private static List<String> ids(int first, int count) {
    return IntStream.range(first, first + count).mapToObj(i -> "u" + i).toList();
  }

  private static void checkFull(List<?> page) {
    check(page.size() == PAGE, "a page of " + page.size());
  }
}
