package dev.cinnabar.engine.command.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.support.Replica;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Redis 7.0 has no such commands, so Redis 7.4's answers are written down here. */
class FieldDeadlinesTest {
  @RegisterExtension final TestEngine engine = new TestEngine();

  /** Each line is a command and its reply. */
  private void expect(String transcript) {
    for (String line : transcript.lines().toList()) {
      String[] parts = line.split(" => ", 2);
      assertThat(engine.run(parts[0])).as(parts[0]).isEqualTo(parts[1]);
    }
  }

  @Test
  void deadlinesAreSetReportedAndCleared() {
    expect(
        """
        HSET h a 1 b 2 c 3 => :3
        HPERSIST h FIELDS 1 a => [:-1]
        OBJECT ENCODING h => "listpack"
        HEXPIRE h 100 FIELDS 2 a absent => [:1, :-2]
        OBJECT ENCODING h => "listpackex"
        HTTL h fields 3 a b absent => [:100, :-1, :-2]
        HPEXPIRE h 200900 FIELDS 1 a => [:1]
        HTTL h FIELDS 1 a => [:201]
        HEXPIREAT h 9000000000 FIELDS 1 b => [:1]
        HPEXPIREAT h 9000000000001 FIELDS 1 c => [:1]
        HEXPIRETIME h FIELDS 2 b c => [:9000000000, :9000000001]
        HPEXPIRETIME h FIELDS 2 b c => [:9000000000000, :9000000000001]
        HSCAN h 0 COUNT 1 MATCH c => ["0", ["c", "3"]]
        HPERSIST h FIELDS 3 a a absent => [:1, :-1, :-2]
        HPTTL h FIELDS 1 a => [:-1]
        HEXPIRE none 100 FIELDS 2 a b => [:-2, :-2]
        HTTL none FIELDS 1 a => [:-2]
        HPERSIST none FIELDS 1 a => [:-2]
        EXISTS none => :0
        """);
  }

  @Test
  void conditionsCountNoDeadlineAsTheLatest() {
    expect(
        """
        HSET h a 1 b 2 c 3 => :3
        HEXPIREAT h 9000000000 XX FIELDS 1 a => [:0]
        HEXPIREAT h 9000000000 GT FIELDS 1 a => [:0]
        HEXPIREAT h 9000000000 nx FIELDS 2 a a => [:1, :0]
        HEXPIREAT h 9000000000 LT FIELDS 2 a b => [:0, :1]
        HEXPIREAT h 9000000000 GT FIELDS 1 a => [:0]
        HEXPIREAT h 9000000001 GT FIELDS 1 a => [:1]
        HEXPIREAT h 9000000000 LT FIELDS 1 a => [:1]
        HEXPIREAT h 1 XX FIELDS 3 a a c => [:2, :-2, :0]
        HEXPIRE h 0 FIELDS 1 b => [:2]
        HPEXPIREAT h 0 FIELDS 1 c => [:2]
        EXISTS h => :0
        """);
  }

  @Test
  void settingAFieldClearsItsDeadlineButCountingAndMovingKeepIt() {
    expect(
        """
        HSET h a 1 b 2 c 3 d 4 => :4
        HEXPIRE h 100 FIELDS 4 a b c d => [:1, :1, :1, :1]
        HSET h a 9 => :0
        HINCRBY h b 100 => :102
        HINCRBYFLOAT h c 0.5 => "3.5"
        HSETNX h d 9 => :0
        RENAME h moved => +OK
        COPY moved copy => :1
        HPERSIST moved FIELDS 1 d => [:1]
        HTTL copy FIELDS 4 a b c d => [:-1, :100, :100, :100]
        """);
  }

