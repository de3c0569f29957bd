package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisURI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A remote store's URI in parts, for modules that exchange them with another client's settings. Its
 * text shows no password.
 *
 * @param primaryName empty unless the nodes are sentinels
 */
public record ServerSettings(
    Kind kind,
    List<Node> nodes,
    boolean tls,
    int database,
    Login login,
    String primaryName,
    Login sentinelLogin) {

  /** What the nodes are. */
  public enum Kind {
    STANDALONE,
    SENTINEL,
    CLUSTER
  }

  /** Its text is {@code HOST:PORT}, with an IPv6 address in brackets. */
  public record Node(String host, int port) {
    @Override
    public String toString() {
      return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  /** Each part is empty if there is none. */
  public record Login(String user, String password) {
    public static final Login NONE = new Login("", "");

    private static Login of(RedisURI uri) {
      RedisCredentials given = uri.getCredentialsProvider().resolveCredentials().block();
      return given == null || !given.hasPassword()
          ? NONE
          : new Login(Objects.toString(given.getUsername(), ""), new String(given.getPassword()));
    }

    @Override
    public String toString() {
      return user + ":***";
    }
  }

  public static ServerSettings parse(String uri) {
    Servers servers = Servers.parse(uri);
    Servers.Address first = servers.seeds.get(0);
    RedisURI node = servers.node(first);
    return new ServerSettings(
        Kind.valueOf(servers.kind.name()),
        servers.seeds.stream().map(seed -> new Node(seed.host(), seed.port())).toList(),
        node.isSsl(),
        node.getDatabase(),
        Login.of(node),
        servers.primaryName,
        Login.of(servers.sentinel(first)));
  }

  /** The URI, with its passwords. */
  public String uri() {
    StringBuilder uri = new StringBuilder(tls ? "rediss" : "redis");
    if (kind != Kind.STANDALONE) {
      uri.append('-').append(kind.name().toLowerCase(Locale.ROOT));
    }
    uri.append("://");
    if (!login.equals(Login.NONE)) {
      uri.append(encode(login.user)).append(':').append(encode(login.password)).append('@');
    }
    uri.append(String.join(",", nodes.stream().map(Node::toString).toList()));
    if (database != 0) {
      uri.append('/').append(database);
    }
    return kind == Kind.SENTINEL ? uri + sentinelOptions() : uri.toString();
  }

  private String sentinelOptions() {
    String options = "?sentinelMasterId=" + encode(primaryName);
    if (!sentinelLogin.user.isEmpty()) {
      options += "&sentinelUsername=" + encode(sentinelLogin.user);
    }
    if (!sentinelLogin.password.isEmpty()) {
      options += "&sentinelPassword=" + encode(sentinelLogin.password);
    }
    return options;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  @Override
  public String toString() {
    return Servers.parse(uri()).toString();
  }
}
