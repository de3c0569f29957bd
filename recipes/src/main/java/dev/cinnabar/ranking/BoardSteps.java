package dev.cinnabar.ranking;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.kit.Terms;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.page.Scored;
import dev.cinnabar.page.SortedPages;
import dev.cinnabar.ranking.Window.LastDays;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import io.micrometer.core.instrument.Counter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs a leaderboard's steps on the keys of the moment. {@code board.lua} has the layout. */
final class BoardSteps {
  private static final Step WRITE = writing("write");
  private static final Step WRITE_ROLLING = writing("write-rolling");
  private static final Step ROLL = writing("roll");
  private static final Step REMOVE = writing("remove");
  private static final Step UNLINK = Step.writeCommand("UNLINK");
  private static final Step STANDINGS_OF = reading("standings-of");
  private static final Step FROM_RANK = reading("from-rank");
  private static final Step AROUND = reading("around");
  private static final Step PAGE = reading("page");
  private static final Step COUNT = reading("count");
  private static final int MEMBERS_PER_READ = 64;

  private final Kit kit;
  private final Terms.Agreement terms;
  private final String wins;
  private final Supplier<Window> window;
  private final EvictionCheck eviction;
  private final Counter writes;

  BoardSteps(
      Kit kit,
      Terms.Agreement terms,
      EvictionCheck eviction,
      String wins,
      Supplier<Window> window) {
    this.kit = kit;
    this.terms = terms;
    this.eviction = eviction;
    this.wins = wins;
    this.window = window;
    writes = kit.meters().counter("writes");
  }

  private static Step writing(String name) {
    return Step.writeScript(BoardSteps.class, "board/" + name + ".lua");
  }

  private static Step reading(String name) {
    return Step.readScript(BoardSteps.class, "board/" + name + ".lua");
  }

  String rules() {
    return terms.rules();
  }

  double write(String how, String member, Number number) {
    Call call = writeCall(window.get(), how, member, number);
    eviction.require();
    terms.claim();
    double score = kit.run(call).asDouble();
    writes.increment();
    return score;
  }

  void writeAll(String how, Map<String, ? extends Number> numbers) {
    Window now = window.get();
    List<Call> calls = new ArrayList<>(numbers.size());
    numbers.forEach((member, number) -> calls.add(writeCall(now, how, member, number)));
    eviction.require();
    terms.claim();
    kit.runAll(calls);
    writes.increment(calls.size());
  }

  private Call writeCall(Window now, String how, String member, Number number) {
    List<Object> own = new ArrayList<>();
    double value = Scores.exact(how.equals("add") ? "The amount" : "The score", number);
    Collections.addAll(own, stored(member), how, value);
    own.addAll(now.ofWrite());
    return call(now instanceof LastDays ? WRITE_ROLLING : WRITE, now, own);
  }

  boolean remove(String member) {
    Call call = call(REMOVE, window.get(), List.of(stored(member)));
    terms.claim();
    return kit.run(call).asBoolean();
  }

  void clear() {
    terms.claim();
    kit.run(UNLINK.on(window.get().keys()));
  }

  long count(double least, double most) {
    return read(COUNT, List.of(least, most)).asLong();
  }

  /** Ranks count from 0, and both are included. */
  List<Standing> ranks(long first, long last) {
    return standingsIn(read(FROM_RANK, List.of(first, last)));
  }

  List<Standing> around(String member, int eachSide) {
    return standingsIn(read(AROUND, List.of(stored(member), eachSide)));
  }

  Optional<Standing> standing(String member) {
    return standingOf(member, read(STANDINGS_OF, List.of(stored(member))).get(0));
  }

  /** The standings of those of some distinct members who have one, in the order given. */
  List<Standing> standings(List<String> members) {
    List<List<String>> chunks = Portions.ofIds(members, MEMBERS_PER_READ);
    List<Reply> replies =
        whenCurrent(
            now -> kit.runAll(chunks.stream().map(ids -> call(STANDINGS_OF, now, ids)).toList()));
    List<Standing> standings = new ArrayList<>();
    int index = 0;
    for (Reply chunk : replies) {
      for (Reply reply : chunk.asList()) {
        standingOf(members.get(index++), reply).ifPresent(standings::add);
      }
    }
    return standings;
  }

  Page<Standing> page(double least, double most, Cursor cursor) {
    return whenCurrent(
        now -> {
          String listing = now.keys().get(0) + " " + least + " " + most;
          Scored last = SortedPages.lastSeen(listing, cursor).orElse(new Scored("", 0));
          List<Object> own = List.of(least, most, cursor.size() + 1, last.score(), last.member());
          Reply slice = kit.run(call(PAGE, now, own));
          Page<Scored> page = SortedPages.pageOf(Scored.listOf(slice.get(1)), listing, cursor);
          return new Page<>(ranked(slice.get(0).asLong(), page.items()), page.next());
        });
  }

  private Reply read(Step step, List<?> own) {
    return whenCurrent(now -> kit.run(call(step, now, own)));
  }

  /** Reads, if need be after taking the days that have passed off a rolling board. */
  private <T> T whenCurrent(Function<Window, T> read) {
    while (true) {
      Window now = window.get();
      try {
        T result = read.apply(now);
        terms.verify();
        return result;
      } catch (RefusedException e) {
        if (!(now instanceof LastDays rolling && e.code().equals("BEHIND"))) {
          throw e;
        }
        roll(rolling);
      }
    }
  }

  private void roll(LastDays now) {
    terms.claim();
    Call call = call(ROLL, now, List.of(now.membersPerStep(), now.startOfToday()));
    long rolled;
    do {
      rolled = kit.run(call).asLong();
    } while (rolled == now.membersPerStep());
  }

  private Call call(Step step, Window now, List<?> own) {
    List<Object> args = new ArrayList<>(own.size() + 2);
    args.add(wins);
    args.addAll(own);
    args.addAll(now.ofStep());
    return step.on(now.keys()).withAll(args);
  }

  private static String stored(String member) {
    return Escapes.escape(requireNonNull(member, "member"));
  }

  private static Optional<Standing> standingOf(String member, Reply reply) {
    if (reply.isNull()) {
      return Optional.empty();
    }
    String text = reply.asString();
    int colon = text.indexOf(':');
    long rank = Long.parseLong(text, 0, colon, 10) + 1;
    return Optional.of(new Standing(rank, member, Double.parseDouble(text.substring(colon + 1))));
  }

  private static List<Standing> standingsIn(Reply slice) {
    return ranked(slice.get(0).asLong(), Scored.listOf(slice.get(1)));
  }

  private static List<Standing> ranked(long ahead, List<Scored> members) {
    List<Standing> standings = new ArrayList<>(members.size());
    for (Scored stamped : members) {
      String id = Escapes.unescape(stamped.member().substring(stamped.member().indexOf(':') + 1));
      standings.add(new Standing(ahead + standings.size() + 1, id, stamped.score()));
    }
    return Collections.unmodifiableList(standings);
  }
}
