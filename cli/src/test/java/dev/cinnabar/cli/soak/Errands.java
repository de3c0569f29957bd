package dev.cinnabar.cli.soak;

import java.util.List;

/**
 * The soak's pipelines. {@code $key} is a name that was never used before, so whatever the server
 * keeps for each name adds up. {@code $n} is its number, {@code $few} one of a few numbers, {@code
 * $ttl} a short time, and {@code $text} a value of any size.
 */
final class Errands {
  static final int FEW = 20;

  /** Makes the keys that last. Errands change them, and keep them at about this size. */
  static final String FURNISH =
      "SET constant 1; SET large $large; SET shared $n; SET count 0; HSET fields lasting 1; "
          + "RPUSH list $key; ZADD board $n $key; SADD members lasting; "
          + "XADD stream * f $key; SET hot:$few $n";

  static final List<String> WORK =
      List.of(
          "SET $key $text; APPEND $key tail; GETRANGE $key 0 99; GETEX $key PX $ttl",
          "INCRBYFLOAT $key 1.5; COPY $key $key:2; RENAME $key:2 $key; PEXPIRE $key $ttl",
          "SETBIT $key 9000 1; BITFIELD $key INCRBY u8 0 1; BITCOUNT $key; PEXPIRE $key $ttl",
          "PFADD $key a b $n; PFCOUNT $key; PEXPIRE $key $ttl",
          "HSET $key a $text b 2; HINCRBY $key b 1; HGETALL $key; PEXPIRE $key $ttl",
          "HSET $key a 1 b $text; HPEXPIRE $key $ttl FIELDS 1 a; PEXPIRE $key $ttl",
          "RPUSH $key a $text c; LMOVE $key $key LEFT RIGHT; SORT $key ALPHA; PEXPIRE $key $ttl",
          "SADD $key 1 2 $text; SUNIONSTORE $key $key members; SSCAN $key 0; PEXPIRE $key $ttl",
          "ZADD $key 1 a 2 $text; ZUNIONSTORE $key 2 $key board; ZPOPMIN $key; PEXPIRE $key $ttl",
          "GEOADD $key 13 38 a 15 37 b; GEOSEARCH $key FROMMEMBER a BYRADIUS 300 km; UNLINK $key",
          "XADD $key * f $text; XGROUP CREATE $key g 0; XREADGROUP GROUP g $key STREAMS $key >; "
              + "XAUTOCLAIM $key g other 0 0; PEXPIRE $key $ttl",
          "HSET fields $key $text; HPEXPIRE fields $ttl FIELDS 1 $key",
          "LPUSH list $key; LTRIM list 0 19; XADD stream MAXLEN 20 * f $key",
          "ZADD board $n $key; ZREMRANGEBYRANK board 0 -21; SADD members $key; SREM members $key",
          "WATCH $key count; MULTI; INCR count; SET $key $text PX $ttl; EXEC",
          "WATCH $key; MULTI; SET $key $text; DISCARD",
          "EVAL return(redis.call('SET',KEYS[1],cjson.encode(ARGV),'PX',$ttl)) 1 $key $text",
          "EVAL return(redis.call('INCR',KEYS[1])+$n) 1 count",
          "FUNCTION LOAD #!lua\tname=l$n\nredis.register_function('f$n',function()return(1)end); "
              + "FCALL f$n 0; FUNCTION DELETE l$n",
          "PUBLISH news:$few $key; SPUBLISH shard:$few $key; PUBLISH $key $text",
          "SET shared $n; SET hot:$few $n; SCAN 0; CLIENT SETNAME $key");

  static final List<String> LISTEN =
      List.of(
          "SUBSCRIBE $key news:$few; UNSUBSCRIBE $key",
          "PUNSUBSCRIBE; PSUBSCRIBE $key* news:$few*",
          "SUNSUBSCRIBE; SSUBSCRIBE $key shard:$few",
          "UNSUBSCRIBE; SUBSCRIBE $key __keyspace@1__:shared");

  static final List<String> TRACK =
      List.of(
          "CLIENT TRACKING ON; GET constant; GET shared; GET hot:$few; GET absent:$few",
          "CLIENT TRACKING ON; SET $key $text; GET $key; PEXPIRE $key $ttl",
          "CLIENT TRACKING OFF; CLIENT TRACKING ON; MGET constant hot:$few");

  static final List<String> TRACK_PREFIXES =
      List.of("CLIENT TRACKING OFF; CLIENT TRACKING ON BCAST PREFIX $key PREFIX hot:$few");

  /** A call that blocks, and the write that ends it. */
  record Wait(String call, String wake) {}

  static final List<Wait> WAITS =
      List.of(
          new Wait("BLPOP $key $key:2 0", "RPUSH $key $text"),
          new Wait("BLMPOP 3600 1 $key LEFT", "RPUSH $key $text"),
          new Wait("BLMOVE $key $key:2 LEFT LEFT 0", "RPUSH $key $text"),
          new Wait("BZPOPMIN $key 3600", "ZADD $key 1 $text"),
          new Wait("XREAD BLOCK 0 STREAMS $key 0", "XADD $key * f $text"),
          new Wait("BRPOP $key 0.05", "EXISTS $key"));

  /** What a client has sent, and not waited for, when it hangs up. */
  static final List<String> LAST_WORDS =
      List.of(
          "PING",
          "QUIT",
          "RESET; SELECT 1; WATCH $key count; MULTI; SET $key $text",
          "RESET; SELECT 1; GET large; GET large; GET large; GET large",
          "RESET; MONITOR");

  private Errands() {}
}
