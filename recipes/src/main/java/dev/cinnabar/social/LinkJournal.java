package dev.cinnabar.social;

import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.social.Links.Link;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Carries changes of links from their forward side's shard to their backward side's.
 *
 * <p>The changes from one shard to another, a route, are stamped in order. Whoever delivers takes
 * them from the oldest on, and the receiving shard remembers the last stamp that it applied and
 * skips all up to it. So any process may deliver, any number of times and however late, and the
 * backward side still goes through the forward side's history in order. That takes no lock and no
 * tombstone, only one number for each route.
 *
 * <p>Delivered entries are removed by the route's next write, which spares each write a round trip,
 * or by the next round of repairs.
 */
final class LinkJournal {
  /** The most links or entries in one step. */
  static final int PER_STEP = 64;

  private static final Step SECOND_HALF = Step.writeScript(Links.class, "links/second-half.lua");
  private static final Step PENDING = Step.writeScript(Links.class, "links/pending.lua");
  private static final Step SUMMARY = Step.readScript(Links.class, "links/summary.lua");

  /** After longer, the store may have failed over or restarted without the delivery. */
  private static final Duration RECEIPT_LIFE = Duration.ofMillis(500);

  /** From the shard with this journal to the shard in the slot {@code target}. */
  record Route(Key journal, Key marks, int target) {
    Route(Shard source, int target) {
      this(journalOf(source), marksOf(source), target);
    }
  }

  record Entry(long stamp, String sign, String fromMember, String to) {
    static Entry parse(String text) {
      int sign = text.indexOf(':') + 1;
      int to = text.lastIndexOf(':') + 1;
      return new Entry(
          Long.parseLong(text, 0, sign - 1, 10),
          text.substring(sign, sign + 1),
          text.substring(sign + 2, to - 1),
          Escapes.unescape(text.substring(to)));
    }
  }

  /** A route's oldest entries, and the stamp up to which it is to be delivered. */
  record Backlog(Route route, List<Entry> entries, long until) {
    static Backlog of(Route route, List<Reply> entries, long until) {
      List<Entry> parsed = new ArrayList<>(entries.size());
      for (int i = 0; i < entries.size(); i++) {
        parsed.add(Entry.parse(entries.get(i).asString()));
      }
      return new Backlog(route, parsed, until);
    }

    long lastStamp() {
      return entries.isEmpty() ? 0 : entries.get(entries.size() - 1).stamp();
    }
  }

  private record Receipt(long stamp, long lapseNanos) {}

  private final Kit kit;
  private final Side backward;
  private final Repairs repairs;
  private final Map<Route, Receipt> receipts = new ConcurrentHashMap<>();

  private LinkJournal(Kit kit, Side backward) {
    this.kit = kit;
    this.backward = backward;
    repairs = new Repairs(kit);
  }

  static LinkJournal start(Kit kit, Side backward) {
    LinkJournal journal = new LinkJournal(kit, backward);
    journal.repairs.repeat(journal::repair);
    return journal;
  }

  Route route(Link link) {
    return new Route(kit.keys().shardOf(link.from()), kit.keys().shardOf(link.to()).slot());
  }

  /** A stamp up to which a route has just been delivered, or 0. */
  long delivered(Route route) {
    Receipt receipt = receipts.get(route);
    return receipt != null && kit.time().nanos() < receipt.lapseNanos() ? receipt.stamp() : 0;
  }

  /** Tells whether all was delivered. What fails stays in its journal. */
  boolean deliver(List<Backlog> backlogs) {
    boolean complete = true;
    List<Backlog> open = new ArrayList<>(backlogs);
    open.removeIf(each -> each.entries().isEmpty());
    while (!open.isEmpty()) {
      List<Backlog> behind = new ArrayList<>();
      complete &=
          tryEach(
              open,
              this::secondHalf,
              (backlog, reply) -> {
                long lapse = kit.time().nanosAfter(RECEIPT_LIFE);
                receipts.put(backlog.route(), new Receipt(backlog.lastStamp(), lapse));
                if (backlog.lastStamp() < backlog.until()) {
                  behind.add(backlog);
                }
              });
      List<Backlog> next = new ArrayList<>();
      complete &= readOn(behind, next);
      open = next;
    }
    return complete;
  }

  /**
   * Delivers all that these shards have journaled so far, and removes it.
   *
   * @return false if some of it failed, or could not be read
   */
  boolean settle(List<Shard> shards) {
    boolean complete = true;
    List<Reply> summaries = kit.tryAll(shards.stream().map(LinkJournal::summary).toList());
    List<Backlog> unread = new ArrayList<>();
    for (int i = 0; i < shards.size(); i++) {
      Reply summary = summaries.get(i);
      if (summary.failure().isPresent()) {
        complete = false;
        continue;
      }
      for (int j = 1; j < summary.size(); j++) {
        Route route = new Route(shards.get(i), (int) summary.get(j).asLong());
        // One past the clock, so that the last delivery too is followed by a reading.
        unread.add(new Backlog(route, List.of(), summary.get(0).asLong() + 1));
      }
    }
    List<Backlog> backlogs = new ArrayList<>();
    complete &= readOn(unread, backlogs);
    return deliver(backlogs) && complete;
  }

  private void repair() {
    receipts.values().removeIf(receipt -> receipt.lapseNanos() <= kit.time().nanos());
    settle(kit.keys().shards());
  }

  /** Removes these backlogs' entries from their journals, and adds what follows to a list. */
  private boolean readOn(List<Backlog> delivered, List<Backlog> next) {
    return tryEach(
        delivered,
        done ->
            PENDING
                .on(done.route().journal())
                .with(done.route().target(), done.lastStamp(), PER_STEP),
        (done, entries) -> {
          if (entries.size() > 0) {
            next.add(Backlog.of(done.route(), entries.asList(), done.until()));
          }
        });
  }

  private boolean tryEach(
      List<Backlog> backlogs, Function<Backlog, Call> call, BiConsumer<Backlog, Reply> onSuccess) {
    if (backlogs.isEmpty()) {
      return true;
    }
    boolean complete = true;
    List<Call> calls = new ArrayList<>(backlogs.size());
    backlogs.forEach(backlog -> calls.add(call.apply(backlog)));
    List<Reply> replies = kit.tryAll(calls);
    for (int i = 0; i < backlogs.size(); i++) {
      Optional<CinnabarException> failure = replies.get(i).failure();
      if (failure.isPresent()) {
        repairs.postpone(failure.get());
        complete = false;
      } else {
        onSuccess.accept(backlogs.get(i), replies.get(i));
      }
    }
    return complete;
  }

  private Call secondHalf(Backlog backlog) {
    Shard target = kit.keys().shardOf(backlog.entries().get(0).to());
    int count = backlog.entries().size();
    Key[] keys = new Key[1 + count];
    Object[] args = new Object[1 + 3 * count];
    keys[0] = marksOf(target);
    args[0] = backlog.route().journal().slot();
    for (int i = 0; i < count; i++) {
      Entry entry = backlog.entries().get(i);
      keys[1 + i] = backward.key(entry.to());
      args[1 + 3 * i] = entry.stamp();
      args[2 + 3 * i] = entry.sign();
      args[3 + 3 * i] = entry.fromMember();
    }
    return SECOND_HALF.on(keys).with(args);
  }

  private static Call summary(Shard shard) {
    return SUMMARY.on(marksOf(shard), journalOf(shard));
  }

  private static Key journalOf(Shard shard) {
    return shard.common("journal");
  }

  private static Key marksOf(Shard shard) {
    return shard.common("marks");
  }
}
