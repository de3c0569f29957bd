package dev.cinnabar.social;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the calls that change items' tags. */
record TagWrites(Kit kit) {
  /** Replacing so many with as many others is one step, which must stay short. */
  static final int MAX_TAGS_PER_ITEM = 100;

  private static final Step CHANGE = Step.writeScript(Tags.class, "tags/change.lua");

  /** A step of a bulk call takes one item, or as many as with their tags number at most this. */
  private static final int PER_STEP = 48;

  record Edit(String item, Set<String> added, Set<String> removed) {
    Edit {
      requireNonNull(item, "item");
    }

    static Edit adding(String item, Collection<String> tags) {
      return new Edit(item, distinct(tags), Set.of());
    }

    static Set<String> distinct(Collection<String> tags) {
      Set<String> distinct = Set.copyOf(tags);
      Require.between("The number of tags", distinct.size(), 0, MAX_TAGS_PER_ITEM);
      return distinct;
    }

    private int weight() {
      return 1 + added.size();
    }
  }

  /** Its reply is the number of changes. */
  Call changing(Edit edit) {
    return call(List.of(edit), "");
  }

  /** Changes nothing, and answers null, if the item has a tag that the edit does not mention. */
  Call replacing(Edit edit) {
    return call(List.of(edit), "whole");
  }

  /** Few calls of bounded size, for edits of different items. */
  List<Call> addingAll(List<Edit> edits) {
    Map<Integer, List<Edit>> bySlot = new LinkedHashMap<>();
    for (Edit edit : edits) {
      int slot = kit.keys().subject(edit.item()).slot();
      bySlot.computeIfAbsent(slot, absent -> new ArrayList<>()).add(edit);
    }
    List<Call> calls = new ArrayList<>();
    for (List<Edit> together : bySlot.values()) {
      List<Edit> step = new ArrayList<>();
      int weight = 0;
      for (Edit edit : together) {
        if (!step.isEmpty() && weight + edit.weight() > PER_STEP) {
          calls.add(call(step, ""));
          step.clear();
          weight = 0;
        }
        step.add(edit);
        weight += edit.weight();
      }
      calls.add(call(step, ""));
    }
    return calls;
  }

  private Call call(List<Edit> edits, String mode) {
    Map<String, Integer> places = new LinkedHashMap<>();
    List<String> itemArgs = new ArrayList<>();
    for (Edit edit : edits) {
      itemArgs.add(Escapes.escape(edit.item()));
      itemArgs.add(spell('+', edit.added(), places) + spell('-', edit.removed(), places));
    }
    TagShard index = new TagShard(kit.keys().shardOf(edits.get(0).item()));
    List<Key> keys = new ArrayList<>(List.of(index.names(), index.tagsInUse(), index.allItems()));
    List<Object> args = new ArrayList<>(List.of(MAX_TAGS_PER_ITEM, mode, places.size()));
    for (String tag : places.keySet()) {
      keys.add(index.itemsWith(tag));
      args.add(Escapes.escape(tag));
    }
    edits.forEach(edit -> keys.add(index.shard().subject(edit.item())));
    args.addAll(itemArgs);
    return CHANGE.on(keys).withAll(args);
  }

  /** Spells tags by their places in the call, from 1, and gives new ones the next. */
  private static String spell(char sign, Set<String> tags, Map<String, Integer> places) {
    StringBuilder changes = new StringBuilder();
    for (String tag : tags) {
      places.putIfAbsent(tag, places.size() + 1);
      changes.append(sign).append(places.get(tag));
    }
    return changes.toString();
  }
}
