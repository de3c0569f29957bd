package dev.cinnabar.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes every type, small and large, and reads a keyspace back in a form that can be compared. */
final class EveryType {
  static final String LIBRARY =
      "#!lua name=lib\nredis.register_function('answer', function() return 42 end)";

  private static final long FAR_FUTURE = 4_000_000_000_000L;
  private static final List<String> DATABASES = List.of("3", "0");
  private static final String FILL =
      """
      local p, n = ARGV[1], tonumber(ARGV[2])
      for i = 1, n do
        local text = 'member-' .. i .. ('.'):rep(n > 10 and i == 1 and 9000 or 0)
        redis.call('APPEND', p .. 'string', text)
        redis.call('RPUSH', p .. 'list', text)
        redis.call('HSET', p .. 'hash', text, i)
        redis.call('SADD', p .. 'set', text)
        redis.call('SADD', p .. 'integers', i * 7)
        redis.call('ZADD', p .. 'zset', i / 4, text)
        redis.call('XADD', p .. 'stream', i .. '-1', 'field', i)
        redis.call('PFADD', p .. 'hll', text)
      end
      """;

  private EveryType() {}

  /** The same on every server and in every run. */
  static void write(Wire wire, String prefix, int size) {
    run(wire, "EVAL", FILL, 0, prefix, size);
    run(wire, "FUNCTION", "LOAD", "REPLACE", LIBRARY);
    run(wire, "SET", prefix + "binary\r\n\0\u00ff", "\r\n#COMMIT 0\0", "PXAT", FAR_FUTURE);
    for (String line :
        List.of(
            "XGROUP CREATE @stream group 0",
            "XREADGROUP GROUP group ann COUNT 3 STREAMS @stream >",
            "XACK @stream group 1-1",
            "XDEL @stream 4-1",
            "MULTI",
            "INCRBYFLOAT @float 1.5",
            "SETBIT @bits 100 1",
            "SELECT 3",
            "GEOADD @places 13.36 38.11 palermo",
            "SELECT 0",
            "EXEC",
            "BLMOVE @list @moved LEFT RIGHT 0",
            "BZPOPMIN @zset 0")) {
      run(wire, Wire.words(line.replace("@", prefix)));
    }
  }

  /** Commands whose effects, and not they themselves, must be in the log. */
  static void writeByChance(Wire wire, String prefix) {
    run(wire, "SPOP", prefix + "set", 2);
    // A base that Redis writes as commands loses what is pending but trimmed, so none is.
    run(wire, "COPY", prefix + "stream", prefix + "trimmed");
    run(wire, "XACK", prefix + "trimmed", "group", "2-1", "3-1");
    run(wire, "XADD", prefix + "trimmed", "MAXLEN", "~", 150, "*", "field", "now");
    run(wire, "EXPIRE", prefix + "hash", 100_000);
  }

  static Map<String, String> read(Wire wire) {
    Map<String, String> data = new TreeMap<>();
    for (String db : DATABASES) {
      run(wire, "SELECT", db);
      for (String key : run(wire, "KEYS", "*").texts()) {
        data.put(db + ":" + key, run(wire, "PEXPIRETIME", key) + " " + valueOf(wire, key));
      }
    }
    data.put("function", wire.run("FCALL answer 0"));
    return data;
  }

  private static Object valueOf(Wire wire, String key) {
    return switch (run(wire, "TYPE", key).text()) {
      case "string" -> key.endsWith("hll") ? run(wire, "PFCOUNT", key) : run(wire, "GET", key);
      case "list" -> run(wire, "LRANGE", key, 0, -1);
      case "hash" -> run(wire, "HGETALL", key).sorted(2);
      case "set" -> run(wire, "SMEMBERS", key).sorted(1);
      case "zset" -> run(wire, "ZRANGE", key, 0, -1, "WITHSCORES");
      default -> List.of(run(wire, "XRANGE", key, "-", "+"), run(wire, "XPENDING", key, "group"));
    };
  }

  private static Resp run(Wire wire, Object... command) {
    Resp reply = wire.call(command);
    assertThat(reply.isError()).as("%s gave %s", command[0], reply).isFalse();
    return reply;
  }
}
