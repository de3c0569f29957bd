package dev.cinnabar.backend.lettuce;

import dev.cinnabar.backend.Backend;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What requests share: the loop, the topology, and a list of themselves, so that closing ends all.
 */
final class Router {
  final Loop loop;
  final Topology topology;
  final Servers servers;

  private final Set<Request> running = new HashSet<>();
  private boolean closed;

  Router(Loop loop, Servers servers) {
    this.loop = loop;
    this.servers = servers;
    topology = new Topology(loop, servers);
  }

  void start(Request request) {
    if (closed) {
      request.giveUp(Backend.closed());
    } else {
      running.add(request);
      request.start();
    }
  }

  void ended(Request request) {
    running.remove(request);
  }

  void close() {
    closed = true;
    List.copyOf(running).forEach(request -> request.giveUp(Backend.closed()));
    topology.close();
  }
}
