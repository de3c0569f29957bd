package dev.cinnabar.social;

import static dev.cinnabar.social.Listings.all;
import static dev.cinnabar.social.Listings.ids;
import static dev.cinnabar.social.TagFilter.noneOf;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.social.LinkJournal.Backlog;
import dev.cinnabar.social.LinkJournal.Route;
import dev.cinnabar.social.Links.Change;
import dev.cinnabar.social.Links.Link;
import dev.cinnabar.support.OnEveryBackend;
import dev.cinnabar.support.Store;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Journaled work is finished whatever happens to its writer, and then leaves nothing behind. */
class RepairsTest {
  @OnEveryBackend
  void lateSecondHalfCannotUndoALaterWrite(Store store) {
    Follows slow = Follows.of(store.open(), "people");
    Follows quick = Follows.of(store.open(), "people");
    Backlog lateFollow = firstHalfOnly(slow, Change.ADD);
    assertThat(quick.unfollow("tom", "jerry")).isTrue();

    assertThat(slow.links.journal.deliver(List.of(lateFollow))).isTrue();
    assertThat(quick.countFollowers("jerry")).isZero();

    Backlog lateUnfollow = firstHalfOnly(slow, Change.REMOVE);
    assertThat(quick.follow("tom", "jerry")).isTrue();

    assertThat(slow.links.journal.deliver(List.of(lateUnfollow))).isTrue();
    assertThat(quick.countFollowers("jerry")).isOne();
  }

  @OnEveryBackend
  void refusedSecondHalvesAreFinishedInOrderAndHoldUpNoOtherRoute(Store store) {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    Cinnabar cinnabar = store.open(options -> options.meters(meters));
    Follows people = Follows.of(cinnabar, "people");
    String blocked = people.followers.key("jerry").name();
    cinnabar.call("SET", blocked, "not a sorted set");

    // More than one step can deliver.
    for (int i = 0; i < LinkJournal.PER_STEP; i++) {
      assertThat(people.follow("tom", "jerry")).isTrue();
      assertThat(people.unfollow("tom", "jerry")).isTrue();
    }
    people.follow("tom", "jerry");
    people.follow("tom", "spike");

    assertThat(people.countFollowers("spike")).isOne();
    assertThat(meters.get("cinnabar.follows.postponed").counter().count()).isPositive();
    cinnabar.call("DEL", blocked);
    store.eventually(
        () -> assertThat(store.keys().keySet()).noneMatch(k -> k.endsWith(".journal")));
    assertThat(all(cursor -> people.followers("jerry", cursor))).containsExactly("tom");
  }

  @Test
  void roundThatClosingCutsShortIsNoFailure() {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    Cinnabar cinnabar = Cinnabar.builder("mem:").meters(meters).open();
    Repairs repairs = new Repairs(cinnabar.kit("follows", "people"));
    Counter postponed = meters.get("cinnabar.follows.postponed").counter();
    repairs.postpone(new NotAppliedException("The store is down", null));

    cinnabar.close();
    repairs.postpone(new NotAppliedException("This Cinnabar is closed", null));

    assertThat(postponed.count()).isOne();
  }

  @OnEveryBackend
  void followThatIsHalfDoneMissesNoPost(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.of(cinnabar, "home", people);
    firstHalfOnly(people, Change.ADD);
    assertThat(feeds.inbox("tom", Cursor.first(5)).items()).isEmpty();

    Post post = feeds.add("jerry", "post");

    assertThat(feeds.inbox("tom", Cursor.first(5)).items()).containsExactly(post);
  }

  @OnEveryBackend
  void noTemporaryKeyStaysWithoutATtl(Store store) {
    Cinnabar cinnabar = store.open();
    Follows people = Follows.of(cinnabar, "people");
    Feeds feeds = Feeds.of(cinnabar, "home", people);
    Likes likes = Likes.of(cinnabar, "posts");
    Tags tags = Tags.builder(cinnabar, "things").shards(1).build();
    List<String> items = ids("i", 40);
    people.followAll(Map.of("tom", List.of("jerry", "spike"), "jerry", List.of("tom", "tuffy")));
    feeds.add("jerry", "post");
    likes.like("tom", "post");
    tags.addAll(items.stream().collect(toMap(item -> item, item -> List.of("os:a", item))));
    assertThat(people.suggestions("tom", 5)).containsExactly("tuffy");
    assertThat(people.mutual("tom", Cursor.first(5)).items()).containsExactly("jerry");
    assertThat(tags.countFacets(noneOf("i0"), "os")).hasToString("{os={a=39}}");

    List.of("tom", "jerry").forEach(people::remove);
    feeds.remove("jerry", "post");
    likes.unlike("tom", "post");
    items.forEach(tags::removeItem);

    // An inbox is capped, and the others are counters of a fixed number.
    store.eventually(
        () ->
            assertThat(store.keysWithoutTtl())
                .allMatch(key -> key.matches(".*(:tom:inbox|\\}\\.(marks|clock|names))")));
  }

  private static Backlog firstHalfOnly(Follows people, Change change) {
    Link link = new Link("tom", "jerry");
    Route route = people.links.journal.route(link);
    assertThat(route.target()).isNotEqualTo(route.journal().slot());
    return Links.backlog(
        route, people.kit.run(people.links.firstHalf(change, route, List.of(link))));
  }
}
