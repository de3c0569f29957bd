package dev.cinnabar.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.ZoneOffset.UTC;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.Pipeline;
import dev.cinnabar.analytics.Activity;
import dev.cinnabar.coordination.Locks;
import dev.cinnabar.messaging.JobQueue;
import dev.cinnabar.messaging.NewJob;
import dev.cinnabar.messaging.Worker;
import dev.cinnabar.ranking.Leaderboard;
import dev.cinnabar.step.Reply;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Data of every type and of every recipe that the console shows, much of it awkwardly named. */
final class Shop {
  static final String MARKUP = "<img src=x onerror=alert(1)>";
  static final byte[] BINARY_KEY = "odd:\u0000\u00ff\\\n".getBytes(ISO_8859_1);
  static final String BINARY_KEY_SHOWN = "odd:\\x00\\xff\\\\\\x0a";
  static final int ELEMENTS = 650;

  private Shop() {}

  static void writeKeys(Cinnabar store) {
    Pipeline data = store.pipeline();
    for (int i = 0; i < ELEMENTS; i++) {
      data.add("SET", "user:" + i, "name " + i)
          .add("RPUSH", "list", "e" + i)
          .add("SADD", "set", "e" + i)
          .add("HSET", "hash", "e" + i, i)
          .add("ZADD", "zset", i, "e" + i)
          .add("XADD", "stream", "1700000000000-" + i, "order", "e" + i);
    }
    data.add("XGROUP", "CREATE", "stream", "billing", 0)
        .add("XREADGROUP", "GROUP", "billing", "one", "COUNT", 50, "STREAMS", "stream", ">")
        .add("SETBIT", "bits", 1, 1)
        .add("SETBIT", "bits", 700, 1)
        .add("PFADD", "visitors", "a", "b", "c")
        .add("SET", BINARY_KEY, "binary name")
        .add("SET", "odd:" + MARKUP, MARKUP, "EX", 7200)
        .add("HSET", "odd:张三 #&%+?[a]*:x", MARKUP, new byte[] {-1, 0})
        .add("SET", "", "empty name");
    data.run().forEach(Reply::orThrow);
  }

  /** The lock is held until the store is closed. */
  static JobQueue<String> writeRecipes(Cinnabar store) {
    JobQueue<String> mails = JobQueue.builder(store, "mails", String.class).attempts(1).build();
    mails.submit(NewJob.of("first").id(MARKUP));
    mails.submit(NewJob.of("second").id("a:b %41"));
    try (Worker worker = mails.work(1, job -> fail())) {
      await().atMost(Duration.ofMinutes(1)).until(() -> mails.counts().dead() == 2);
    }
    mails.add("welcome");
    mails.add("reminder", Duration.ofHours(25));

    Locks.of(store, "orders").acquire("7:" + MARKUP);

    Leaderboard game = Leaderboard.of(store, "game {1}");
    IntStream.range(0, 60).forEach(i -> game.add("player-" + i, i));
    game.add(MARKUP, 1000);

    Activity app = Activity.of(store, "app", UTC);
    app.markAll(List.of("a", "b", "c", "d"), app.today().minusDays(3));
    app.markAll(List.of("a", "b", "c", "e"), app.today().minusDays(2));
    return mails;
  }

  private static void fail() {
    throw new IllegalStateException("The mailbox is full " + MARKUP);
  }
}
