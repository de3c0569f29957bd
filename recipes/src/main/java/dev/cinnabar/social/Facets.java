package dev.cinnabar.social;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts, for each value of some facets, the items that would match if it were the one chosen. */
record Facets(Kit kit) {
  static final int MAX_VALUES = 1000;

  private static final Step ZRANGE = Step.readCommand("ZRANGE");
  private static final int READS_PER_ROUND = 1024;

  private record Value(String facet, String name) {
    String tag() {
      return facet + TagFilter.FACET_END + name;
    }
  }

  private record Reading(Value value, TagWindow window) {}

  Map<String, Map<String, Long>> count(TagFilter filter, List<String> facets) {
    Map<String, Map<String, Long>> counts = valuesOf(facets);
    List<Value> values = new ArrayList<>();
    counts.forEach(
        (facet, names) -> names.keySet().forEach(name -> values.add(new Value(facet, name))));
    // Facets in which nothing is chosen have one filter, and so share one search.
    facets.stream()
        .collect(groupingBy(filter::without))
        .forEach(
            (others, together) -> {
              List<Value> theirs =
                  values.stream().filter(value -> together.contains(value.facet())).toList();
              new TagSearch(kit, others).forEachRound(windows -> tally(theirs, windows, counts));
            });
    counts.replaceAll((facet, names) -> Collections.unmodifiableMap(names));
    return Collections.unmodifiableMap(counts);
  }

  private void tally(
      List<Value> values, List<TagWindow> windows, Map<String, Map<String, Long>> counts) {
    List<Reading> readings = new ArrayList<>();
    windows.forEach(window -> values.forEach(value -> readings.add(new Reading(value, window))));
    for (List<Reading> round : Portions.of(readings, READS_PER_ROUND)) {
      List<Reply> replies =
          kit.runAll(
              round.stream().map(each -> each.window().reading(each.value().tag())).toList());
      for (int i = 0; i < round.size(); i++) {
        Value value = round.get(i).value();
        long found = round.get(i).window().countAmong(replies.get(i));
        requireNonNull(counts.get(value.facet())).merge(value.name(), found, Long::sum);
      }
    }
  }

  /** Each facet's values in order, counted 0. */
  private Map<String, Map<String, Long>> valuesOf(List<String> facets) {
    List<Shard> shards = kit.keys().shards();
    List<Call> calls = new ArrayList<>();
    facets.forEach(facet -> shards.forEach(shard -> calls.add(listing(shard, facet))));
    List<List<Reply>> replies = Portions.of(kit.runAll(calls), shards.size());
    Map<String, Map<String, Long>> values = new LinkedHashMap<>();
    for (int i = 0; i < facets.size(); i++) {
      String facet = facets.get(i);
      Map<String, Long> names = new TreeMap<>();
      for (Reply tags : replies.get(i)) {
        for (String tag : tags.asStrings()) {
          names.put(Escapes.unescape(tag).substring(facet.length() + 1), 0L);
        }
      }
      if (names.size() > MAX_VALUES) {
        throw refusal(facet, "must have at most " + MAX_VALUES + " values to be counted");
      }
      values.put(facet, names);
    }
    return values;
  }

  private static Call listing(Shard shard, String facet) {
    if (facet.indexOf(TagFilter.FACET_END) >= 0) {
      throw refusal(facet, "must be only what comes before a tag's first colon");
    }
    String prefix = Escapes.escape(facet + TagFilter.FACET_END);
    // The prefix ends in %3A, so this is the first text that does not start with it.
    String past = prefix.substring(0, prefix.length() - 1) + "B";
    return ZRANGE
        .on(new TagShard(shard).tagsInUse())
        .with("[" + prefix, "(" + past, "BYLEX", "LIMIT", 0, MAX_VALUES + 1);
  }

  private static IllegalArgumentException refusal(String facet, String rule) {
    return Require.refusal("The facet", "'%.100s'".formatted(Escapes.escape(facet)), rule);
  }
}
