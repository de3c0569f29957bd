package dev.cinnabar.social;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The keys of {@link Feeds}, and what timelines and inboxes have in common: each is a capped sorted
 * set of {@code AUTHOR:ID}, scored by the post's time in microseconds.
 */
record Timelines(Kit kit, int cap) {
  /** The most posts that one step writes, each inbox counted. */
  static final int PER_STEP = 128;

  /** The order of a sorted set, backwards. */
  static final Comparator<Scored> NEWEST_FIRST =
      Comparator.comparingDouble(Scored::score)
          .thenComparing(post -> post.member().getBytes(UTF_8), Arrays::compareUnsigned)
          .reversed();

  private static final Step PUSH = Step.writeScript(Feeds.class, "feeds/push.lua");

  /** The most posts that one round of calls reads. */
  private static final int PER_ROUND = 16_384;

  Key timeline(String author) {
    return kit.keys().subject(author).child("posts");
  }

  Key inbox(String user) {
    return kit.keys().subject(user).child("inbox");
  }

  /** The authors some of whose posts were not pushed. */
  Key pulled() {
    return kit.home().common("pulled");
  }

  /** The newest posts of several keys, each once, that come after a given one. */
  List<Scored> newest(List<Key> sources, Optional<Scored> after, int count) {
    NavigableSet<Scored> best = new TreeSet<>(NEWEST_FIRST);
    for (List<Key> round : Portions.of(sources, Math.max(1, PER_ROUND / count))) {
      double least = best.size() < count ? 0 : best.last().score();
      List<Call> calls =
          round.stream()
              .map(
                  key ->
                      SortedPages.DESCENDING.call(
                          key, least, Double.POSITIVE_INFINITY, after, count))
              .toList();
      for (Reply posts : kit.runAll(calls)) {
        best.addAll(Scored.listOf(posts));
        while (best.size() > count) {
          best.pollLast();
        }
      }
    }
    return List.copyOf(best);
  }

  /** Puts posts into these users' inboxes. It is safe to repeat. */
  void push(List<Scored> posts, List<String> users) {
    Map<Integer, List<Key>> inboxesBySlot =
        users.stream().map(this::inbox).collect(Collectors.groupingBy(Key::slot));
    for (List<Scored> some : Portions.of(posts, PER_STEP)) {
      List<Object> args = withPosts(List.of(cap), some);
      List<Call> calls = new ArrayList<>();
      for (List<Key> inboxes : inboxesBySlot.values()) {
        for (List<Key> keys : Portions.of(inboxes, PER_STEP / some.size())) {
          calls.add(PUSH.on(keys).withAll(args));
        }
      }
      kit.runAll(calls);
    }
  }

  /** Some arguments, followed by posts as {@code ZADD} takes them. */
  static List<Object> withPosts(List<?> lead, List<Scored> posts) {
    List<Object> args = new ArrayList<>(lead);
    for (Scored post : posts) {
      args.add((long) post.score());
      args.add(post.member());
    }
    return args;
  }

  static String member(String author, String id) {
    return Escapes.escape(requireNonNull(author, "author"))
        + ":"
        + Escapes.escape(requireNonNull(id, "id"));
  }

  static Scored stored(Post post) {
    Instant time = post.time();
    long micros = time.getEpochSecond() * 1_000_000 + time.getLong(ChronoField.MICRO_OF_SECOND);
    return new Scored(member(post.author(), post.id()), (double) micros);
  }

  static Post post(Scored stored) {
    String[] names = stored.member().split(":", -1);
    return new Post(
        Escapes.unescape(names[0]), Escapes.unescape(names[1]), instant((long) stored.score()));
  }

  static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
