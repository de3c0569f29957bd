package dev.cinnabar.engine.rdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.Inventory;
import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Wire;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DumpCommandsTest {
  private static final byte[] TEXT = Rdbs.payload(Rdbs.bytes("00 01 'v"));

  @RegisterExtension final TestEngine engine = new TestEngine();

  private static Object[] with(byte[] payload, String line) {
    return Arrays.stream(Wire.words(line)).map(word -> word.equals("@") ? payload : word).toArray();
  }

  @InBothProtocols
  void restoreAnswersAsRedisDoes(int protocol) {
    String lines =
        """
        DUMP missing
        RESTORE k 0 @
        RESTORE k 0 @
        RESTORE k -1 junk
        RESTORE k -1 junk REPLACE
        RESTORE k x junk REPLACE
        RESTORE k 0 junk REPLACE
        RESTORE k 0 long-enough-junk REPLACE
        RESTORE k 0 @ NOPE
        RESTORE k 0 @ IDLETIME
        RESTORE k 0 @ IDLETIME -1
        RESTORE k 0 @ IDLETIME x
        RESTORE k 0 @ FREQ 256
        RESTORE k 0 @ FREQ 1 IDLETIME 1
        RESTORE k 0 @ IDLETIME 1 FREQ 1
        RESTORE k 0 @ replace freq 1 FREQ 2
        RESTORE k 4102444800000 @ REPLACE ABSTTL
        RESTORE k 0 @ REPLACE ABSTTL
        RESTORE k 1 @ REPLACE ABSTTL
        RESTORE k 1 @ ABSTTL""";
    try (Twins twins = new Twins(protocol)) {
      for (String line : lines.lines().toList()) {
        twins.same(with(TEXT, line));
        twins.run("GET k\nPEXPIRETIME k");
      }
    }
  }

  @Test
  void restoreTellsSubscribers() {
    engine.run("CONFIG SET notify-keyspace-events KAn");
    Wire subscriber = engine.connect();
    subscriber.run("SUBSCRIBE __keyspace@0__:k");
    engine.call(with(TEXT, "RESTORE k 0 @"));
    engine.call(with(TEXT, "RESTORE k 0 @ REPLACE"));
    engine.call(with(TEXT, "RESTORE k 1 @ REPLACE ABSTTL"));
    for (String event : List.of("new", "restore", "new", "restore", "del")) {
      assertThat(subscriber.read().get(2).text()).isEqualTo(event);
    }
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      delimiter = '|',
      textBlock =
          """
          HGETALL k | 09 0e 02 01 'a 02 01 'xy 00 01 'b 01 00 'z ff
          LRANGE k 0 -1 | 0a 13 13000000 0f000000 0300 00 01 'a 03 f3 02 fe80 ff
          ZRANGE k 0 -1 WITHSCORES | 03 03 01 'a 03 '1.5 01 'b fe 01 'c ff
          """)
  void restoresEncodingsOfOldVersions(String query, String records) {
    try (Twins twins = new Twins(2)) {
      assertThat(twins.same("RESTORE", "k", 0, Rdbs.payload(Rdbs.bytes(records))))
          .hasToString("+OK");
      twins.run(query);
    }
  }

  @Test
  void payloadOfLaterVersionIsRefused() {
    assertThat(engine.call("RESTORE", "k", 0, Rdbs.withChecksum(Rdbs.bytes("00 01 'v 0d00"))))
        .hasToString("-ERR DUMP payload version or checksum are wrong");
  }

  @InBothProtocols
  void functionRestoreAnswersAsRedisDoes(int protocol) {
    String lines =
        """
        FUNCTION RESTORE @
        FUNCTION RESTORE @ append
        FUNCTION RESTORE @ REPLACE
        FUNCTION RESTORE @ NOPE
        FUNCTION RESTORE @ FLUSH extra
        FUNCTION RESTORE @ FLUSH""";
    try (Twins twins = new Twins(protocol)) {
      twins.same("FUNCTION", "FLUSH");
      twins.same("FUNCTION", "LOAD", Sample.library("first", "f"));
      byte[] payload = Bytes.of(twins.ours().call("FUNCTION", "DUMP").text());
      twins.same("FUNCTION", "FLUSH");
      twins.same("FUNCTION", "LOAD", Sample.library("second", "g"));
      for (String line : lines.lines().toList()) {
        twins.same(with(payload, line));
        twins.run("FCALL f 0\nFCALL g 0");
      }
      for (String records : List.of("00 01 'v", "f5 03 'bad", "f5 09 'short")) {
        byte[] bad = Rdbs.payload(Rdbs.bytes(records));
        assertThat(twins.ours().call("FUNCTION", "RESTORE", bad, "FLUSH").isError()).isTrue();
        twins.run("FCALL f 0");
      }
      twins.same("FUNCTION", "RESTORE", TEXT);
      twins.same("FUNCTION", "FLUSH");
    }
  }

  @Test
  void journalKeepsDeadlinesWhereTheyWere() {
    Replica replica = new Replica(engine.engine());
    engine.call(with(TEXT, "RESTORE relative 5000 @"));
    engine.call(with(TEXT, "RESTORE deleted 0 @"));
    engine.call(with(TEXT, "RESTORE deleted 1 @ ABSTTL REPLACE"));
    engine.run("HSET hash a 1 b 2");
    engine.run("HPEXPIRE hash 10 FIELDS 1 a");
    String hash = engine.call("DUMP", "hash").text();
    engine.call("FUNCTION", "LOAD", Sample.library("lib", "f"));
    String libraries = engine.call("FUNCTION", "DUMP").text();
    engine.run("FUNCTION FLUSH");
    engine.call("FUNCTION", "RESTORE", libraries);
    engine.advance(20);
    engine.call("RESTORE", "late", 0, hash);
    assertThat(engine.run("HINCRBY late a 5")).isEqualTo(":5");
    try (TestEngine restarted = new TestEngine()) {
      restarted.advance(1000);
      replica.replayInto(restarted.engine());
      assertThat(Inventory.of(restarted)).isEqualTo(Inventory.of(engine));
    }
  }
}
