package dev.cinnabar.social;

import static dev.cinnabar.social.Listings.all;
import static dev.cinnabar.social.Listings.ids;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.support.ProxiedRedis;
import dev.cinnabar.testing.CuttingProxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Real cuts in the middle of writes. Clients repair only when the test advances their clock. */
class SocialCutsTest {
  @AutoClose private final ProxiedRedis redis = ProxiedRedis.start();
  private final CuttingProxy proxy = redis.proxy();
  private final ManualClock clock = new ManualClock(Instant.now());
  private final Cinnabar doomed = open();

  @Test
  void followWhoseProcessDiesHalfWayIsFinishedByAnother() {
    Follows people = Follows.of(doomed, "people");
    people.follow("ann", "bob");
    cutOffAfter(":tom:following");

    assertThatThrownBy(() -> people.follow("tom", "jerry"))
        .isInstanceOf(OutcomeUnknownException.class);
    doomed.close();

    proxy.heal();
    Follows survivor = Follows.of(open(), "people");
    assertThat(survivor.isFollowing("tom", "jerry")).isTrue();
    assertThat(survivor.countFollowers("jerry")).isZero();
    afterRepairs(() -> assertThat(survivor.countFollowers("jerry")).isOne());
  }

  @Test
  void unlikeThatIsCutHalfWayIsFinishedWhenTheStoreIsBack() {
    Likes likes = Likes.of(doomed, "posts");
    Likes witness = Likes.of(open(), "posts");
    likes.like("ann", "post");
    cutOffAfter(":post:likers");

    assertThatThrownBy(() -> likes.unlike("ann", "post"))
        .isInstanceOf(OutcomeUnknownException.class);
    proxy.heal();

    assertThat(witness.count("post")).isZero();
    assertThat(witness.likedBy("ann", Cursor.first(5)).items()).containsExactly("post");
    afterRepairs(() -> assertThat(witness.likedBy("ann", Cursor.first(5)).items()).isEmpty());
  }

  @Test
  void likesWhoseRepliesAreLostAreEachAnsweredOnce() {
    Likes likes = Likes.of(doomed, "posts");
    likes.like("ann", "other");
    proxy.dropRepliesAtRandom(1, 0.1, ":like");
    List<String> users = ids("u", 100);

    for (int i = 0; i < users.size(); i++) {
      assertThat(likes.like(users.get(i), "post")).isEqualTo(new Likes.Result(true, i + 1));
    }

    assertThat(proxy.droppedReplies()).isGreaterThan(5);
    proxy.heal();
    assertThat(users).allMatch(user -> all(c -> likes.likedBy(user, c)).equals(List.of("post")));
  }

  @Test
  void fanOutCutShortIsFinishedByAnotherProcess() {
    Follows people = Follows.of(doomed, "people");
    people.followAll(ids("u", 2500).stream().collect(toMap(id -> id, id -> List.of("jerry"))));
    people.follow("ann", "bob");
    Feeds feeds = Feeds.of(doomed, "home", people);
    feeds.add("bob", "loads the scripts");
    cutOffAfter(":inbox");

    Post post = feeds.add("jerry", "post");
    doomed.close();

    assertThat(countKeys(":u\\d+:inbox")).isBetween(1L, 1000L);
    proxy.heal();
    Cinnabar cinnabar = open();
    Feeds survivor = Feeds.of(cinnabar, "home", Follows.of(cinnabar, "people"));
    afterRepairs(() -> assertThat(cinnabar.call("KEYS", "*.fan-outs").size()).isZero());
    assertThat(countKeys(":u\\d+:inbox")).isEqualTo(2500);
    assertThat(survivor.inbox("u0", Cursor.first(5)).items()).containsExactly(post);
  }

  private Cinnabar open() {
    return redis.open(options -> options.clock(clock));
  }

  /** The server runs the next request with this text, and that client cannot reach it again. */
  private void cutOffAfter(String text) {
    proxy.refuseConnections();
    proxy.dropNextReplyTo(text);
  }

  private void afterRepairs(Runnable assertions) {
    redis.eventually(
        () -> {
          clock.advance(Duration.ofSeconds(1));
          assertions.run();
        });
  }

  private long countKeys(String ending) {
    return redis.openDirect().call("KEYS", "*").asStrings().stream()
        .filter(key -> key.matches(".*" + ending))
        .count();
  }
}