  @Test
  void badArgumentsGetRedisErrorsInItsOrder() {
    expect(
        """
        SET string x => +OK
        HEXPIRE string x y z w => WRONGTYPE
        HTTL string x y z => WRONGTYPE
        HPERSIST string x y z => WRONGTYPE
        HEXPIRE h x y z w => -ERR value is not an integer or out of range
        HEXPIRE h -1 FIELDS 1 a => -ERR invalid expire time, must be >= 0
        HEXPIRE h 9223372036854775807 FIELDS 1 a => -ERR invalid expire time in 'hexpire' command
        HPEXPIREAT h 70368744177663 FIELDS 1 a => [:-2]
        HPEXPIREAT h 70368744177664 FIELDS 1 a => -ERR invalid expire time in 'hpexpireat' command
        HEXPIRE h 1 NX XX FIELDS 1 a => NO_FIELDS
        HTTL h x y z => NO_FIELDS
        HPERSIST h x y z => NO_FIELDS
        HEXPIRE h 1 FIELDS 0 a => -ERR Parameter `numFields` should be greater than 0
        HEXPIRE h 1 FIELDS x a => -ERR Parameter `numFields` should be greater than 0
        HTTL h FIELDS 0 a => -ERR Number of fields must be a positive integer
        HPERSIST h FIELDS x a => -ERR Number of fields must be a positive integer
        HEXPIRE h 1 NX FIELDS 1 => MISMATCH
        HEXPIRE h 1 FIELDS 1 a b => MISMATCH
        HTTL h FIELDS 2 a => MISMATCH
        HPERSIST h FIELDS 1 a b => MISMATCH
        """
            .replace(
                "WRONGTYPE", "-WRONGTYPE Operation against a key holding the wrong kind of value")
            .replace(
                "NO_FIELDS",
                "-ERR Mandatory argument FIELDS is missing or not at the right position")
            .replace(
                "MISMATCH", "-ERR The `numfields` parameter must match the number of arguments"));
  }

  @Test
  void fieldsGoOnTimeUnreadAndTheLastTakesTheKey() {
    engine.run("CONFIG SET notify-keyspace-events KA");
    Wire subscriber = engine.connect();
    subscriber.run("SUBSCRIBE __keyspace@0__:h");
    engine.run("HSET h a 1 b 2 c 3");
    engine.run("HPEXPIRE h 1000 FIELDS 2 a b");
    engine.run("HPERSIST h FIELDS 1 b");
    engine.run("HPEXPIRE h 5000 FIELDS 1 b");
    engine.run("HPEXPIRE h 0 FIELDS 1 c");
    engine.advance(999);
    expect("HPTTL h FIELDS 2 a b => [:1, :4001]");
    engine.advance(1);
    expect("HGETALL h => [\"b\", \"2\"]");
    engine.advance(4000);
    expect("DBSIZE => :0");
    List<String> events = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      events.add(subscriber.read().get(2).text());
    }
    assertThat(String.join(" ", events))
        .isEqualTo("hset hexpire hpersist hexpire hdel hexpired hexpired del");
  }

  @Test
  void aLargeHashLosesExactlyItsDueFieldsAlsoAfterARename() {
    for (int i = 0; i < 5000; i++) {
      engine.call("HSET", "h", i, "value");
      engine.call("HPEXPIRE", "h", 1000 * (1 + i % 5), "FIELDS", 1, i);
    }
    expect("OBJECT ENCODING h => \"hashtable\"\nRENAME h moved => +OK");
    engine.advance(3000);
    expect("HLEN moved => :2000\nHPTTL moved FIELDS 3 2 3 4 => [:-2, :1000, :2000]");
    engine.advance(2000);
    expect("DBSIZE => :0");
  }

  @Test
  void aFieldThatExpiresAbortsAWatch() {
    engine.run("HSET h a 1 b 2");
    engine.run("HEXPIRE h 1 FIELDS 1 a");
    engine.run("WATCH h");
    engine.advance(1000);
    expect("MULTI => +OK\nEXEC => nil[]");
  }

  @Test
  void aLaterReplayGivesTheSameFieldsAndDeadlines() {
    Replica replica = new Replica(engine.engine());
    engine.run("HSET h float 1 gone 2 deleted 3 kept 4 plain 5");
    engine.run("HEXPIRE h 100 FIELDS 2 float kept");
    engine.run("HEXPIRE h 1 NX FIELDS 2 gone float");
    engine.run("HEXPIRE h 0 FIELDS 1 deleted");
    engine.run("HINCRBYFLOAT h float 0.1");
    engine.run("HPERSIST h FIELDS 1 kept");
    engine.advance(2000);
    engine.run("HINCRBY h gone 7");
    try (TestEngine restarted = new TestEngine()) {
      restarted.advance(50_000);
      replica.replayInto(restarted.engine());
      assertThat(restarted.run("HMGET h float gone deleted kept"))
          .isEqualTo("[\"1.1\", \"7\", nil, \"4\"]");
      assertThat(restarted.run("HTTL h FIELDS 3 float gone kept")).isEqualTo("[:50, :-1, :-1]");
    }
  }
}
