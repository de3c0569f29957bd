package dev.cinnabar.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.Counters;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.testing.SocketWire;
import dev.cinnabar.testing.Wire;
import java.io.EOFException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@WithCinnabar
class FaultTest {
  private static final String THREE_WRITES =
      "for _, key in ipairs{'a', 'b', 'c'} do redis.pcall('INCR', key) end";

  private final TestEngine engine;
  private final Wire wire;

  FaultTest(TestEngine engine) {
    this.engine = engine;
    wire = SocketWire.connect(engine.port());
  }

  @AfterEach
  void disconnect() {
    wire.close();
  }

  private void assertCutAt(Object... command) {
    assertThatThrownBy(() -> wire.call(command)).hasCauseInstanceOf(EOFException.class);
  }

  private List<String> keys() {
    return engine.cinnabar().call("KEYS", "*").asStrings();
  }

  @Test
  void errorStrikesSoManyTimesWhoeverSendsTheCommand() {
    Fault fault = engine.next(2, "incr").fail("LOADING très occupé");

    assertThat(wire.run("GET n")).isEqualTo("nil");
    assertThat(wire.run("INCR n")).startsWith("-LOADING");
    assertThatThrownBy(() -> engine.cinnabar().call("INCR", "n"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("LOADING très occupé");
    assertThat(wire.run("INCR n")).isEqualTo(":1");
    assertThat(fault.hits()).isEqualTo(2);
  }

  @Test
  void faultFindsSubcommandsCategoriesAndKeys() {
    engine.every("CLIENT ID").fail("ERR id");
    engine.every("config").fail("ERR config");
    Fault orders = engine.every("@write").withKey("order:*").fail("ERR order");

    assertThat(wire.run("CLIENT ID")).isEqualTo("-ERR id");
    assertThat(wire.run("CLIENT GETNAME")).isEqualTo("nil");
    assertThat(wire.run("CONFIG GET port")).isEqualTo("-ERR config");
    assertThat(wire.run("MSET a 1 order:1 1")).isEqualTo("-ERR order");
    assertThat(wire.run("SET a order:1")).isEqualTo("+OK");
    assertThat(wire.run("GET order:1")).isEqualTo("nil");
    orders.close();
    assertThat(wire.run("SET order:1 1")).isEqualTo("+OK");
  }

  @Test
  void errorDoomsATransactionAsAnyRefusalDoes() {
    engine.next("INCR").fail("OOM full");
    wire.run("MULTI");
    wire.run("SET a 1");

    assertThat(wire.run("INCR b")).isEqualTo("-OOM full");
    assertThat(wire.run("EXEC")).startsWith("-EXECABORT");
    assertThat(keys()).isEmpty();
  }

  @Test
  void droppedConnectionRunsNothing() {
    engine.next("INCR").dropConnection();
    assertCutAt("INCR", "a");
    assertThat(keys()).isEmpty();
  }

  @Test
  void droppedReplyFollowsTheWrite() {
    engine.next("INCR").dropReply();
    assertCutAt("INCR", "a");
    assertThat(keys()).containsExactly("a");
  }

  @Test
  void cutBeforeAScriptsFirstWriteStopsItThoughItCatchesErrors() {
    wire.run("DEL a");
    engine.next("INCR").dropConnection();
    assertCutAt("EVAL", THREE_WRITES, 0);
    assertThat(keys()).isEmpty();
  }

  @Test
  void cutAfterAScriptsFirstWriteLetsItFinish() {
    engine.next("INCR").withKey("b").dropConnection();
    assertCutAt("EVAL", THREE_WRITES, 0);
    assertThat(keys()).containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void replyOfAQueuedCommandIsDroppedAtExec() {
    Fault fault = engine.every("INCR").dropReply();
    wire.run("MULTI");
    assertThat(wire.run("INCR a")).isEqualTo("+QUEUED");
    wire.run("INCR b");

    assertCutAt("EXEC");
    assertThat(keys()).containsExactlyInAnyOrder("a", "b");
    assertThat(fault.hits()).isEqualTo(1);
  }

  @Test
  void replyOfABlockedCommandIsDroppedWhenItIsServed(Cinnabar cinnabar) {
    engine.next("BLPOP").dropReply();
    wire.send("BLPOP", "jobs", 0);
    await().until(() -> cinnabar.call("INFO").asString().contains("blocked_clients:1"));

    cinnabar.call("RPUSH", "jobs", "lost");

    assertThatThrownBy(wire::read).hasCauseInstanceOf(EOFException.class);
    assertThat(keys()).isEmpty();
  }

  @Test
  void recipeInThisProcessIsToldOfACutAndGoesOn(Cinnabar cinnabar) {
    Counters views = Counters.of(cinnabar, "views");
    views.add("a", 1);
    engine.next("@write").dropConnection();

    assertThatThrownBy(() -> views.add("a", 1)).isInstanceOf(OutcomeUnknownException.class);
    assertThat(views.add("a", 1)).isEqualTo(2);
  }

  @Test
  void recipeOverTheSocketWritesOnceDespiteEitherCut() {
    try (Cinnabar remote = Cinnabar.open(engine.uri())) {
      Counters views = Counters.of(remote, "views");
      views.add("a", 1);

      Fault lostReply = engine.next("@write").dropReply();
      assertThat(views.add("a", 1)).isEqualTo(2);
      Fault lostCall = engine.next("@write").dropConnection();
      assertThat(views.add("a", 1)).isEqualTo(3);

      assertThat(List.of(lostReply.hits(), lostCall.hits())).containsOnly(1L);
    }
  }

  @Test
  void faultThatCouldNeverStrikeOrWouldBreakTheProtocolIsRefused() {
    assertThatThrownBy(() -> engine.next("INCRR")).hasMessageContaining("'INCRR'");
    assertThatThrownBy(() -> engine.every("@writes")).hasMessageContaining("'@writes'");
    assertThatThrownBy(() -> engine.next(0, "GET")).hasMessageContaining("times is 0");
    for (String error : List.of("", "-ERR no", "ERR one\r\n+OK")) {
      assertThatThrownBy(() -> engine.next("GET").fail(error)).hasMessageContaining("one line");
    }
  }
}
