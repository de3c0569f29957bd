package dev.cinnabar.cli.soak;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** So many connections in database 1, of which most come and go, and a tenth stay throughout. */
final class Visitors implements AutoCloseable {
  private enum Role {
    WORKER,
    LISTENER,
    TRACKER,
    PREFIX_TRACKER,
    WAITER
  }

  private static final List<Role> CAST =
      List.of(
          Role.WORKER,
          Role.WORKER,
          Role.WORKER,
          Role.WORKER,
          Role.WORKER,
          Role.LISTENER,
          Role.TRACKER,
          Role.PREFIX_TRACKER,
          Role.WAITER);
  private static final String LARGE = "x".repeat(200_000);

  private final int port;
  private final Random random;
  private final Client host;
  private final List<Visitor> present = new ArrayList<>();
  private long names;

  Visitors(int port, int count, long seed) throws IOException {
    this.port = port;
    random = new Random(seed);
    host = new Client(port);
    host.run("SELECT 1");
    for (int few = 0; few < Errands.FEW; few++) {
      host.run(freshWords().apply(Errands.FURNISH.replace("$few", Integer.toString(few))));
    }
    for (int seat = 0; seat < count; seat++) {
      present.add(new Visitor(seat));
    }
  }

  /** One visitor runs an errand, or leaves and is replaced. */
  void step() throws IOException {
    int seat = random.nextInt(present.size());
    if (seat >= present.size() / 10 && random.nextInt(4) == 0) {
      present.get(seat).leave();
      present.set(seat, new Visitor(seat));
    } else {
      present.get(seat).act();
    }
  }

  private UnaryOperator<String> freshWords() {
    String name = Long.toString(++names);
    String few = Integer.toString(random.nextInt(Errands.FEW));
    String ttl = Integer.toString(1 + random.nextInt(500));
    String text = LARGE.substring(0, 1 + random.nextInt(random.nextInt(50) == 0 ? 100_000 : 400));
    return pipeline ->
        pipeline
            .replace("$key", "key:$n:")
            .replace("$n", name)
            .replace("$few", few)
            .replace("$ttl", ttl)
            .replace("$text", text)
            .replace("$large", LARGE);
  }

  private <T> T anyOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public void close() {
    present.forEach(visitor -> visitor.client.close());
    host.close();
  }

  private final class Visitor {
    private final Client client = new Client(port);
    private final Role role;
    private @Nullable Runnable endWait;

    Visitor(int seat) throws IOException {
      role = CAST.get(seat % CAST.size());
      boolean tracks = role == Role.TRACKER || role == Role.PREFIX_TRACKER;
      client.run("HELLO " + (tracks || random.nextBoolean() ? 3 : 2) + "; SELECT 1");
      act();
    }

    void act() {
      UnaryOperator<String> words = freshWords();
      switch (role) {
        case WORKER -> client.run(words.apply(anyOf(Errands.WORK)));
        case LISTENER -> client.run(words.apply(anyOf(Errands.LISTEN)));
        case TRACKER -> client.run(words.apply(anyOf(Errands.TRACK)));
        case PREFIX_TRACKER -> client.run(words.apply(anyOf(Errands.TRACK_PREFIXES)));
        case WAITER -> waitAgain(words);
      }
    }

    private void waitAgain(UnaryOperator<String> words) {
      if (endWait != null) {
        endWait.run();
      }
      Errands.Wait wait = anyOf(Errands.WAITS);
      client.send(words.apply(wait.call()));
      endWait =
          () -> {
            host.run(words.apply(wait.wake()));
            client.run(words.apply("DEL $key $key:2"));
          };
    }

    void leave() throws IOException {
      if (random.nextInt(5) == 0) {
        client.sendTorn(freshWords().apply("SET $key $text"));
      } else {
        client.send(freshWords().apply(anyOf(Errands.LAST_WORDS)));
      }
      if (random.nextBoolean()) {
        client.reset();
      } else {
        client.close();
      }
    }
  }
}
