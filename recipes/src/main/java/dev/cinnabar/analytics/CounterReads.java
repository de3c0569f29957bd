package dev.cinnabar.analytics;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads one field of counters, or all of a subject's. What was never written is 0. */
record CounterReads(Kit kit) {
  private static final Step HGET = Step.readCommand("HGET");
  private static final Step HGETALL = Step.readCommand("HGETALL");

  long count(Key key, String field) {
    return countIn(kit.run(HGET.on(key).with(field)));
  }

  <K> Map<K, Long> countOfAll(Collection<K> items, Function<K, Key> keyOf, String field) {
    return kit.runEach(
        items, item -> HGET.on(keyOf.apply(item)).with(field), CounterReads::countIn);
  }

  Map<String, Long> fields(Key key) {
    return fieldsIn(kit.run(HGETALL.on(key)));
  }

  Map<String, Map<String, Long>> fieldsOfAll(Collection<String> ids, Function<String, Key> keyOf) {
    return kit.runEach(ids, id -> HGETALL.on(keyOf.apply(id)), CounterReads::fieldsIn);
  }

  static Map<String, Long> fieldsIn(Reply hash) {
    Map<String, Long> fields = new TreeMap<>();
    hash.asMap().forEach((name, count) -> fields.put(Escapes.unescape(name), count.asLong()));
    return Collections.unmodifiableMap(fields);
  }

  private static long countIn(Reply reply) {
    return reply.isNull() ? 0 : reply.asLong();
  }
}
