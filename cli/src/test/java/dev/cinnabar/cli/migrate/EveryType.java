package dev.cinnabar.cli.migrate;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.KeyScan;
import dev.cinnabar.Pipeline;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.page.Page;
import dev.cinnabar.step.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keys of every type, small and too large for one payload, and what commands say of them. */
final class EveryType {
  static final long DEADLINE = 4_102_444_800_123L;

  private static final int MANY = 2100;
  private static final String PADDING = "p".repeat(200);

  private EveryType() {}

  static void write(Cinnabar store) {
    Pipeline writes = store.pipeline();
    writes.add("SET", "", "").add("SET", new byte[] {-1, 0, '{', '}'}, new byte[] {-2, '\n'});
    writes.add("SET", "far", 7, "PXAT", Long.MAX_VALUE - 1);
    writes.add("PFADD", "visitors", "ann", "bob").add("SADD", "numbers", 3, 1, 2);
    writes.add("XGROUP", "CREATE", "empty stream", "idle", "$", "MKSTREAM");
    writeAllTypes(writes, "small", 5, "");
    writeAllTypes(writes, "large}", MANY, PADDING);
    writes.run().forEach(Reply::orThrow);
  }

  private static void writeAllTypes(Pipeline writes, String size, int count, String padding) {
    String stream = size + "stream";
    for (int i = 1; i <= count; i++) {
      writes.add("APPEND", size + "string", padding + i);
      writes.add("RPUSH", size + "list", padding + i % 7);
      writes.add("SADD", size + "set", padding + i);
      writes.add("ZADD", size + "zset", i == 1 ? "-inf" : "" + i / 7.0, padding + i);
      writes.add("HSET", size + "hash", "field" + i, padding + i);
      writes.add("XADD", stream, i + "-1", "text", padding, "n" + i % 2, i);
    }
    writes
        .add("XGROUP", "CREATE", stream, "billing", 0)
        .add("XGROUP", "CREATE", stream, "late", "$");
    writes.add("XREADGROUP", "GROUP", "billing", "ann", "COUNT", count / 2, "STREAMS", stream, ">");
    writes.add("XREADGROUP", "GROUP", "billing", "bob", "COUNT", 1, "STREAMS", stream, ">");
    writes.add("XGROUP", "CREATECONSUMER", stream, "billing", "new");
    writes
        .add("XCLAIM", stream, "billing", "bob", 0, "1-1")
        .add("XDEL", stream, "2-1", count + "-1");
    writes.add("PEXPIREAT", size + "list", DEADLINE).add("PEXPIREAT", stream, DEADLINE + 1);
  }

  /** All keys of a place. A long value is shortened, as a failure would print it. */
  static Map<String, String> describe(Object place) {
    Map<String, String> keys = new TreeMap<>();
    try (Cinnabar store = Migrations.open(place)) {
      for (byte[] key : Page.stream(KeyScan.of(store)::keys).toList()) {
        String value = value(store, key).toString();
        keys.put(
            Bytes.text(key),
            store.call("PEXPIRETIME", key)
                + " "
                + (value.length() > 500 ? value.hashCode() : value));
      }
    }
    return keys;
  }

  private static Object value(Cinnabar store, byte[] key) {
    return switch (store.call("TYPE", key).asString()) {
      case "string" -> Bytes.text(store.call("GET", key).asBytes());
      case "list" -> store.call("LRANGE", key, 0, -1);
      case "set" -> new TreeSet<>(store.call("SMEMBERS", key).asStrings());
      case "hash" -> new TreeMap<>(store.call("HGETALL", key).asMap());
      case "zset" ->
          store.call("ZRANGE", key, 0, -1, "WITHSCORES").asMap().entrySet().stream()
              .map(scored -> scored.getKey() + "=" + scored.getValue().asDouble())
              .toList();
      default -> stream(store, key);
    };
  }

  private static List<Object> stream(Cinnabar store, byte[] key) {
    Map<String, Reply> info = store.call("XINFO", "STREAM", key).asMap();
    info.keySet().removeIf(name -> name.startsWith("radix"));
    List<Object> facts = new ArrayList<>(List.of(info, store.call("XRANGE", key, "-", "+")));
    for (Reply group : store.call("XINFO", "GROUPS", key).asList()) {
      Map<String, Reply> about = group.asMap();
      about.remove("lag");
      facts.add(about);
      for (Reply entry :
          store.call("XPENDING", key, group.get(1).asBytes(), "-", "+", MANY).asList()) {
        facts.add(List.of(entry.get(0), entry.get(1), entry.get(3)));
      }
    }
    return facts;
  }
}
