package dev.cinnabar.benchmarks;

import static dev.cinnabar.benchmarks.Row.laps;
import static dev.cinnabar.benchmarks.Row.steady;

import java.util.List;
import java.util.stream.Stream;

/** The rows of the throughput suites. */
final class Rows {
  /** A lap of fewer requests would last only a few ticks of the CPU clock. */
  private static final int SHORTEST_LAP = 100_000;

  /** Enough for rows whose cost lies in the size of one value, not in the number of keys. */
  private static final int MANY = 100_000;

  private static final String JOB =
      """
      {"id":{n},"name":"mail","attempts":0,"data":{"to":"{value}","tags":["new","paid"]}}""";

  private Rows() {}

  static Row set(String name, int keys) {
    return steady(name, Data.strings(keys), "SET key:{n} {value}");
  }

  /** The commonest writes and reads of each type. */
  static List<Row> commands(int keys) {
    return Stream.of(strings(keys), hashes(keys), sequences(keys), sets(keys), encoded(keys))
        .flatMap(List::stream)
        .toList();
  }

  private static int lap(int keys) {
    return Math.max(keys, SHORTEST_LAP);
  }

  private static List<Row> strings(int keys) {
    Data strings = Data.strings(keys);
    Data counters = Data.of(keys, "counters", "SET count:{n} {below:100000}");
    return List.of(
        set("SET existing", keys),
        laps("SET new", Data.of(lap(keys), "strings, from empty"), "SET key:{n} {value}"),
        steady("SET with a TTL", strings, "SET key:{n} {value} EX 3600"),
        steady("GET", strings, "GET key:{n}"),
        steady("MGET of 10", strings, "MGET" + (" key:{below:" + keys + "}").repeat(10)),
        steady("INCR", counters, "INCR count:{n}"),
        laps("DEL", Data.strings(lap(keys)), "DEL key:{n}"));
  }

  private static List<Row> hashes(int keys) {
    String setField = "HSET user:{n/10} field:{n%10} {value}";
    String setInOne = "HSET users field:{n} {value}";
    Data small = Data.of(keys, "fields in hashes of 10", setField);
    return List.of(
        steady("HSET small", small, setField),
        steady("HGET small", small, "HGET user:{n/10} field:{n%10}"),
        steady("HSET large", Data.of(keys, "fields of one hash", setInOne), setInOne));
  }

  private static List<Row> sequences(int keys) {
    int lap = lap(keys);
    Data lists = Data.of(lap, "items in lists of 10", "RPUSH list:{n/10} {value}");
    return List.of(
        laps("LPUSH", Data.of(lap, "items of one list, from empty"), "LPUSH list {value}"),
        laps("LPOP small", lists, "LPOP list:{n/10}"),
        laps("XADD", Data.of(lap, "entries of one stream, from empty"), "XADD log * f {value}"));
  }

  private static List<Row> sets(int keys) {
    int lap = lap(keys);
    String add = "SADD set member:{n}";
    Data board = Data.leaderboard(keys);
    return List.of(
        laps("SADD", Data.of(lap, "members of one set, from empty"), add),
        steady("SISMEMBER", Data.of(keys, "members of one set", add), "SISMEMBER set member:{n}"),
        laps("ZADD new", Data.of(lap, "members, from empty"), board.loaders().get(0)),
        steady("ZINCRBY", board, "ZINCRBY board {below:1000} player:{n}"),
        steady("ZREVRANK", board, "ZREVRANK board player:{n}"));
  }

  /** Bitmaps, HyperLogLogs and places. */
  private static List<Row> encoded(int keys) {
    String setBit = "SETBIT bits:{n/100} {n%100} 1";
    String visit = "PFADD page:{n%100} visitor:{n}";
    String move = "GEOADD map 13.{digits:5} 52.{digits:5} p:{n}";
    return List.of(
        steady("SETBIT", Data.of(keys, "bits in bitmaps of 100", setBit), setBit),
        laps("PFADD", Data.of(lap(keys), "visitors in 100 HyperLogLogs, from empty"), visit),
        steady("GEOADD", Data.of(keys, "places that move", move), move));
  }

  static List<Row> reads(int keys) {
    int items = Math.min(keys, MANY);
    Data lists = Data.of(items, "items in lists of 200", "RPUSH list:{n/200} {value}");
    Data hashes = Data.of(items, "fields in hashes of 20", "HSET user:{n/20} f:{n%20} {value}");
    Data sets = overlapping(items, "sets", "SADD KEY");
    Data sortedSets = overlapping(items, "sorted sets", "ZADD KEY {below:1000}");
    Data bitmaps =
        Data.of(items, "ones in 4 bitmaps of 1M bits", "SETBIT b:{n%4} {below:1000000} 1");
    Data logs = Data.of(items, "visitors in 4 HyperLogLogs", "PFADD page:{n%4} visitor:{n}");
    String place = "13.{digits:5} 52.{digits:5}";
    Data places = Data.of(items, "places in a square degree", "GEOADD map " + place + " p:{n}");
    Data streams = Data.of(items, "entries in streams of 200", "XADD log:{n/200} * f {value}");
    return List.of(
        steady("ZREVRANGE top 100", Data.leaderboard(keys), "ZREVRANGE board 0 99 WITHSCORES"),
        steady("LRANGE 100", lists, "LRANGE list:{n/200} 0 99"),
        steady("HGETALL", hashes, "HGETALL user:{n/20}"),
        steady("SINTER of 2", sets, "SINTER a:{n/1000} b:{n/1000}"),
        steady("ZUNIONSTORE of 2", sortedSets, "ZUNIONSTORE union 2 a:{n/1000} b:{n/1000}"),
        steady("BITCOUNT", bitmaps, "BITCOUNT b:{n%4}"),
        steady("BITOP AND of 3", bitmaps, "BITOP AND all b:0 b:1 b:2"),
        steady("PFCOUNT of 3", logs, "PFCOUNT page:0 page:1 page:2"),
        steady(
            "GEOSEARCH 1 km", places, "GEOSEARCH map FROMLONLAT " + place + " BYRADIUS 1 km ASC"),
        steady("XRANGE 100", streams, "XRANGE log:{n/200} - + COUNT 100"));
  }

  /** Pairs of collections that share about a tenth of their members. */
  private static Data overlapping(int items, String kind, String add) {
    String loader = add + " member:{below:10000}";
    return new Data(
        items / 1000 + " pairs of " + kind + " of about 950 members",
        items,
        List.of(loader.replace("KEY", "a:{n/1000}"), loader.replace("KEY", "b:{n/1000}")));
  }

  static List<Row> scripts(int keys) {
    Data locks = Data.of(SHORTEST_LAP, "held locks", "SET lock:{n} owner-{n}");
    Data buckets = Data.of(Math.min(keys, MANY), "token buckets", "HSET rate:{n} tokens 100 at 0");
    Data jobs = Data.of(SHORTEST_LAP, "waiting jobs", "RPUSH waiting {n}", "HSET jobs {n} " + JOB);
    Data none = new Data("no keys; 1,000 turns of two loops", 1000, List.of());
    return List.of(
        laps("Unlock", locks, "1 lock:{n} owner-{n}").calling("unlock.lua"),
        steady("Rate limiter", buckets, "1 rate:{n} 100 60000").calling("rate-limit.lua"),
        laps("Queue step", jobs, "3 waiting jobs leases worker-{n%8} {n}").calling("take-job.lua"),
        steady("Loops", none, "0 1000 {n}").calling("loops.lua"));
  }
}
