package dev.cinnabar.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CuttingProxyTest {
  @AutoClose private final ServerProcess redis = ServerProcess.redis();
  @AutoClose private final CuttingProxy proxy = CuttingProxy.to(redis.port());
  @AutoClose private final Wire direct = redis.connect();
  @AutoClose private final Wire proxied = SocketWire.connect(proxy.port());

  private String runOnANewConnection(String command) {
    try (Wire wire = SocketWire.connect(proxy.port())) {
      return wire.run(command);
    }
  }

  @Test
  void chosenRequestRunsButLosesItsReplyOnce() {
    proxy.dropNextReplyTo("INCR");
    assertThat(proxied.run("PING")).isEqualTo("+PONG");
    assertThatThrownBy(() -> proxied.run("INCR n")).isInstanceOf(UncheckedIOException.class);
    assertThat(runOnANewConnection("INCR n")).isEqualTo(":2");
    assertThat(proxy.droppedReplies()).isOne();
  }

  @Test
  void cuttingSubscribersSparesOtherConnections() {
    try (Wire subscriber = SocketWire.connect(proxy.port())) {
      subscriber.run("SUBSCRIBE news");
      assertThat(proxy.cutSubscribers()).isOne();
      assertThatThrownBy(subscriber::read).isInstanceOf(UncheckedIOException.class);
      assertThat(proxied.run("PING")).isEqualTo("+PONG");
    }
  }

  @Test
  void silentConnectionsReachNothingWhileNewOnesWork() {
    proxied.run("PING");
    proxy.discardTrafficOfOpenConnections();
    proxied.send("INCR", "n");
    assertThat(runOnANewConnection("INCR n")).isEqualTo(":1");
    proxy.heal();
    assertThatThrownBy(proxied::read).isInstanceOf(UncheckedIOException.class);
    assertThat(direct.run("GET n")).isEqualTo("\"1\"");
  }

  @Test
  void healingEndsAnOutage() {
    proxy.goDown();
    assertThatThrownBy(() -> proxied.run("PING")).isInstanceOf(UncheckedIOException.class);
    assertThatThrownBy(() -> runOnANewConnection("PING")).isInstanceOf(UncheckedIOException.class);
    proxy.heal();
    assertThat(runOnANewConnection("PING")).isEqualTo("+PONG");
  }

  @Test
  void healingDeliversADelayedReply() {
    proxy.delayReplies(Duration.ofHours(1));
    proxied.send("INCR", "n");
    await().atMost(Duration.ofMinutes(1)).until(proxy::isDelayingAReply);
    proxy.heal();
    assertThat(proxied.read().asLong()).isOne();
  }
}
