package dev.cinnabar.engine.command.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.CommandStatistics;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.InBothProtocols;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MonitorTest {
  private static final String SECRET = "hunter2";

  @RegisterExtension final TestEngine engine = new TestEngine();

  @Test
  void showsWhatRedisShows() {
    try (Twins twins = new Twins(2);
        Wire ours = new EngineWire(twins.engine());
        Wire theirs = twins.connectToRedis()) {
      assertThat(ours.run("MONITOR")).isEqualTo(theirs.run("MONITOR"));
      twins.same("SET", "a \"b\"\\", "\r\n\t\007\b\0\177\u00ff");
      twins.run(
          """
          SELECT 2
          SET a 1 EX 100
          INCRBYFLOAT a 1
          CONFIG GET hz
          NOSUCH
          LPUSH a 1
          MULTI
          MONITOR x
          EXEC
          MULTI
          GET a
          EXEC
          EVAL return(redis.call('get','a')) 0
          BLPOP none 0.001
          ECHO end
          """);
      assertThat(linesUpToTheEnd(ours)).isEqualTo(linesUpToTheEnd(theirs));
    }
  }

  private static List<String> linesUpToTheEnd(Wire monitor) {
    List<String> lines = new ArrayList<>();
    for (String line = monitor.read().text();
        !line.endsWith("\"end\"");
        line = monitor.read().text()) {
      lines.add(line.replaceFirst("^\\d+\\.\\d{6} ", "").replaceFirst("127.0.0.1:\\d+", "client"));
    }
    return lines;
  }

  @Test
  void showsABlockedCommandOnceAndNothingAfterReset() {
    EngineWire monitor = engine.connect();
    monitor.run("MONITOR");
    engine.connect().send("BLPOP", "jobs", 0);
    engine.run("LPUSH jobs 1");
    engine.run("ECHO end");
    assertThat(linesUpToTheEnd(monitor))
        .containsExactly(
            "[0 client] \"BLPOP\" \"jobs\" \"0\"", "[0 client] \"LPUSH\" \"jobs\" \"1\"");
    assertThat(monitor.run("RESET")).isEqualTo("+RESET");
    engine.run("PING");
    assertThat(monitor.isSilent()).isTrue();
  }

  @Test
  void noPasswordReachesAMonitorOrTheSlowLog() {
    EngineWire monitor = engine.connect();
    monitor.run("MONITOR");
    engine.run("CONFIG SET slowlog-log-slower-than 0");
    Stream.of(
            "AUTH @",
            "AUTH ann @",
            "HELLO 2 AUTH ann @",
            "HELLO 9 SETNAME auth AUTH ann @",
            "HELLO 2 AUTH @",
            "ACL SETUSER ann on >@",
            "MIGRATE 127.0.0.1 1 key 0 1 AUTH @",
            "MIGRATE 127.0.0.1 1 key 0 1 AUTH2 ann @",
            "CONFIG SET hz 10 masterauth @",
            "CONFIG SET hz masterauth @",
            "CONFIG SET requirepas @",
            "ECHO end")
        .forEach(line -> engine.run(line.replace("@", SECRET)));
    assertThat(linesUpToTheEnd(monitor).toString())
        .contains("\"AUTH2\" \"(redacted)\"")
        .doesNotContain(SECRET);
    assertThat(engine.run("SLOWLOG GET -1"))
        .contains("\"hz\", \"10\", \"masterauth\", \"(redacted)\"")
        .doesNotContain(SECRET);
  }

  @InBothProtocols
  void slowLogKeepsAndShortensWhatRedisDoes(int protocol) {
    try (Twins twins = new Twins(protocol)) {
      twins.configure("slowlog-log-slower-than", 0);
      twins.configure("slowlog-max-len", 6);
      twins.run("CLIENT SETNAME ann\nSLOWLOG RESET\nMULTI\nPING\nEXEC");
      twins.run("DEL" + " key".repeat(31) + "\nDEL" + " key".repeat(32));
      twins.run("ECHO " + "a".repeat(128) + "\nECHO " + "a".repeat(129));
      twins.sameAfter(MonitorTest::commandsAndNames, "SLOWLOG", "GET", -1);
      twins.run("SLOWLOG LEN\nSLOWLOG GET 0");
      twins.run("CONFIG SET slowlog-log-slower-than -1\nSLOWLOG RESET\nSLOWLOG LEN");
    }
  }

  private static Resp commandsAndNames(Resp log) {
    return new Resp(
        log.type(),
        "",
        log.items().stream().flatMap(entry -> Stream.of(entry.get(3), entry.get(5))).toList());
  }

  @Test
  void briefCommandThatMovesMuchDataIsAlwaysTimed() {
    engine.run("SETBIT k 0 1");
    engine.run("GET k");
    engine.run("CONFIG SET slowlog-log-slower-than 1");
    engine.run("SETBIT k 80000000 1");
    engine.call("GET", "k");
    assertThat(engine.run("SLOWLOG GET -1")).contains("80000000").contains("\"GET\", \"k\"");
  }

  @Test
  void largeCallDoesNotStandForTheBriefOnesAfterIt() {
    CommandStatistics setBit = engine.engine().core().commands().named("setbit").statistics();
    engine.run("SETBIT large 80000000 1");
    long nanos = setBit.nanos();
    engine.run("SETBIT small 0 1");
    assertThat(setBit.calls()).isEqualTo(2);
    assertThat(setBit.nanos()).isEqualTo(nanos);
  }
}
