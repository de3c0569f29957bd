package dev.cinnabar.engine.support;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Doubles;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** All that a server's commands show of its data, in a form that two servers can be compared by. */
public final class Inventory {
  /** What {@code XINFO} tells of Redis's memory, or works out differently in each version. */
  private static final List<String> NOT_DATA =
      List.of("radix-tree-keys", "radix-tree-nodes", "lag", "entries");

  private final Wire wire;
  private final UnaryOperator<Resp> mask;
  private final List<String> leftOut = new ArrayList<>(NOT_DATA);

  private Inventory(Wire wire, UnaryOperator<Resp> mask, String... leftOut) {
    this.wire = wire;
    this.mask = mask;
    this.leftOut.addAll(List.of(leftOut));
  }

  /** Describes the libraries and databases 0 to 3, but for these fields of {@code XINFO}. */
  public static Map<String, String> of(Wire wire, String... leftOut) {
    return of(wire, UnaryOperator.identity(), leftOut);
  }

  /** The mask is applied to each reply of {@code XINFO}. */
  public static Map<String, String> of(Wire wire, UnaryOperator<Resp> mask, String... leftOut) {
    Inventory inventory = new Inventory(wire, mask, leftOut);
    Map<String, String> all = new TreeMap<>();
    all.put("libraries", wire.call("FUNCTION", "LIST", "WITHCODE").sorted(1).toString());
    for (int db = 3; db >= 0; db--) {
      wire.call("SELECT", db);
      for (String key : wire.call("KEYS", "*").texts()) {
        all.put(db + " " + key, inventory.value(key) + wire.call("PEXPIRETIME", key));
      }
    }
    return all;
  }

  public static Map<String, String> of(TestEngine engine, String... leftOut) {
    try (Wire wire = engine.connect()) {
      return of(wire, leftOut);
    }
  }

  private String value(String key) {
    String type = wire.call("TYPE", key).text();
    return type
        + switch (type) {
          case "string" -> wire.call("GET", key);
          case "list" -> wire.call("LRANGE", key, 0, -1);
          case "set" -> new TreeSet<>(wire.call("SMEMBERS", key).texts());
          case "zset" -> sortedSet(key);
          case "hash" -> hash(key);
          default ->
              wire.call("XRANGE", key, "-", "+")
                  + describe(mask.apply(wire.call("XINFO", "STREAM", key, "FULL", "COUNT", 0)));
        };
  }

  /** Redis 7.0 prints scores with more digits. */
  private List<String> sortedSet(String key) {
    List<String> texts = new ArrayList<>(wire.call("ZRANGE", key, 0, -1, "WITHSCORES").texts());
    for (int i = 1; i < texts.size(); i += 2) {
      texts.set(i, Double.toString(Doubles.parse(Bytes.of(texts.get(i)))));
    }
    return texts;
  }

  /** Redis 7.0 does not know the command that shows deadlines, and has none. */
  private Map<String, String> hash(String key) {
    List<String> texts = wire.call("HGETALL", key).texts();
    List<Object> query = new ArrayList<>(List.of("HPEXPIRETIME", key, "FIELDS", texts.size() / 2));
    for (int i = 0; i < texts.size(); i += 2) {
      query.add(texts.get(i));
    }
    Resp deadlines = wire.call(query.toArray());
    Map<String, String> fields = new TreeMap<>();
    for (int i = 0; i < texts.size(); i += 2) {
      fields.put(
          texts.get(i), texts.get(i + 1) + (deadlines.isError() ? ":-1" : deadlines.get(i / 2)));
    }
    return fields;
  }

  private String describe(Resp reply) {
    StringBuilder text = new StringBuilder(reply.text()).append('[');
    for (int i = 0; i < reply.items().size(); i++) {
      if (leftOut.contains(reply.get(i).text())) {
        i++;
      } else {
        text.append(describe(reply.get(i)));
      }
    }
    return text.append(']').toString();
  }
}
