package dev.cinnabar.engine.command.sort;

import static dev.cinnabar.engine.command.sort.SortOptions.DESTINATION_FLAGS;
import static dev.cinnabar.engine.command.sort.SortOptions.SOURCE_FLAGS;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.CommandTable;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Event;
import dev.cinnabar.engine.reply.Reply;
import dev.cinnabar.engine.structure.list.End;
import dev.cinnabar.engine.structure.list.ListCursor;
import dev.cinnabar.engine.structure.list.ListValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sorting lists, sets and sorted sets. It is a {@link Core#service}, for access control. */
public final class SortCommands {
  /** Refuses the pattern of a {@code BY} or {@code GET}, by throwing the error for it. */
  @FunctionalInterface
  public interface PatternCheck {
    void check(Call call, String option, byte[] pattern);
  }

  private static final Event STORED = Event.Group.LIST.event("sortstore");
  private static final Slice NOTHING = Slice.of(Bytes.EMPTY);

  /** A result's slice and slot, or its framing in a reply. */
  private static final int BYTES_PER_RESULT = 32;

  private Predicate<Call> mayReadAnyKey = call -> true;
  private PatternCheck patternCheck = (call, option, pattern) -> {};

  private SortCommands() {}

  public static void install(Core core) {
    SortCommands commands = new SortCommands();
    core.provide(commands);
    CommandTable.Family family =
        core.commands().family("generic", "@set @sortedset @list @dangerous");
    KeySpec source = KeySpec.key(1, SOURCE_FLAGS);
    KeySpec fetched = KeySpec.unknown(SOURCE_FLAGS);
    KeySpec stored = KeySpec.unknown(DESTINATION_FLAGS);
    family
        .add("sort", -2, "write denyoom", commands::sort, source, fetched, stored)
        .findKeysWith(SortOptions::findKeys);
    family.add("sort_ro", -2, "readonly", commands::sort, source, fetched);
  }

  /** Keeps {@code BY} and {@code GET}, whose keys cannot be checked ahead, to these callers. */
  public void allowPatternsFor(Predicate<Call> mayReadAnyKey) {
    this.mayReadAnyKey = mayReadAnyKey;
  }

  public void checkPatternsWith(PatternCheck patternCheck) {
    this.patternCheck = patternCheck;
  }

  private void permit(Call call, String option, byte[] pattern) {
    patternCheck.check(call, option, pattern);
    if (!mayReadAnyKey.test(call)) {
      throw Errors.error(option + " option of SORT denied due to insufficient ACL permissions.");
    }
  }

  private void sort(Call call) {
    byte[] key = call.next();
    SortOptions options = new SortOptions(call, this::permit);
    List<byte[]> elements = select(call, new Source(call, key), options);
    List<@Nullable Slice> results = fetch(call, elements, options.gets);
    byte[] destination = options.destination;
    if (destination == null) {
      answer(call.reply(), results);
      return;
    }
    ListValue list = toList(call, results);
    call.db().store(destination, list, STORED);
    // Elements of equal weight keep the source's order, and a set's order differs at a replay.
    if (options.alphabetical && options.by != null && call.isLogging() && !list.isEmpty()) {
      logContent(call, destination, list);
    }
    call.reply().integer(results.size());
  }

  private static List<byte[]> select(Call call, Source source, SortOptions options) {
    if (!options.sorts) {
      boolean mustRepeat = options.destination != null || call.origin() == Call.Origin.SCRIPT;
      if (source.hasOrder() || !mustRepeat) {
        return source.elements(options.range(source.size()), options.descending);
      }
      options.alphabetical = true;
      options.by = null;
    }
    return new Sorter(call.db(), options).sort(source.all());
  }

  /** What to give for the elements. Many may name one large key, so the total is reserved. */
  private static List<@Nullable Slice> fetch(
      Call call, List<byte[]> elements, List<KeyPattern> gets) {
    long count = (long) elements.size() * Math.max(1, gets.size());
    call.reserve(count * BYTES_PER_RESULT);
    List<@Nullable Slice> results = new ArrayList<>(Math.toIntExact(count));
    for (byte[] element : elements) {
      if (gets.isEmpty()) {
        results.add(Slice.of(element));
      }
      for (KeyPattern get : gets) {
        results.add(get.fetch(call.db(), element));
      }
    }
    long bytes = 2 * count * BYTES_PER_RESULT;
    for (Slice result : results) {
      bytes += result == null ? 0 : result.length;
    }
    call.reserve(bytes);
    return results;
  }

  private static void answer(Reply reply, List<@Nullable Slice> results) {
    reply.array(results.size());
    for (Slice result : results) {
      if (result == null) {
        reply.nil();
      } else {
        reply.bulk(result.array, result.offset, result.length);
      }
    }
  }

  private static ListValue toList(Call call, List<@Nullable Slice> results) {
    ListValue list = ListValue.TYPE.create();
    for (Slice result : results) {
      Slice element = result == null ? NOTHING : result;
      list.push(End.RIGHT, element.array, element.offset, element.length, call.layout());
    }
    return list;
  }

  private static void logContent(Call call, byte[] key, ListValue list) {
    List<Object> push = new ArrayList<>(List.of("RPUSH", key));
    for (ListCursor cursor = list.cursor(End.LEFT, 0); cursor.next(); ) {
      push.add(cursor.get());
    }
    call.logAs("DEL", key);
    call.logAs(push.toArray());
  }
}
