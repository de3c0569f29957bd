package dev.cinnabar.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares with a real Redis that is the only node of its Cluster. */
@WithCinnabar(cluster = true)
class ClusterRepliesTest {
  private static ServerProcess redis;

  private final Wire ours;
  private final Wire theirs = redis.connect();
  private final int port;

  ClusterRepliesTest(TestEngine engine) {
    port = engine.port();
    ours = SocketWire.connect(port);
    theirs.run("FLUSHALL");
  }

  @BeforeAll
  static void startRedis() throws IOException {
    String flags = "--cluster-enabled yes --cluster-announce-ip 127.0.0.1 --cluster-port ";
    redis = ServerProcess.redis((flags + ServerProcess.freePort()).split(" ", -1));
    try (Wire wire = redis.connect()) {
      wire.run("CLUSTER ADDSLOTSRANGE 0 16383");
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> wire.run("CLUSTER INFO").contains("cluster_state:ok"));
    }
  }

  @AfterAll
  static void stopRedis() {
    redis.close();
  }

  @AfterEach
  void disconnect() {
    ours.close();
    theirs.close();
  }

  /** In a word, an underscore stands for a space and a tilde for the end of a line. */
  private static Resp ask(Wire wire, String line) {
    return wire.call(
        Arrays.stream(line.split(" ", -1))
            .map(word -> word.replace('_', ' ').replace('~', '\n'))
            .toArray());
  }

  private void same(String lines) {
    lines
        .lines()
        .forEach(line -> assertThat(ask(ours, line)).as(line).isEqualTo(ask(theirs, line)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void describesItselfAsRedisDoes(int protocol) {
    assertThat(ours.run("HELLO " + protocol)).contains("\"mode\", \"cluster\"");
    theirs.run("HELLO " + protocol);

    for (String report : "SLOTS SHARDS NODES INFO MYID LINKS".split(" ", -1)) {
      assertThat(anonymous(ours, port, report)).isEqualTo(anonymous(theirs, redis.port(), report));
    }
    assertThat(ours.run("INFO server")).contains("redis_mode:cluster");
    same("INFO cluster\nCONFIG GET cluster-enabled");
  }

  private static String anonymous(Wire wire, int port, String report) {
    return wire.run("CLUSTER " + report)
        .replace(wire.call("CLUSTER", "MYID").text(), "ID")
        .replace(":" + port, ":PORT")
        .replaceFirst("@\\d+", "@BUS");
  }

  @Test
  void answersAboutSlotsAndDatabases() {
    same(
        """
        MSET {a}1 x {a}2 y
        SET b z
        CLUSTER KEYSLOT {a}1
        CLUSTER KEYSLOT {}a
        CLUSTER KEYSLOT x{{a}}
        CLUSTER COUNTKEYSINSLOT 15495
        CLUSTER COUNTKEYSINSLOT 16384
        CLUSTER COUNTKEYSINSLOT x
        CLUSTER GETKEYSINSLOT 3300 5
        CLUSTER GETKEYSINSLOT 15495 0
        CLUSTER GETKEYSINSLOT 1 -1
        CLUSTER GETKEYSINSLOT -1 1
        CLUSTER REPLICAS nobody
        CLUSTER COUNT-FAILURE-REPORTS nobody
        CLUSTER NOTHING
        READONLY
        READWRITE
        ASKING
        SELECT 0
        SELECT 1
        SELECT x
        MOVE b 0
        SWAPDB 0 0
        REPLICAOF no one
        """);
    assertThat(ours.run("CLUSTER FLUSHSLOTS")).contains("does not support CLUSTER FLUSHSLOTS");
  }

  @Test
  void refusesKeysThatSpanSlots() {
    same(
        """
        MGET a b
        MSET a 1 b 2
        MSET a 1 b
        DEL a b
        RENAME a b
        BLPOP a b 0
        ZUNIONSTORE a 1 b
        ZUNIONSTORE a 5 b
        XREAD STREAMS a b 0 0
        SORT a STORE b
        WATCH a b
        SSUBSCRIBE a b
        SPUBLISH a b
        PUBLISH a b
        DBSIZE
        """);
  }

  @Test
  void holdsATransactionToOneSlot() {
    same(
        """
        MULTI
        SET a 1
        SET b 1
        EXEC
        EXEC
        MULTI
        MGET a b
        EXEC
        WATCH b
        MULTI
        SET {a}1 1
        PING
        SELECT 1
        SET {a}2 1
        EXEC
        MULTI
        SET a 1
        EVAL #!lua~return_redis.call('get','b') 0
        EXEC
        DBSIZE
        """);
  }

  @Test
  void holdsAScriptToOneSlotIfItHasAShebang() {
    same(
        """
        EVAL return_1 2 a b
        EVAL return_1 3 a b
        EVAL redis.call('get','a')_return_redis.call('get','b') 1 a
        EVAL #!lua~return_redis.call('get','b') 1 a
        EVAL #!lua~return_redis.call('get','b') 0
        EVAL #!lua~redis.call('get','a')_return_redis.call('get','b') 0
        EVAL #!lua_flags=allow-cross-slot-keys~return_redis.call('get','b') 1 a
        EVAL #!lua_flags=no-cluster~return_1 0
        EVAL return_redis.call('select',1) 0
        """);
    String library = "#!lua name=lib\nredis.register_function('f', function() %s end)";
    for (Wire wire : new Wire[] {ours, theirs}) {
      wire.call("FUNCTION", "LOAD", "REPLACE", library.formatted("return redis.call('get','b')"));
    }
    same("FCALL f 1 b\nFCALL f 1 a\nFCALL f 2 a b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          EVAL return_redis.call('mget','a','b') 0 | -ERR Command 'mget' in script attempted
          COPY {a}1 {a}2 DB 1   | -ERR DB index is out of range
          SORT {a} BY w*        | -ERR BY option of SORT denied in Cluster mode when
          SORT a BY a*          | -ERR BY option of SORT denied in Cluster mode when
          SORT {a} GET *{a}     | -ERR GET option of SORT denied in Cluster mode when
          SORT {a} GET {b}*     | -ERR GET option of SORT denied in Cluster mode when
          SORT {a} BY nosort    | []
          SORT {a} BY {a}w*     | []
          SORT a GET a GET {a}* | []
          """)
  void followsRedis74WhereItDiffersFromEarlierOnes(String line, String start) {
    assertThat(ask(ours, line).toString()).startsWith(start);
    if (redis.isAtLeast(7, 4)) {
      same(line);
    }
  }
}
