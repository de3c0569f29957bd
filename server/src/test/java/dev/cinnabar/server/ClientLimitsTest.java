package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.testing.SocketWire;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClientLimitsTest {
  private static final int MB = 1 << 20;

  private final HeapBudget budget = new HeapBudget(64 * MB);
  private final ManualClock clock = new ManualClock(Instant.parse("2027-01-01T00:00:00Z"));

  @RegisterExtension
  final TestServer server = new TestServer(Engine.builder().budget(budget).clock(clock));

  private final SocketWire admin = server.connect();

  @Test
  void clientThatDoesNotReadIsHeldBackAndLosesNoReply() {
    admin.call("SET", "big", new byte[MB]);
    SocketWire slow = server.connect();
    slow.sendRaw(Bytes.of("GET big\r\n".repeat(200) + "SET done 1\r\n"));
    await().until(() -> budget.used() > 4 * MB);
    assertThat(admin.call("GET", "big").text()).hasSize(MB);
    assertThat(admin.run("EXISTS done")).isEqualTo(":0");
    assertThat(budget.used()).isLessThan(16 * MB);
    for (int i = 0; i < 200; i++) {
      assertThat(slow.read().text()).hasSize(MB);
    }
    assertThat(slow.read()).hasToString("+OK");
  }

  @Test
  void manyClientsThatDoNotReadAreDroppedUntilThereIsRoomAgain() {
    admin.call("SET", "big", new byte[MB]);
    for (int i = 0; i < 30; i++) {
      server.connect().sendRaw(Bytes.of("GET big\r\n".repeat(100)));
    }
    await()
        .until(
            () -> {
              clock.advance(Duration.ofSeconds(5));
              return !server.info("client_output_buffer_limit_disconnections").equals("0")
                  && !admin.call("GET", "big").isError();
            });
    assertThat(budget.used()).isLessThan(budget.ceiling() + 2 * MB);
  }

  @Test
  void everyByteOfTheBudgetComesBackWhenClientsLeave() {
    admin.call("SET", "big", new byte[MB]);
    SocketWire leaver = server.connect();
    leaver.sendRaw(Bytes.of("GET big\r\n".repeat(50) + "*1\r\n$900000\r\n" + "x".repeat(500_000)));
    SocketWire queuer = server.connect();
    queuer.run("MULTI");
    queuer.call("SET", "k", new byte[MB]);
    await().until(() -> budget.used() > 5 * MB);
    server.close();
    assertThat(budget.used()).isZero();
  }

  @Test
  void subscriberThatDoesNotReadIsDropped() {
    server.connect().call("SUBSCRIBE", "news");
    for (int i = 0; i < 60; i++) {
      admin.call("PUBLISH", "news", new byte[MB]);
    }
    assertThat(admin.run("PUBLISH news late")).isEqualTo(":0");
  }

  @Test
  void replyPastTheConfiguredLimitDropsTheClient() {
    admin.call("SET", "big", new byte[MB]);
    admin.call("CONFIG", "SET", "client-output-buffer-limit", "normal 100kb 0 0");
    assertThatThrownBy(() -> server.connect().run("GET big"))
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void commandLargerThanTheHeapAllowsIsRefusedAndChangesNothing() {
    SocketWire greedy = server.connect();
    Throwable cutOff =
        catchThrowable(
            () -> assertThat(greedy.call("SET", "k", new byte[80 * MB]).text()).startsWith("OOM"));
    assertThat(cutOff == null || cutOff instanceof UncheckedIOException).isTrue();
    assertThat(admin.run("EXISTS k")).isEqualTo(":0");
  }

  @Test
  void commandsPiledUpBehindABlockedOneAreBounded() {
    admin.run("CONFIG SET client-query-buffer-limit 1mb");
    SocketWire blocked = server.connect();
    blocked.send("BLPOP", "q", 0);
    assertThatThrownBy(
            () -> {
              blocked.sendRaw(Bytes.of("PING\r\n".repeat(200_000)));
              blocked.read();
            })
        .isInstanceOf(UncheckedIOException.class);
    assertThat(server.info("client_query_buffer_limit_disconnections")).isEqualTo("1");
  }

  @Test
  void clientPastMaxclientsIsToldAndDropped() {
    admin.run("CONFIG SET maxclients 1");
    assertThat(server.connect().read()).hasToString("-ERR max number of clients reached");
    assertThat(admin.run("PING")).isEqualTo("+PONG");
  }

  @Test
  void idleClientIsDroppedButNotASubscriber() {
    SocketWire subscriber = server.connect();
    subscriber.call("SUBSCRIBE", "news");
    admin.run("CONFIG SET timeout 10");
    clock.advance(Duration.ofSeconds(12));
    assertThatThrownBy(admin::read).isInstanceOf(UncheckedIOException.class);
    assertThat(subscriber.call("PING").texts()).containsExactly("pong", "");
  }

  @Test
  void clientsWhoseRepliesFillSeveralRoundsEachGetTheirOwn() {
    List<SocketWire> clients = Stream.generate(server::connect).limit(20).toList();
    for (int i = 0; i < clients.size(); i++) {
      admin.call("SET", i, (i + " ").repeat(30_000));
    }
    for (int i = 0; i < clients.size(); i++) {
      clients.get(i).sendRaw(Bytes.of(("GET " + i + "\r\nINCR n" + i + "\r\n").repeat(4)));
    }
    for (int i = 0; i < clients.size(); i++) {
      for (int turn = 1; turn <= 4; turn++) {
        assertThat(clients.get(i).read().text()).isEqualTo((i + " ").repeat(30_000));
        assertThat(clients.get(i).read().asLong()).isEqualTo(turn);
      }
    }
  }
}
