package dev.cinnabar.benchmarks.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A server program that takes {@code redis-server}'s flags.
 *
 * @param name its product and version, as it reports them
 */
public record Program(String name, List<String> command) {
  /** Cinnabar and Valkey also report a version of Redis, so that comes last. */
  private static final List<String> PRODUCTS = List.of("Cinnabar", "Valkey", "Redis");

  /** Runs a command once to learn its name. That also lets a launcher build, off the clock. */
  public static Program identify(List<String> words, Path parent) throws IOException {
    List<String> command = new ArrayList<>(words);
    if (command.get(0).contains("/")) {
      // Servers run in a directory of their own.
      command.set(0, Path.of(command.get(0)).toAbsolutePath().toString());
    }
    Program unnamed = new Program(String.join(" ", words), command);
    try (Server server = new Server(unnamed, Server.MEMORY_ONLY, parent)) {
      for (String product : PRODUCTS) {
        String version = server.info("server").get(product.toLowerCase(Locale.ROOT) + "_version");
        if (version != null) {
          return new Program(product + " " + version, command);
        }
      }
    }
    return unnamed;
  }
}
