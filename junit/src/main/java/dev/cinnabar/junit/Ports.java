package dev.cinnabar.junit;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.server.Server;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Picks ports that recent tests have not had. A client that a test left open keeps reconnecting,
 * and must not find another test's engine.
 */
final class Ports {
  /** A small share of the system's free ports, so that a second try is seldom needed. */
  private static final int REMEMBERED = 2000;

  /** A system with very few ports must still get one. */
  private static final int ATTEMPTS = 20;

  private static final Set<Integer> RECENT = new LinkedHashSet<>();

  private Ports() {}

  static Server listen(Engine engine) {
    Server server = Server.start(engine, 0);
    for (int attempt = 1; !claim(server.port()) && attempt < ATTEMPTS; attempt++) {
      server.close();
      server = Server.start(engine, 0);
    }
    return server;
  }

  private static synchronized boolean claim(int port) {
    if (RECENT.size() > REMEMBERED) {
      RECENT.remove(RECENT.iterator().next());
    }
    return RECENT.add(port);
  }
}
