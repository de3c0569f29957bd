package dev.cinnabar.backend.lettuce;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.backend.lettuce.Servers.Address;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Slots;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which server is the primary of each slot. Behind Sentinel and on Cluster it is asked every
 * second, and at once when a call finds trouble. It keeps to one informant for as long as all goes
 * well, so that two who disagree cannot send calls to and fro.
 */
final class Topology {
  private static final long POLL = SECONDS.toNanos(1);
  private static final long LEAST_GAP = MILLISECONDS.toNanos(20);

  private record Role(Address address, boolean forReplicaWaits) {}

  private final Loop loop;
  private final Servers servers;
  private final Map<Role, Node> nodes = new HashMap<>();
  private final Map<Address, Node> sentinels = new HashMap<>();
  private final @Nullable Address[] primaries;
  private final List<Runnable> waiters = new ArrayList<>();
  private List<Address> informants;
  private int informant;
  private long refreshedAt = System.nanoTime() - LEAST_GAP;
  private Throwable lastFailure = new IOException("No primary is known");
  private EngineClock.Alarm poll = () -> {};
  private boolean closed;

  Topology(Loop loop, Servers servers) {
    this.loop = loop;
    this.servers = servers;
    informants = servers.seeds;
    primaries = new Address[isCluster() ? Slots.COUNT : 1];
    if (servers.kind == Servers.Kind.STANDALONE) {
      primaries[0] = servers.seeds.get(0);
    }
  }

  boolean isCluster() {
    return servers.kind == Servers.Kind.CLUSTER;
  }

  @Nullable Address primaryOf(int slot) {
    return primaries[isCluster() ? slot : 0];
  }

  /** Each primary by its first slot. Slots that none serves count as one, so that calls fail. */
  List<Backend.Place> places() {
    Set<@Nullable Address> seen = new HashSet<>();
    return IntStream.range(0, primaries.length)
        .filter(slot -> seen.add(primaries[slot]))
        .mapToObj(slot -> new Backend.Place(slot, Objects.toString(primaries[slot], "unknown")))
        .toList();
  }

  /** Why no primary is known, if none is. */
  Throwable lastFailure() {
    return lastFailure;
  }

  /** {@code WAIT} holds up its connection, so writes that wait for a replica have their own. */
  Node node(Address address, boolean forReplicaWaits) {
    return nodes.computeIfAbsent(
        new Role(address, forReplicaWaits), role -> new Node(loop, servers.node(address), true));
  }

  void moved(int slot, Address to) {
    primaries[slot] = to;
    doubt(() -> {});
  }

  /** Asks another informant, and then runs a task. */
  void doubt(Runnable then) {
    if (closed || servers.kind == Servers.Kind.STANDALONE) {
      then.run();
    } else {
      informant += waiters.isEmpty() ? 1 : 0;
      refresh(then);
    }
  }

  /** Even an answer that has just come may predate a failover, so a question is only put off. */
  private void refresh(Runnable then) {
    waiters.add(then);
    if (waiters.size() == 1) {
      poll.cancel();
      loop.schedule(refreshedAt + LEAST_GAP - System.nanoTime(), () -> ask(informants.size()));
    }
  }

  private void ask(int triesLeft) {
    if (triesLeft == 0 || closed) {
      refreshed();
      return;
    }
    informant %= informants.size();
    Address asked = informants.get(informant);
    Consumer<Throwable> next =
        failure -> {
          lastFailure = failure;
          informant++;
          ask(triesLeft - 1);
        };
    Consumer<Reply> learn =
        reply -> {
          try {
            learn(asked, reply);
          } catch (RuntimeException unusable) {
            next.accept(unusable);
            return;
          }
          refreshed();
        };
    informantAt(asked).whenOpen(connection -> connection.send(question(), learn, next), next);
  }

  private Node informantAt(Address address) {
    return isCluster()
        ? node(address, false)
        : sentinels.computeIfAbsent(
            address, absent -> new Node(loop, servers.sentinel(address), false));
  }

  private byte[][] question() {
    return isCluster()
        ? Command.encode("CLUSTER", "SLOTS")
        : Command.encode("SENTINEL", "GET-MASTER-ADDR-BY-NAME", servers.primaryName);
  }

  private void learn(Address asked, Reply reply) {
    if (reply.isNull() || reply.size() == 0) {
      throw new IllegalStateException(asked + " knows no primary " + servers.primaryName);
    }
    Set<Address> known = new LinkedHashSet<>();
    if (isCluster()) {
      known.addAll(informants.stream().filter(servers.seeds::contains).toList());
      reply.asList().forEach(range -> learnRange(asked, range, known));
      informants = List.copyOf(known);
      informant = Math.max(0, informants.indexOf(asked));
    } else {
      primaries[0] = address(reply, asked);
      known.add(address(reply, asked));
    }
    for (Role role : List.copyOf(nodes.keySet())) {
      if (!known.contains(role.address())) {
        requireNonNull(nodes.remove(role)).close();
      }
    }
  }

  private void learnRange(Address asked, Reply range, Set<Address> known) {
    int first = (int) range.get(0).asLong();
    Arrays.fill(primaries, first, (int) range.get(1).asLong() + 1, address(range.get(2), asked));
    range.asList().stream().skip(2).forEach(node -> known.add(address(node, asked)));
  }

  private static Address address(Reply node, Address asked) {
    return asked.peer(
        node.get(0).isNull() ? "" : node.get(0).asString(), (int) node.get(1).asLong());
  }

  private void refreshed() {
    refreshedAt = System.nanoTime();
    if (!closed) {
      poll = loop.schedule(POLL, () -> refresh(() -> {}));
    }
    List<Runnable> waiting = List.copyOf(waiters);
    waiters.clear();
    waiting.forEach(Runnable::run);
  }

  void close() {
    closed = true;
    poll.cancel();
    List.copyOf(nodes.values()).forEach(Node::close);
    List.copyOf(sentinels.values()).forEach(Node::close);
  }
}
