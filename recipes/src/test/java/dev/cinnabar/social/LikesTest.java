package dev.cinnabar.social;

import static dev.cinnabar.social.Listings.EFFORT;
import static dev.cinnabar.social.Listings.all;
import static dev.cinnabar.social.Listings.ids;
import static dev.cinnabar.social.Listings.inPagesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

class LikesTest {
  @OnEveryBackend
  void likingTwiceCountsOnce(Store store) {
    Cinnabar cinnabar = store.open();

    var likes = Likes.of(cinnabar, "posts");
    Likes.Result first = likes.like("ann", "post-1"); // changed, count 1
    Likes.Result again = likes.like("ann", "post-1"); // not changed, count 1

    Map<String, Likes.State> hearts = likes.stateOfAll("ann", List.of("post-1", "post-2"));
    Page<String> favourites = likes.likedBy("ann", Cursor.first(20));

    assertThat(first).isEqualTo(new Likes.Result(true, 1));
    assertThat(again).isEqualTo(new Likes.Result(false, 1));
    assertThat(hearts)
        .containsExactly(
            Map.entry("post-1", new Likes.State(true, 1)),
            Map.entry("post-2", new Likes.State(false, 0)));
    assertThat(favourites.items()).containsExactly("post-1");
  }

  @OnEveryBackend
  void agreesWithAListOfPairs(Store store) {
    record Like(String user, String item) {}
    Likes likes = Likes.of(store.open(), "{a}b");
    List<Like> newestFirst = new ArrayList<>();
    List<String> ids = AwkwardIds.ALL;
    Random random = new Random(11);
    for (int step = 0; step < 150 * EFFORT; step++) {
      String user = ids.get(random.nextInt(ids.size()));
      String item = ids.get(random.nextInt(ids.size()));
      Like like = new Like(user, item);
      int action = random.nextInt(100);
      if (action == 0) {
        likes.removeItem(item);
        newestFirst.removeIf(each -> each.item().equals(item));
      } else if (action == 1) {
        likes.removeUser(user);
        newestFirst.removeIf(each -> each.user().equals(user));
      }
      boolean liking = action > 35;
      boolean changes = liking != newestFirst.contains(like);
      if (!liking) {
        newestFirst.remove(like);
      } else if (changes) {
        newestFirst.add(0, like);
      }
      List<String> likers =
          newestFirst.stream().filter(each -> each.item().equals(item)).map(Like::user).toList();

      assertThat(liking ? likes.like(user, item) : likes.unlike(user, item))
          .isEqualTo(new Likes.Result(changes, likers.size()));
      assertThat(likes.state(user, item)).isEqualTo(new Likes.State(liking, likers.size()));
      assertThat(inPagesOf(3, cursor -> likes.likers(item, cursor))).isEqualTo(likers);
      assertThat(all(cursor -> likes.likedBy(user, cursor)))
          .isEqualTo(
              newestFirst.stream().filter(l -> l.user().equals(user)).map(Like::item).toList());
    }
  }

  @OnEveryBackend
  void eachOfManyLikersAtOnceGetsAnotherCount(Store store) {
    Likes likes = Likes.of(store.open(), "posts");

    List<Long> counts = Crowd.run(24, user -> likes.like("u" + user, "post").count());

    assertThat(counts).doesNotHaveDuplicates().allMatch(count -> count >= 1 && count <= 24);
    assertThat(likes.count("post")).isEqualTo(24);
  }

  @OnEveryBackend
  void bulkCallsAndRemovalsPassSeveralPages(Store store) {
    Likes likes = Likes.of(store.open(), "posts");
    List<String> items = ids("post", 1500);

    assertThat(likes.likeAll(Map.of("ann", items, "bob", List.of("post7")))).isEqualTo(1501);
    Map<String, Likes.State> states = likes.stateOfAll("ann", ids("post", 20_000));
    likes.removeUser("ann");
    likes.removeItem("post7");

    assertThat(states.values()).hasSize(20_000).filteredOn(Likes.State::liked).hasSize(1500);
    assertThat(store.keys().keySet()).noneMatch(key -> key.matches(".*:(likers|liked)"));
  }
}
