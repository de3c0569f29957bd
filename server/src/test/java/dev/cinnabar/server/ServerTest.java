package dev.cinnabar.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.testing.SocketWire;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ServerTest {
  @Test
  void hundredStartsAndStopsWithABlockedClientLeaveNoThreadOrPort() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    for (int round = 0; round < 100; round++) {
      int port;
      try (TestServer server = new TestServer()) {
        port = server.port();
        server.connect().send("BLPOP", "q", 100);
        while (!server.info("blocked_clients").equals("1")) {
          Thread.onSpinWait();
        }
      }
      assertThatThrownBy(() -> SocketWire.connect(port)).isInstanceOf(UncheckedIOException.class);
      assertThat(threadsSince(before)).noneMatch(thread -> thread.getName().startsWith("cinnabar"));
    }
    // Netty's one shared thread for listeners ends by itself, a second after its last task.
    await().pollInSameThread().until(() -> threadsSince(before).isEmpty());
  }

  private static Set<Thread> threadsSince(Set<Thread> before) {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeAll(before);
    return threads;
  }

  @Test
  void busyPortIsNamed() {
    try (TestServer first = new TestServer();
        Engine engine = Engine.inMemory()) {
      assertThatThrownBy(() -> Server.start(engine, first.port()))
          .hasMessageStartingWith("Cannot listen on 127.0.0.1:" + first.port());
    }
  }

  @Test
  void listensOnLoopbackOnlyAndReportsItsPort() {
    try (Engine engine = Engine.inMemory();
        Server server = Server.start(engine, 0);
        SocketWire wire = SocketWire.connect(server.port())) {
      assertThat(server.addresses()).allMatch(address -> address.getAddress().isLoopbackAddress());
      assertThat(wire.call("CONFIG", "GET", "port").get(1).asLong()).isEqualTo(server.port());
      assertThat(wire.run("CONFIG SET port 1")).endsWith("changing it takes a restart");
    }
  }

  @Test
  void engineOutlivesItsServer() {
    try (Engine engine = Engine.inMemory()) {
      try (Server server = Server.start(engine, 0);
          SocketWire wire = SocketWire.connect(server.port())) {
        wire.run("SET k v");
      }
      assertThat(engine.session().call("GET", "k").asString()).isEqualTo("v");
    }
  }

  @Test
  void blockedClientThatDisconnectsTakesNothing() {
    try (TestServer server = new TestServer()) {
      SocketWire leaver = server.connect();
      leaver.send("BLPOP", "q", 0);
      await().until(() -> server.info("blocked_clients").equals("1"));
      leaver.close();
      await().until(() -> server.info("blocked_clients").equals("0"));
      SocketWire wire = server.connect();
      wire.run("RPUSH q job");
      assertThat(wire.run("LLEN q")).isEqualTo(":1");
    }
  }
}
