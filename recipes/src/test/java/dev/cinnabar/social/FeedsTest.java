package dev.cinnabar.social;

import static dev.cinnabar.social.Listings.EFFORT;
import static dev.cinnabar.social.Listings.all;
import static dev.cinnabar.social.Listings.ids;
import static dev.cinnabar.social.Listings.inPagesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.Links.Link;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

class FeedsTest {
  private static final int CAP = 4;

  @OnEveryBackend
  void followersSeeAPostUntilItIsRemoved(Store store) {
    Cinnabar cinnabar = store.open();
    var people = Follows.of(cinnabar, "people");
    Instant lastWeek = store.now().minus(Duration.ofDays(7));

    var feeds = Feeds.of(cinnabar, "home", people);
    people.follow("tom", "jerry");
    feeds.add("jerry", "post-2");
    feeds.refill(List.of(new Post("jerry", "post-1", lastWeek))); // from the database

    Page<Post> home = feeds.inbox("tom", Cursor.first(20)); // post-2, post-1
    Page<Post> profile = feeds.timeline("jerry", Cursor.first(20));
    feeds.remove("jerry", "post-2");

    assertThat(home.items()).extracting(Post::id).containsExactly("post-2", "post-1");
    assertThat(profile).isEqualTo(home);
    assertThat(inbox(feeds, "tom")).containsExactly("post-1");
    assertThat(feeds.add("jerry", "post-1")).isEqualTo(new Post("jerry", "post-1", lastWeek));
  }

  @OnEveryBackend
  void postsOfOneInstantAreEachReadOnceWhileMoreArrive(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.builder(cinnabar, "home", people).pushLimit(1).build();
    // In UTF-8, unlike in Java, the second of these comes before the third.
    List<String> authors = List.of("star", "\uFF21", "\uD83D\uDE00");
    people.followAll(Map.of("tom", authors, "ann", List.of("star", "\uFF21")));
    Instant once = store.now().minusSeconds(1);
    List<Post> expected = new ArrayList<>();
    for (int i = 0; i < 25; i++) {
      expected.add(0, new Post(authors.get(i / 9), "p" + (10 + i), once));
    }
    feeds.refill(expected);

    List<Post> read =
        inPagesOf(
            10,
            cursor -> {
              Page<Post> page = feeds.inbox("tom", cursor);
              authors.forEach(author -> feeds.add(author, "after " + cursor.token()));
              return page;
            });

    assertThat(read).isEqualTo(expected);
  }

  @OnEveryBackend
  void agreesWithAListOfPosts(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.builder(cinnabar, "home", people).cap(CAP).pushLimit(2).build();
    List<String> users = new ArrayList<>(AwkwardIds.ALL.subList(4, 10));
    Set<Link> follows = new HashSet<>();
    List<Post> posts = new ArrayList<>();
    Instant start = store.now();
    Random random = new Random(3);
    for (int step = 1; step <= 400 * EFFORT; step++) {
      Collections.shuffle(users, random);
      String me = users.get(0);
      Link link = new Link(me, users.get(1));
      String id = AwkwardIds.ALL.get(random.nextInt(10));
      Optional<Post> known =
          posts.stream().filter(post -> post.author().equals(me) && post.id().equals(id)).findAny();
      switch (random.nextInt(8)) {
        case 0, 1 -> assertThat(people.follow(me, link.to())).isEqualTo(follows.add(link));
        case 2 -> assertThat(people.unfollow(me, link.to())).isEqualTo(follows.remove(link));
        case 3 -> {
          assertThat(feeds.remove(me, id)).isEqualTo(known.isPresent());
          known.ifPresent(posts::remove);
        }
        case 4 -> {
          Post old = new Post(me, id, start.minusSeconds(step));
          feeds.refill(List.of(old));
          if (known.isEmpty()) {
            posts.add(old);
          }
        }
        case 5, 6 -> {
          Post post = feeds.add(me, id);
          known.ifPresentOrElse(same -> assertThat(post).isEqualTo(same), () -> posts.add(0, post));
        }
        default -> {
          assertThat(inPagesOf(3, cursor -> feeds.timeline(me, cursor)))
              .isEqualTo(posts.stream().filter(post -> post.author().equals(me)).toList());
          assertThat(inPagesOf(3, cursor -> feeds.inbox(me, cursor)))
              .isEqualTo(
                  posts.stream()
                      .filter(p -> follows.contains(new Link(me, p.author())))
                      .limit(CAP)
                      .toList());
        }
      }
      posts.removeAll(posts.stream().filter(post -> post.author().equals(me)).skip(CAP).toList());
    }
  }

