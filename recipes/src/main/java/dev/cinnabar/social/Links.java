package dev.cinnabar.social;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.social.LinkJournal.Backlog;
import dev.cinnabar.social.LinkJournal.Route;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Links between ids, stored in both directions although the two ends may be in different slots.
 *
 * <p>The forward side is the truth. The step that changes it also notes the change in its shard's
 * {@link LinkJournal}, which brings the backward side in line: at once if it can, otherwise later.
 * So a write has happened, and returns, when its first half has.
 */
final class Links {
  private static final Step FIRST_HALF = Step.writeScript(Links.class, "links/first-half.lua");

  /** The most links that a bulk call has in flight. */
  private static final int WAVE = 16_384;

  record Link(String from, String to) {
    Link {
      requireNonNull(from, "id");
      requireNonNull(to, "id");
    }

    static List<Link> listOf(
        Map<String, ? extends Collection<String>> ids, BiFunction<String, String, Link> link) {
      List<Link> links = new ArrayList<>();
      ids.forEach((id, others) -> others.forEach(other -> links.add(link.apply(id, other))));
      return links;
    }
  }

  enum Change {
    ADD("+", 1),
    REMOVE("-", -1);

    private final String sign;
    private final int step;

    Change(String sign, int step) {
      this.sign = sign;
      this.step = step;
    }
  }

  /** Whether a write changed anything, and how many links now start where this one does. */
  record Outcome(boolean changed, long count) {}

  final Side forward;
  final Side backward;
  final LinkJournal journal;
  private final Kit kit;

  private Links(Kit kit, String forwardPart, String backwardPart) {
    this.kit = kit;
    forward = new Side(kit, forwardPart);
    backward = new Side(kit, backwardPart);
    journal = LinkJournal.start(kit, backward);
  }

  static Links of(Kit kit, String forwardPart, String backwardPart) {
    return kit.shared(Links.class, () -> new Links(kit, forwardPart, backwardPart));
  }

  Outcome write(Change change, Link link) {
    Route route = journal.route(link);
    Reply reply = kit.run(firstHalf(change, route, List.of(link)));
    journal.deliver(List.of(backlog(route, reply)));
    long changed = reply.get(0).asLong();
    return new Outcome(changed > 0, reply.get(1).asLong() + changed * change.step);
  }

  /** Returns how many links changed. If it throws, some may have. */
  long writeAll(Change change, List<Link> links) {
    long changed = 0;
    for (List<Link> wave : Portions.of(links, WAVE)) {
      Map<Route, List<Link>> left = new LinkedHashMap<>();
      for (Link link : wave) {
        left.computeIfAbsent(journal.route(link), route -> new ArrayList<>()).add(link);
      }
      while (!left.isEmpty()) {
        changed += writeSomeOfEach(change, left);
      }
    }
    return changed;
  }

  /** One step for each route, since a second would only be told of the first one's entries. */
  private long writeSomeOfEach(Change change, Map<Route, List<Link>> left) {
    List<Route> routes = List.copyOf(left.keySet());
    List<Call> calls = new ArrayList<>();
    left.forEach(
        (route, links) -> {
          List<Link> some = links.subList(0, Math.min(links.size(), LinkJournal.PER_STEP));
          calls.add(firstHalf(change, route, some));
          some.clear();
        });
    left.values().removeIf(List::isEmpty);

    List<Reply> replies = kit.runAll(calls);
    List<Backlog> backlogs = new ArrayList<>();
    for (int i = 0; i < routes.size(); i++) {
      backlogs.add(backlog(routes.get(i), replies.get(i)));
    }
    journal.deliver(backlogs);
    return replies.stream().mapToLong(reply -> reply.get(0).asLong()).sum();
  }

  /** Removes the links that start at an id. */
  void removeFrom(String id) {
    removeListed(forward, id, other -> new Link(id, other));
  }

  /** Removes the links that end at an id. */
  void removeTo(String id) {
    journal.settle(kit.keys().shards());
    removeListed(backward, id, other -> new Link(other, id));
  }

  private void removeListed(Side side, String id, Function<String, Link> link) {
    side.forEachPage(id, others -> writeAll(Change.REMOVE, others.stream().map(link).toList()));
  }

  Call firstHalf(Change change, Route route, List<Link> links) {
    List<Key> keys = new ArrayList<>(List.of(route.marks(), route.journal()));
    List<Object> args =
        new ArrayList<>(
            List.of(route.target(), journal.delivered(route), LinkJournal.PER_STEP, change.sign));
    for (Link link : links) {
      keys.add(forward.key(link.from()));
      args.add(Escapes.escape(link.from()));
      args.add(Escapes.escape(link.to()));
    }
    if (route.target() == route.journal().slot()) {
      links.forEach(link -> keys.add(backward.key(link.to())));
    }
    return FIRST_HALF.on(keys).withAll(args);
  }

  static Backlog backlog(Route route, Reply firstHalf) {
    List<Reply> entries = firstHalf.asList().subList(3, firstHalf.size());
    return Backlog.of(route, entries, firstHalf.get(2).asLong());
  }
}
