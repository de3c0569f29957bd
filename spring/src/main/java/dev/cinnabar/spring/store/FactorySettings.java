package dev.cinnabar.spring.store;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.backend.lettuce.ServerSettings;
import dev.cinnabar.backend.lettuce.ServerSettings.Kind;
import dev.cinnabar.backend.lettuce.ServerSettings.Login;
import dev.cinnabar.backend.lettuce.ServerSettings.Node;
import io.lettuce.core.ClientOptions;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisNode;
import org.springframework.data.redis.connection.RedisPassword;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Where a connection factory connects. Boot has merged URL, properties and connection details into
 * it, so recipes and templates cannot disagree.
 */
record FactorySettings(ServerSettings servers, Optional<ClientOptions> lettuceOptions) {
  static FactorySettings of(RedisConnectionFactory factory) {
    if (factory instanceof LettuceConnectionFactory lettuce) {
      return new FactorySettings(
          servers(factory, lettuce.getStandaloneConfiguration(), lettuce.isUseSsl()),
          lettuce.getClientConfiguration().getClientOptions());
    }
    if (factory instanceof JedisConnectionFactory jedis) {
      return new FactorySettings(
          servers(factory, jedis.getStandaloneConfiguration(), jedis.isUseSsl()), Optional.empty());
    }
    throw unreadable("the connection factory is a " + factory.getClass().getName());
  }

  static IllegalStateException unreadable(String reason) {
    return new IllegalStateException(
        "Cinnabar cannot tell where the application's Redis is, as "
            + reason
            + ": set cinnabar.uri");
  }

  private static ServerSettings servers(
      RedisConnectionFactory factory,
      @Nullable RedisStandaloneConfiguration standalone,
      boolean tls) {
    // No getter shows a static list of replicas: such a factory claims to use localhost.
    Object given = new DirectFieldAccessor(factory).getPropertyValue("configuration");
    if (given instanceof RedisClusterConfiguration cluster) {
      Login login = login(cluster.getUsername(), cluster.getPassword());
      return new ServerSettings(
          Kind.CLUSTER, nodes(cluster.getClusterNodes()), tls, 0, login, "", Login.NONE);
    }
    if (given instanceof RedisSentinelConfiguration sentinel) {
      return new ServerSettings(
          Kind.SENTINEL,
          nodes(sentinel.getSentinels()),
          tls,
          sentinel.getDatabase(),
          login(sentinel.getUsername(), sentinel.getPassword()),
          requireNonNull(requireNonNull(sentinel.getMaster()).getName()),
          login(sentinel.getSentinelUsername(), sentinel.getSentinelPassword()));
    }
    if (given != null && !(given instanceof RedisStandaloneConfiguration)) {
      throw unreadable("its connection factory has a " + given.getClass().getSimpleName());
    }
    RedisStandaloneConfiguration one = requireNonNull(standalone);
    return new ServerSettings(
        Kind.STANDALONE,
        List.of(new Node(one.getHostName(), one.getPort())),
        tls,
        one.getDatabase(),
        login(one.getUsername(), one.getPassword()),
        "",
        Login.NONE);
  }

  private static List<Node> nodes(Collection<RedisNode> nodes) {
    return nodes.stream()
        .map(node -> new Node(requireNonNull(node.getHost()), requireNonNull(node.getPort())))
        .toList();
  }

  private static Login login(@Nullable String user, RedisPassword password) {
    return password.isPresent()
        ? new Login(Objects.toString(user, ""), new String(password.get()))
        : Login.NONE;
  }
}
