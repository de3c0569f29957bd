package dev.cinnabar.social;

import static java.util.stream.Collectors.groupingBy;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.page.Cursor;
import dev.cinnabar.page.Page;
import dev.cinnabar.social.TagWindow.Start;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Goes through the items that match a filter, reading a window of every shard in each round. They
 * are ordered by position: an item's number times the number of shards, plus its shard's place.
 */
final class TagSearch {
  private static final Step HMGET = Step.readCommand("HMGET");

  /** Bounds the time of one page, which is short if so many rounds do not fill it. */
  private static final int ROUNDS_PER_PAGE = 8;

  private static final long LAST_POSITION = 1L << 56;

  private final Kit kit;
  private final TagFilter filter;
  private final List<Shard> shards;

  TagSearch(Kit kit, TagFilter filter) {
    this.kit = kit;
    this.filter = filter;
    shards = kit.keys().shards();
  }

  /** Hands over all matches, a round at a time. */
  void forEachRound(Consumer<List<TagWindow>> action) {
    List<Start> starts = everyShardFrom(0);
    while (!starts.isEmpty()) {
      List<TagWindow> windows = TagWindow.read(kit, filter, starts, Integer.MAX_VALUE);
      action.accept(windows.stream().filter(window -> !window.matches.isEmpty()).toList());
      starts =
          windows.stream()
              .filter(window -> window.next.isPresent())
              .map(window -> new Start(window.shard, window.next.getAsLong()))
              .toList();
    }
  }

  Page<String> page(Cursor cursor) {
    String listing = kit.home() + " " + filter;
    Optional<Long> from =
        cursor
            .position(
                listing,
                at -> Require.between("position", Long.parseLong(at.get(0)), 0, LAST_POSITION))
            .or(() -> Optional.of(0L));
    List<Long> found = new ArrayList<>();
    for (int round = 0; round < ROUNDS_PER_PAGE && from.isPresent(); round++) {
      from = collect(from.get(), 1 << (2 * round), cursor.size() + 1, found);
      if (found.size() > cursor.size()) {
        from = Optional.of(found.remove(cursor.size()));
        break;
      }
    }
    return new Page<>(namesAt(found), from.map(position -> cursor.at(listing, position)));
  }

  /** Adds positions until there are enough, and tells where the next round starts, if any does. */
  private Optional<Long> collect(long from, int blocks, int enough, List<Long> found) {
    long perBlock = (long) TagWindow.BLOCK * shards.size();
    List<TagWindow> windows = TagWindow.read(kit, filter, everyShardFrom(from / perBlock), blocks);
    // Windows start at different blocks. Up to the earliest unread one, all matches are known.
    OptionalLong unread = windows.stream().flatMapToLong(window -> window.next.stream()).min();
    long end = unread.isPresent() ? unread.getAsLong() * perBlock : Long.MAX_VALUE;
    int missing = enough - found.size();
    windows.stream()
        .flatMapToLong(window -> positions(window, from, missing))
        .filter(position -> position < end)
        .sorted()
        .limit(missing)
        .forEachOrdered(found::add);
    return unread.isPresent() ? Optional.of(end) : Optional.empty();
  }

  private LongStream positions(TagWindow window, long from, int most) {
    return window.matches.stream()
        .mapToLong(bit -> (window.firstNumber() + bit) * shards.size() + window.shard)
        .filter(position -> position >= from)
        .limit(most);
  }

  /** An item that has been removed meanwhile is left out. */
  private List<String> namesAt(List<Long> positions) {
    int count = shards.size();
    Map<Long, List<Long>> byShard =
        positions.stream().collect(groupingBy(position -> position % count));
    List<List<Long>> groups = List.copyOf(byShard.values());
    List<Call> calls = new ArrayList<>();
    for (List<Long> group : groups) {
      TagShard index = new TagShard(shards.get((int) (group.get(0) % count)));
      calls.add(HMGET.on(index.names()).withAll(group.stream().map(at -> at / count).toList()));
    }
    List<Reply> replies = kit.runAll(calls);
    SortedMap<Long, String> names = new TreeMap<>();
    for (int i = 0; i < groups.size(); i++) {
      for (int j = 0; j < groups.get(i).size(); j++) {
        Reply name = replies.get(i).get(j);
        if (!name.isNull()) {
          names.put(groups.get(i).get(j), Escapes.unescape(name.asString()));
        }
      }
    }
    return List.copyOf(names.values());
  }

  private List<Start> everyShardFrom(long block) {
    return IntStream.range(0, shards.size()).mapToObj(shard -> new Start(shard, block)).toList();
  }
}
