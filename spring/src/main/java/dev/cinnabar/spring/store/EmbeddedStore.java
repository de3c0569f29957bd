package dev.cinnabar.spring.store;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.backend.lettuce.ServerSettings;
import dev.cinnabar.backend.lettuce.ServerSettings.Kind;
import dev.cinnabar.backend.lettuce.ServerSettings.Login;
import dev.cinnabar.backend.lettuce.ServerSettings.Node;
import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.server.Server;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The engine in this process. Recipes call it directly. Spring Data Redis reaches it through a
 * random loopback port, whose password is made at each start and exists only in memory.
 */
final class EmbeddedStore implements Store {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int SECRET_BYTES = 32;
  private static final Set<String> RESERVED =
      Set.of("dir", "bind", "port", "tls-port", "requirepass", "user", "aclfile");

  private final @Nullable Path directory;
  private final String secret = newSecret();
  private final Engine engine;
  private final Server server;

  /** Without a directory, the data is in memory only. */
  EmbeddedStore(
      @Nullable Path directory, Map<String, String> directives, @Nullable EngineClock clock) {
    this.directory = directory;
    Engine.Builder builder = Engine.builder().set("bind", LOOPBACK).set("requirepass", secret);
    if (directory != null) {
      builder.directory(directory);
    }
    if (clock != null) {
      builder.clock(clock);
    }
    directives.forEach((name, value) -> builder.set(requireFree(name), value));
    engine = builder.start();
    try {
      server = Server.start(engine, 0);
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  private static String newSecret() {
    byte[] secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }

  private static String requireFree(String directive) {
    if (RESERVED.contains(directive.toLowerCase(Locale.ROOT))) {
      throw new IllegalArgumentException(
          "cinnabar.engine."
              + directive
              + " cannot be set: the engine serves only this application, from the directory that"
              + " cinnabar.uri or cinnabar.directory names. To share one, run 'cinnabar serve'");
    }
    return directive;
  }

  Engine engine() {
    return engine;
  }

  @Override
  public Cinnabar.Builder builder() {
    return Cinnabar.builder(engine);
  }

  @Override
  public Optional<ServerSettings> forSpringData() {
    List<Node> nodes = List.of(new Node(LOOPBACK, server.port()));
    return Optional.of(
        new ServerSettings(
            Kind.STANDALONE, nodes, false, 0, new Login("", secret), "", Login.NONE));
  }

  @Override
  public void close() {
    try {
      server.close();
    } finally {
      engine.close();
    }
  }

  @Override
  public String toString() {
    return "the engine in this process, "
        + (directory == null ? "in memory only" : "stored in " + directory.toAbsolutePath());
  }
}
