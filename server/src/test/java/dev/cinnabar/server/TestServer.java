package dev.cinnabar.server;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.testing.SocketWire;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An engine served on a free port. Use {@code @RegisterExtension}, or close it. */
final class TestServer implements AfterEachCallback, AutoCloseable {
  private final Engine engine;
  private final Server server;
  private final List<SocketWire> wires = new ArrayList<>();

  TestServer() {
    this(Engine.builder());
  }

  TestServer(Engine.Builder builder) {
    engine = builder.start();
    server = Server.start(engine, 0);
  }

  Engine engine() {
    return engine;
  }

  int port() {
    return server.port();
  }

  SocketWire connect() {
    SocketWire wire = SocketWire.connect(port());
    wires.add(wire);
    return wire;
  }

  /** One field of {@code INFO}. */
  String info(String field) {
    try (var session = engine.session()) {
      return session.call("INFO").asString().split("\n" + field + ":", 2)[1].split("\r", 2)[0];
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  @Override
  public void close() {
    server.close();
    engine.close();
    wires.forEach(SocketWire::close);
  }
}
