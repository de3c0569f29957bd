package dev.cinnabar.engine.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.connection.Connection;
import dev.cinnabar.engine.connection.Peer;
import dev.cinnabar.engine.reply.Output;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Wire;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets in: from another machine, from this JVM, and to {@code DEBUG}. */
class DoorTest {
  private static final String REMOTE = "192.0.2.7:5000";

  @RegisterExtension final TestEngine engine = new TestEngine();

  /** A client that only claims an address. There is no socket. */
  private static final class Visitor implements Peer {
    private final List<String> received = new CopyOnWriteArrayList<>();
    private final String address;
    private final Connection connection;

    Visitor(TestEngine engine, String address) {
      this.address = address;
      connection = new Connection(engine.engine().core(), this);
    }

    /** All that has arrived once the command has run. */
    String run(String line) {
      connection.submit(List.<byte[][]>of(Wire.encode(Wire.words(line))));
      await().pollDelay(Duration.ZERO).until(() -> !received.isEmpty());
      String text = String.join("", received);
      received.clear();
      return text;
    }

    @Override
    public void send(Output output, CompletableFuture<?> durable) {
      output.chunks().forEach(c -> received.add(new String(c.array(), 0, c.length(), UTF_8)));
      output.release();
    }

    @Override
    public void close(boolean politely) {
      received.add("closed");
    }

    @Override
    public long unsentBytes() {
      return 0;
    }

    @Override
    public String remoteAddress() {
      return address;
    }

    @Override
    public String localAddress() {
      return "127.0.0.1:6379";
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {REMOTE, "[2001:db8::1]:1", "[::11]:1", "127.example.com:1", "12.7.0.1:1"})
  void protectedModeRefusesOtherMachines(String address) {
    assertThat(new Visitor(engine, address).run("SET k v")).matches("-DENIED .*\r\nclosed");
    assertThat(engine.run("EXISTS k")).isEqualTo(":0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1:1", "127.8.9.10:1", "[::1]:1"})
  void protectedModeAdmitsLoopback(String address) {
    assertThat(new Visitor(engine, address).run("PING")).isEqualTo("+PONG\r\n");
  }

  @Test
  void otherMachinesGetInByPasswordOrWithoutProtectedMode() {
    engine.run("CONFIG SET requirepass secret");
    Visitor member = new Visitor(engine, REMOTE);
    assertThat(member.run("PING")).startsWith("-NOAUTH");
    assertThat(member.run("AUTH secret")).isEqualTo("+OK\r\n");

    engine.call("CONFIG", "SET", "requirepass", "", "protected-mode", "no");
    assertThat(new Visitor(engine, REMOTE).run("PING")).isEqualTo("+PONG\r\n");
  }

  @Test
  void removingThePasswordDoesNotAdmitAStrangerWhoWasWaiting() {
    engine.run("CONFIG SET requirepass secret");
    Visitor stranger = new Visitor(engine, REMOTE);
    Visitor member = new Visitor(engine, REMOTE);
    member.run("AUTH secret");
    engine.run("ACL SETUSER default nopass");
    assertThat(stranger.run("PING")).matches("-DENIED .*\r\nclosed");
    assertThat(member.run("PING")).isEqualTo("+PONG\r\n");
  }

  @Test
  void sessionIsUnrestrictedUntilItLogsIn() {
    engine.run("ACL SETUSER ann on >p +get ~a");
    engine.run("ACL SETUSER default reset");
    try (Session session = engine.engine().session()) {
      session.call("EVAL", "return redis.call('set', 'b', 'v')", 0);
      session.call("AUTH", "ann", "p");
      assertThatThrownBy(() -> session.call("GET", "b")).hasMessageStartingWith("NOPERM");
      session.call("RESET");
      assertThat(session.call("GET", "b").asString()).isEqualTo("v");
    }
  }

  @Test
  void transactionEndsWithItsUser() {
    engine.run("ACL SETUSER ann on nopass +@all ~a");
    engine.run("AUTH ann p");
    engine.run("MULTI");
    engine.run("ACL DELUSER ann");
    engine.run("EVAL return(redis.call('set','b','v')) 0");
    assertThat(engine.run("EXEC")).isEqualTo("[:1, -NOAUTH Authentication required.]");
    assertThat(engine.connect().run("EXISTS b")).isEqualTo(":0");
  }

  @Test
  void wokenCommandTakesNothingThatItsUserHasLost() {
    engine.run("ACL SETUSER ann on nopass +@all ~a");
    Wire ann = engine.connect();
    ann.run("AUTH ann p");
    ann.send("BLPOP", "a", 0);
    engine.run("ACL SETUSER ann resetkeys");
    engine.run("RPUSH a x");
    assertThat(ann.read().text()).startsWith("NOPERM");
    assertThat(engine.run("LLEN a")).isEqualTo(":1");
  }

  @Test
  void localDebugIsForThisMachine() {
    try (TestEngine local =
        new TestEngine(b -> b.set("enable-debug-command", "local").set("protected-mode", "no"))) {
      assertThat(new Visitor(local, REMOTE).run("DEBUG SLEEP 0")).contains("not allowed");
      assertThat(local.run("DEBUG SLEEP 0.001")).isEqualTo("+OK");
      assertThat(local.run("DEBUG SEGFAULT")).contains("unknown subcommand", "'SEGFAULT'");
    }
  }

  @Test
  void debugSuspendsAndResumesActiveExpiry() {
    try (TestEngine debugged = new TestEngine(b -> b.set("enable-debug-command", "yes"))) {
      Session session = debugged.engine().session();
      session.call("DEBUG", "SET-ACTIVE-EXPIRE", 0);
      session.call("DEBUG", "SET-ACTIVE-EXPIRE", 0);
      session.call("SET", "k", "v", "PX", 10);
      debugged.advance(1000);
      assertThat(debugged.run("DBSIZE")).isEqualTo(":1");
      session.call("DEBUG", "SET-ACTIVE-EXPIRE", 1);
      debugged.advance(1000);
      assertThat(debugged.run("DBSIZE")).isEqualTo(":0");
    }
  }
}
