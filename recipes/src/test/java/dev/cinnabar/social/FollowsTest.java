package dev.cinnabar.social;

import static dev.cinnabar.social.Listings.EFFORT;
import static dev.cinnabar.social.Listings.ids;
import static dev.cinnabar.social.Listings.inPagesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.Links.Link;
import dev.cinnabar.support.AwkwardIds;
import dev.cinnabar.support.Crowd;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class FollowsTest {
  @OnEveryBackend
  void tomIsSuggestedOnlyTuffy(Store store) {
    Cinnabar cinnabar = store.open();

    var people = Follows.of(cinnabar, "people");
    people.follow("tom", "jerry");
    people.followAll(Map.of("tom", List.of("spike", "topsy")));
    people.followAll(Map.of("jerry", List.of("tom", "spike", "tuffy")));

    Page<String> fans = people.followers("jerry", Cursor.first(20)); // tom
    Page<String> shared = people.common("tom", "jerry", Cursor.first(20)); // spike
    List<String> mayKnow = people.suggestions("tom", 10); // tuffy

    assertThat(fans).isEqualTo(Page.last(List.of("tom")));
    assertThat(shared).isEqualTo(Page.last(List.of("spike")));
    assertThat(mayKnow).containsExactly("tuffy");
    assertThat(people.suggestions("tom", 0)).isEmpty();
  }

  @OnEveryBackend
  void agreesWithAListOfPairs(Store store) {
    List<Follows> clients = List.of(people(store), people(store));
    List<String> users = new ArrayList<>(AwkwardIds.ALL);
    users.add("");
    List<Link> newestFirst = new ArrayList<>();
    Random random = new Random(7);
    for (int step = 1; step <= 240 * EFFORT; step++) {
      Follows people = clients.get(random.nextInt(2));
      Collections.shuffle(users, random);
      Link link = new Link(users.get(0), users.get(1));
      int action = random.nextInt(100);
      if (action < 60) {
        boolean isNew = !newestFirst.contains(link);
        assertThat(people.follow(link.from(), link.to())).isEqualTo(isNew);
        if (isNew) {
          newestFirst.add(0, link);
        }
      } else if (action < 98) {
        assertThat(people.unfollow(link.from(), link.to())).isEqualTo(newestFirst.remove(link));
      } else {
        people.remove(link.from());
        newestFirst.removeIf(each -> List.of(each.from(), each.to()).contains(link.from()));
      }
      if (step % 10 == 0) {
        assertAgrees(clients.get(random.nextInt(2)), newestFirst, link.from(), link.to());
      }
    }
  }

  private static void assertAgrees(Follows people, List<Link> model, String me, String her) {
    List<String> mine = followedBy(model, me);
    List<String> fans = model.stream().filter(l -> l.to().equals(her)).map(Link::from).toList();
    assertThat(inPagesOf(2, cursor -> people.following(me, cursor))).isEqualTo(mine);
    assertThat(inPagesOf(2, cursor -> people.followers(her, cursor))).isEqualTo(fans);
    assertThat(people.countFollowing(me)).isEqualTo(mine.size());
    assertThat(people.countFollowers(her)).isEqualTo(fans.size());
    assertThat(people.isFollowing(me, her)).isEqualTo(mine.contains(her));
    List<String> friends = those(mine, id -> model.contains(new Link(id, me)));
    assertThat(people.areMutual(me, her)).isEqualTo(friends.contains(her));
    assertThat(inPagesOf(1, cursor -> people.mutual(me, cursor)))
        .containsExactlyInAnyOrderElementsOf(friends);
    assertThat(inPagesOf(2, cursor -> people.common(me, her, cursor)))
        .containsExactlyInAnyOrderElementsOf(those(mine, followedBy(model, her)::contains));
    assertThat(inPagesOf(2, cursor -> people.followedWhoFollow(me, her, cursor)))
        .containsExactlyInAnyOrderElementsOf(those(mine, fans::contains));

    List<String> votes = mine.stream().flatMap(id -> followedBy(model, id).stream()).toList();
    assertThat(people.suggestions(me, 3))
        .isEqualTo(
            those(votes, id -> !id.equals(me) && !mine.contains(id)).stream()
                .distinct()
                .sorted()
                .sorted(Comparator.comparingInt(id -> -Collections.frequency(votes, id)))
                .limit(3)
                .toList());
  }

  @OnEveryBackend
  void bothDirectionsAgreeAfterProcessesRace(Store store) {
    List<Follows> clients = List.of(people(store), people(store), people(store));
    List<String> others = ids("star", 3);

    List<Integer> gains =
        Crowd.run(
            12,
            thread -> {
              Follows people = clients.get(thread % clients.size());
              Random random = new Random(thread);
              int gain = 0;
              for (int i = 0; i < 50 * EFFORT; i++) {
                String other = others.get(random.nextInt(others.size()));
                if (random.nextBoolean()) {
                  gain += people.follow("tom", other) ? 1 : 0;
                } else {
                  gain -= people.unfollow("tom", other) ? 1 : 0;
                }
              }
              return gain;
            });

    Follows people = clients.get(0);
    assertThat(people.countFollowing("tom")).isEqualTo(gains.stream().mapToLong(g -> g).sum());
    for (String other : others) {
      assertThat(people.countFollowers(other)).isEqualTo(people.isFollowing("tom", other) ? 1 : 0);
    }
  }

  @OnEveryBackend
  void twentyThousandFollowsCompleteAndJoin(Store store) {
    Follows people = people(store);
    List<String> crowd = ids("u", 20_000);
    assertThat(people.followAll(Map.of("early", List.of("u0", "u1")))).isEqualTo(2);
    people.follow("ann", "u0");

    assertThat(people.followAll(Map.of("ann", crowd))).isEqualTo(19_999);
    people.follow("ann", "early");
    people.follow("early", "stranger");

    assertThat(people.countFollowing("ann")).isEqualTo(20_001);
    assertThat(people.countFollowers("u19999")).isOne();
    // The small side drives, so one page is enough although these are ann's oldest.
    Page<String> shared = people.common("ann", "early", Cursor.first(10));
    assertThat(shared.items()).containsExactlyInAnyOrder("u0", "u1");
    assertThat(shared.next()).isEmpty();
    assertThat(people.suggestions("ann", 10)).containsExactly("stranger");
  }

  @Test
  void joinGivesShortPagesRatherThanReadAllAndKeepsItsDriver() {
    try (Cinnabar cinnabar = Cinnabar.open("mem:")) {
      Follows people = Follows.builder(cinnabar, "people").shards(1).build();
      people.followAll(Map.of("ann", List.of("x", "y"), "bob", List.of("y", "x")));
      people.followAll(Map.of("ann", ids("a", 15_000), "bob", ids("b", 15_001)));

      Page<String> first = people.common("ann", "bob", Cursor.first(10));
      people.followAll(Map.of("ann", ids("later", 5)));
      Page<String> second = people.common("ann", "bob", first.next().orElseThrow());

      assertThat(first.items()).isEmpty();
      assertThat(second).isEqualTo(Page.last(List.of("y", "x")));
    }
  }

  @OnEveryBackend
  void badInputIsRefusedByValueAndChangesNothing(Store store) {
    Follows people = people(store);
    people.followAll(Map.of("ann", List.of("x", "y"), "bob", List.of("x", "y")));
    Cursor ofAnn = people.following("ann", Cursor.first(1)).next().orElseThrow();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> people.followAll(Map.of("tom", List.of("jerry", "tom"))))
        .withMessageContaining("'tom'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> people.suggestions("ann", -1))
        .withMessageContaining("-1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> people.following("bob", ofAnn))
        .withMessageContaining(ofAnn.token());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> people.common("ann", "bob", ofAnn))
        .withMessageContaining(ofAnn.token());
    assertThat(people.countFollowing("tom")).isZero();
  }

  private static Follows people(Store store) {
    return Follows.of(store.open(), "people");
  }

  private static List<String> followedBy(List<Link> model, String user) {
    return model.stream().filter(link -> link.from().equals(user)).map(Link::to).toList();
  }

  private static List<String> those(List<String> ids, Predicate<String> test) {
    return ids.stream().filter(test).toList();
  }
}
