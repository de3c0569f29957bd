package dev.cinnabar.cli;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cli.tool.Address;
import dev.cinnabar.cli.tool.FrozenDirectory;
import dev.cinnabar.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store that a URI names, to be opened any number of times. It must exist already. */
final class Target implements AutoCloseable {
  static final String HELP =
      "redis://HOST:PORT, redis-sentinel://..., redis-cluster://... or file:PATH";

  private final Supplier<Cinnabar.Builder> builders;
  private final boolean hasLogin;
  private final @Nullable Engine engine;
  private final @Nullable FrozenDirectory frozen;

  private Target(Address server) {
    builders = server::builder;
    hasLogin = server.hasLogin();
    engine = null;
    frozen = null;
  }

  private Target(Engine engine, @Nullable FrozenDirectory frozen) {
    builders = () -> Cinnabar.builder(engine);
    hasLogin = false;
    this.engine = engine;
    this.frozen = frozen;
  }

  /** Opens a directory as a server would. */
  static Target toChange(String uri) throws IOException {
    return open(uri, true);
  }

  /** Leaves every file of a directory as it is. */
  static Target toRead(String uri) throws IOException {
    return open(uri, false);
  }

  private static Target open(String uri, boolean writes) throws IOException {
    if (uri.strip().equalsIgnoreCase("mem:")) {
      return new Target(Engine.inMemory(), null);
    }
    Address address = Address.parse("The URI", uri);
    Path directory = address.path();
    if (directory == null) {
      return new Target(address);
    }
    if (!Files.isDirectory(directory)) {
      throw new IllegalArgumentException("There is no directory " + directory.toAbsolutePath());
    }
    if (writes) {
      return new Target(Engine.open(directory), null);
    }
    FrozenDirectory.requireData(directory);
    FrozenDirectory frozen = new FrozenDirectory(directory);
    try {
      return new Target(frozen.load(), frozen);
    } catch (IOException | RuntimeException e) {
      frozen.close();
      throw e;
    }
  }

  Cinnabar.Builder builder() {
    return builders.get();
  }

  boolean hasLogin() {
    return hasLogin;
  }

  boolean isServer() {
    return engine == null;
  }

  @Override
  public void close() throws IOException {
    try (frozen) {
      if (engine != null) {
        engine.close();
      }
    }
  }
}
