package dev.cinnabar.engine.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A new engine and a real Redis of its own, since users outlive {@code FLUSHALL}, each with any
 * number of named clients.
 *
 * <p>Redis 7.0 words its denials differently, leaves {@code sanitize-payload} out and describes
 * command rules in its own order. Against it, a denial is compared by its code alone, and a
 * description not at all.
 */
final class AccessTwins implements AutoCloseable {
  private static final Resp HUNG_UP = Resp.scalar('-', "hung up");

  private record Pair(Wire ours, Wire theirs) {}

  private final ServerProcess redis = ServerProcess.redis();
  private final boolean current = redis.isAtLeast(7, 4);
  private final Engine engine = Engine.inMemory();
  private final Map<String, Pair> clients = new HashMap<>();

  boolean redisIsCurrent() {
    return current;
  }

  /**
   * Compares a command for each line. A line such as {@code ann: GET k} is sent by that client, any
   * other by an administrator. {@code _} stands for a space within an argument. A line that ends in
   * {@code ...} is not waited for, and the command {@code ?} reads what has come.
   */
  void run(String lines) {
    for (String line : lines.lines().toList()) {
      String[] parts = line.matches("\\w+: .*") ? line.split(": ", 2) : new String[] {"root", line};
      Pair pair = client(parts[0]);
      Object[] args =
          Arrays.stream(parts[1].replace(" ...", "").split(" ", -1))
              .map(word -> word.replaceAll("(?<![a-z])_|_(?![a-z])", " "))
              .toArray();
      if (!parts[1].equals("?")) {
        send(pair, args);
      }
      if (!line.endsWith(" ...")) {
        compare(pair, line, reply -> relaxed(args, reply));
      }
    }
  }

  /** Compares the administrator's replies, and gives the engine's. */
  Resp same(Object... args) {
    return sameAfter(reply -> relaxed(args, reply), args);
  }

  Resp sameAfter(UnaryOperator<Resp> relaxation, Object... args) {
    send(client("root"), args);
    return compare(client("root"), Arrays.toString(args), relaxation);
  }

  /** Returns once Redis, which reads its sockets in any order, has blocked a client. */
  void awaitBlockedClient() {
    Wire wire = client("root").theirs();
    await().until(() -> wire.call("INFO", "clients").text().contains("blocked_clients:1"));
  }

  private Pair client(String name) {
    return clients.computeIfAbsent(
        name, unused -> new Pair(new EngineWire(engine), redis.connect()));
  }

  private static void send(Pair pair, Object[] args) {
    pair.theirs().send(args);
    pair.ours().send(args);
  }

  private static Resp compare(Pair pair, String what, UnaryOperator<Resp> relaxation) {
    Resp actual = read(pair.ours());
    assertThat(relaxation.apply(actual)).as(what).isEqualTo(relaxation.apply(read(pair.theirs())));
    return actual;
  }

  private static Resp read(Wire wire) {
    try {
      return wire.read();
    } catch (UncheckedIOException closed) {
      return HUNG_UP;
    }
  }

  private Resp relaxed(Object[] args, Resp reply) {
    String command = args.length < 2 ? "" : args[0] + " " + args[1];
    if (args[0].equals("HELLO") && !reply.isError()) {
      return reply.get(5); // The protocol. The version and the client's id are each server's own.
    } else if (current) {
      return reply;
    }
    return switch (command) {
      case "ACL GETUSER", "ACL LIST" -> Resp.scalar(reply.type(), "");
      case "ACL DRYRUN" -> reply.type() == '$' ? Resp.scalar('$', "denied") : reply;
      default -> withoutDenialTexts(reply);
    };
  }

  private static Resp withoutDenialTexts(Resp reply) {
    String text = reply.text().replaceFirst("(NOPERM|NOAUTH|ERR(?= ACL| The user)) .*", "$1");
    List<Resp> items = reply.items().stream().map(AccessTwins::withoutDenialTexts).toList();
    return new Resp(reply.type(), text, items);
  }

  @Override
  public void close() {
    clients.values().forEach(pair -> pair.theirs().close());
    engine.close();
    redis.close();
  }
}
