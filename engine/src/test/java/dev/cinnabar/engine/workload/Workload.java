package dev.cinnabar.engine.workload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cinnabar.engine.command.stream.RandomCommands;
import dev.cinnabar.engine.support.Grammar;
import dev.cinnabar.engine.support.Twins;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A seeded sequence of commands over all types: alone, in transactions and in scripts. */
public final class Workload {
  static final String SCRIPT = resource("relay.lua");
  static final String LIBRARY =
      "#!lua name=relay\nredis.register_function('relay', function(_, ARGV)\n" + SCRIPT + "end)";

  /**
   * A snapshot packs a stream's blocks anew, which a trim with {@code ~} can tell. So the two
   * streams that are trimmed like that start again.
   */
  static final List<Request> AFTER_RESTART =
      Stream.of("SELECT 1", "DEL s t", "SELECT 0", "DEL s t")
          .map(line -> Request.of(Wire.words(line)))
          .toList();

  private final Random random;
  private final RandomCommands consumerGroups;
  private final Grammar flood;
  private final Grammar ebb;
  private Grammar grammar;

  Workload(long seed) {
    random = new Random(seed);
    consumerGroups = new RandomCommands(random.nextLong(), Twins.REDIS_IS_CURRENT);
    String newer = Twins.REDIS_IS_CURRENT ? resource("commands-7.4.txt") : "";
    flood = new Grammar(random.nextLong(), rules("flood") + newer);
    ebb = new Grammar(random.nextLong(), rules("ebb") + newer);
    grammar = flood;
  }

  /** The grammar, with collections that grow ({@code flood}) or shrink ({@code ebb}). */
  public static String rules(String tide) {
    return resource("commands.txt") + "tide = $" + tide + "\n";
  }

  /** Whether the large collections grow or shrink from now on. */
  void setGrowing(boolean growing) {
    grammar = growing ? flood : ebb;
  }

  /** At least that many requests, which leave no transaction open. */
  List<Request> next(int count) {
    List<Request> requests = new ArrayList<>();
    while (requests.size() < count) {
      switch (random.nextInt(40)) {
        case 0 -> addTransaction(requests);
        case 1 -> requests.add(script("FCALL", "relay"));
        case 2 -> requests.add(script("EVAL", SCRIPT));
        case 3, 4, 5 -> requests.add(Request.of(Wire.words(consumerGroups.next())));
        default -> requests.add(Request.of(grammar.next("alone")));
      }
    }
    return requests;
  }

  private void addTransaction(List<Request> requests) {
    List<Request> queued = several("queued");
    requests.add(Request.of("MULTI"));
    requests.addAll(queued);
    requests.add(
        random.nextInt(20) == 0
            ? Request.of("DISCARD")
            : new Request(new Object[] {"EXEC"}, queued));
  }

  private Request script(String command, String script) {
    List<Request> parts = several("scripted");
    List<Object> words = new ArrayList<>(List.of(command, script, 0, random.nextInt(2, 4)));
    for (Request part : parts) {
      words.add(part.words().length);
      words.addAll(List.of(part.words()));
    }
    return new Request(words.toArray(), parts);
  }

  private List<Request> several(String rule) {
    return Stream.generate(() -> Request.of(grammar.next(rule)))
        .limit(random.nextInt(1, 7))
        .toList();
  }

  private static String resource(String name) {
    try (InputStream in = Workload.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