  @OnEveryBackend
  void onlyTheNewestAreKeptAndAStarsPostsAreNotPushed(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.builder(cinnabar, "home", people).cap(3).pushLimit(1).build();
    people.followAll(Map.of("tom", List.of("jerry", "star"), "ann", List.of("star")));
    assertThat(inbox(feeds, "tom")).isEmpty();

    for (int i = 0; i < 5; i++) {
      feeds.add("jerry", "j" + i);
      feeds.add("star", "s" + i);
    }

    assertThat(store.keys().keySet()).noneMatch(key -> key.endsWith(":ann:inbox"));
    assertThat(cinnabar.call("ZCOUNT", keyEnding(store, ":tom:inbox"), 0, "+inf").asLong())
        .isEqualTo(3);
    assertThat(all(cursor -> feeds.timeline("jerry", cursor)))
        .extracting(Post::id)
        .containsExactly("j4", "j3", "j2");
    assertThat(inbox(feeds, "tom")).containsExactly("s4", "j4", "s3");
    assertThat(inbox(feeds, "ann")).containsExactly("s4", "s3", "s2");
  }

  @OnEveryBackend
  void unfollowingAFloodBringsBackWhatItPushedOut(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.builder(cinnabar, "home", people).cap(3).build();
    people.followAll(Map.of("tom", List.of("jerry", "flood")));
    feeds.add("jerry", "quiet");
    ids("f", 3).forEach(id -> feeds.add("flood", id));
    assertThat(inbox(feeds, "tom")).containsExactly("f2", "f1", "f0");

    people.unfollow("tom", "flood");

    assertThat(inbox(feeds, "tom")).containsExactly("quiet");
  }

  @OnEveryBackend
  void lostKeysComeBackNewestFirstFromARefillInAnyOrder(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.of(cinnabar, "home", people);
    people.follow("tom", "jerry");
    feeds.add("jerry", "p0");
    assertThat(inbox(feeds, "tom")).containsExactly("p0");
    Instant now = store.now();
    List<Post> rows = new ArrayList<>();
    IntStream.range(0, 20_000)
        .forEach(i -> rows.add(new Post("jerry", "p" + i, now.minusSeconds(i))));
    List<Post> newest = List.copyOf(rows.subList(0, 500));
    Collections.shuffle(rows, new Random(1));

    cinnabar.call("DEL", keyEnding(store, ":jerry:posts"));
    feeds.refill(rows);

    assertThat(all(cursor -> feeds.timeline("jerry", cursor))).isEqualTo(newest);
    assertThat(all(cursor -> feeds.inbox("tom", cursor))).isEqualTo(newest);
    cinnabar.call("DEL", keyEnding(store, ":tom:inbox"));
    assertThat(inPagesOf(99, cursor -> feeds.inbox("tom", cursor))).isEqualTo(newest);
  }

  @OnEveryBackend
  void badInputIsRefusedByValueAndChangesNothing(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.of(cinnabar, "home", people);
    Post good = new Post("jerry", "good", Instant.EPOCH);

    for (Instant time : List.of(store.now().plus(Duration.ofDays(1)), Instant.MIN, Instant.MAX)) {
      Post bad = new Post("jerry", "bad", time);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> feeds.refill(List.of(good, bad)))
          .withMessageContaining(bad.time().toString());
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> feeds.inbox("tom", new Cursor("forged", 10)))
        .withMessageContaining("forged");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Feeds.builder(cinnabar, "home", people).cap(1001))
        .withMessageContaining("1001");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Feeds.builder(cinnabar, "home", people).pushLimit(-1))
        .withMessageContaining("-1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Feeds.of(store.open(), "home", people))
        .withMessageContaining("same Cinnabar");
    assertThat(feeds.timeline("jerry", Cursor.first(1)).items()).isEmpty();
  }

  private static List<String> inbox(Feeds feeds, String user) {
    return inPagesOf(2, cursor -> feeds.inbox(user, cursor).map(Post::id));
  }

  private static String keyEnding(Store store, String end) {
    return store.keys().keySet().stream().filter(key -> key.endsWith(end)).findAny().orElseThrow();
  }
}
