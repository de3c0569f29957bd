package dev.cinnabar.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.testing.RedisCluster;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A namespace on real servers, which belong to the caller. */
public class RedisStore extends Store {
  private final String uri;
  private final List<ServerProcess> primaries;

  RedisStore(String uri, List<ServerProcess> primaries) {
    this.uri = uri;
    this.primaries = primaries;
  }

  public static RedisStore on(ServerProcess server) {
    return new RedisStore(uriOf(server.port()), List.of(server));
  }

  public static RedisStore on(RedisCluster cluster) {
    return new RedisStore(cluster.uri(), cluster.primaries());
  }

  static String uriOf(int port) {
    return "redis://127.0.0.1:" + port;
  }

  /** Where this store's clients connect. Another process also needs the {@link #namespace}. */
  public String uri() {
    return uri;
  }

  @Override
  Cinnabar.Builder builder() {
    return Cinnabar.builder(uri);
  }

  @Override
  Map<String, Long> millisToLive(String glob) {
    Map<String, Long> keys = new HashMap<>();
    for (ServerProcess primary : primaries) {
      try (Wire wire = primary.connect()) {
        for (String key : wire.call("KEYS", glob).texts()) {
          keys.put(new String(key.getBytes(ISO_8859_1), UTF_8), wire.call("PTTL", key).asLong());
        }
      }
    }
    return keys;
  }

  @Override
  public Instant now() {
    return Instant.now();
  }
}
