package dev.cinnabar.backend.lettuce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cinnabar.backend.Access;
import dev.cinnabar.step.Command;
import io.lettuce.core.RedisURI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A remote store as its URI names it. Neither its errors nor its text show a password. */
public final class Servers {
  enum Kind {
    STANDALONE,
    SENTINEL,
    CLUSTER
  }

  record Address(String host, int port) {
    /** A node that this one has named. One that does not know its host shares this one's. */
    Address peer(String named, int namedPort) {
      return new Address(named.isEmpty() ? host : named, namedPort);
    }

    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  /** A password may hold any character, so the last {@code @} ends it. */
  private static final Pattern URI =
      Pattern.compile(
          "(?is)redis(?<tls>s)?(?:-(?<kind>sentinel|cluster))?://(?:(?<login>.*)@)?(?<hosts>[^/?#]*)"
              + "(?:/(?<database>[^?#]*))?(?:\\?(?<options>[^#]*))?(?:#(?<primary>.*))?");

  private static final Pattern HOST =
      Pattern.compile("(?:\\[([0-9a-fA-F:.]+)]|([\\w.-]+))(?::([0-9]{1,5}))?");

  private static final String DEFAULT_USER = "default";

  /** Lettuce logs in only with a password, and a user who needs none takes any. */
  private static final String ANY_PASSWORD = "nopass";

  final Kind kind;
  final List<Address> seeds;
  final String primaryName;

  private final String uri;
  private final String shown;
  private final boolean tls;
  private final int database;
  private final Access.Login login;
  private final Map<String, String> options = new HashMap<>();

  private Servers(String uri, Access access) {
    this.uri = uri;
    shown =
        uri.replaceFirst("(?is)([?&]\\w*pass\\w*=|pass\\w*=(?!.*@)).*", "$1***")
            .replaceFirst("(?s)^([\\w+-]*:/+)?.*@", "$1***@");
    Matcher parts = URI.matcher(uri);
    if (!parts.matches()) {
      throw bad(
          "must be mem:, or start with file:, redis://, rediss://, redis-sentinel:// or redis-cluster://");
    }
    String named = parts.group("kind");
    kind = named == null ? Kind.STANDALONE : Kind.valueOf(named.toUpperCase(Locale.ROOT));
    tls = parts.group("tls") != null;
    login =
        Objects.requireNonNullElse(
            access.login(), login(Objects.toString(parts.group("login"), "")));
    seeds = Arrays.stream(parts.group("hosts").split(",", -1)).map(this::address).toList();
    if (kind == Kind.STANDALONE && seeds.size() > 1) {
      throw bad("names several hosts, which needs redis-cluster:// or redis-sentinel://");
    }
    database =
        database(
            Objects.toString(access.database(), Objects.toString(parts.group("database"), "")));
    readOptions(Objects.toString(parts.group("options"), ""));
    primaryName =
        options.getOrDefault(
            "sentinelMasterId", decode(Objects.toString(parts.group("primary"), "")));
    if (primaryName.isEmpty() == (kind == Kind.SENTINEL)) {
      throw bad("must end with #PRIMARY-NAME if it is for Sentinel, and only then");
    }
  }

  public static Servers parse(String uri) {
    return new Servers(uri, new Access(null, null));
  }

  public Servers with(Access access) {
    return new Servers(uri, access);
  }

  private Access.Login login(String text) {
    int colon = text.indexOf(':');
    return new Access.Login(
        decode(text.substring(0, Math.max(colon, 0))), decode(text.substring(colon + 1)));
  }

  private Address address(String text) {
    Matcher host = HOST.matcher(text);
    if (!host.matches()) {
      throw bad("needs HOST or HOST:PORT after the //");
    }
    int usual = kind == Kind.SENTINEL ? 26379 : 6379;
    int port = host.group(3) == null ? usual : Integer.parseInt(host.group(3));
    if (port < 1 || port > 65535) {
      throw bad("needs a port from 1 to 65535");
    }
    return new Address(host.group(1) == null ? host.group(2) : host.group(1), port);
  }

  private int database(String text) {
    if (!text.matches(kind == Kind.CLUSTER ? "0?" : "[0-9]{0,9}")) {
      throw bad("needs the number of a database after the /, and on Cluster that is 0");
    }
    return text.isEmpty() ? 0 : Integer.parseInt(text);
  }

  private void readOptions(String query) {
    for (String option : query.isEmpty() ? new String[0] : query.split("&", -1)) {
      if (kind != Kind.SENTINEL || !option.matches("sentinel(MasterId|Username|Password)=.+")) {
        throw bad(
            "has an unknown option: only Sentinel has any, which are sentinelMasterId, sentinelUsername and sentinelPassword");
      }
      int equals = option.indexOf('=');
      options.put(option.substring(0, equals), decode(option.substring(equals + 1)));
    }
  }

  private String decode(String text) {
    if (Pattern.compile("%(?!\\p{XDigit}{2})").matcher(text).find()) {
      throw bad("has a % that starts no escape: write it as %25");
    }
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private IllegalArgumentException bad(String reason) {
    return new IllegalArgumentException("The URI '" + shown + "' " + reason);
  }

  /** How to connect to a node that holds data. */
  RedisURI node(Address address) {
    return uri(address, login.user(), login.password()).withDatabase(database).build();
  }

  /** The command that repeats a node's login. */
  byte[][] auth() {
    return Command.encode(
        "AUTH", login.user().isEmpty() ? DEFAULT_USER : login.user(), login.password());
  }

  RedisURI sentinel(Address address) {
    String user = options.getOrDefault("sentinelUsername", "");
    return uri(address, user, options.getOrDefault("sentinelPassword", "")).build();
  }

  private RedisURI.Builder uri(Address address, String user, String password) {
    RedisURI.Builder uri = RedisURI.Builder.redis(address.host(), address.port()).withSsl(tls);
    if (!user.isEmpty() && !(user.equals(DEFAULT_USER) && password.isEmpty())) {
      return uri.withAuthentication(
          user, (password.isEmpty() ? ANY_PASSWORD : password).toCharArray());
    }
    return password.isEmpty() ? uri : uri.withPassword(password.toCharArray());
  }

  @Override
  public String toString() {
    return shown;
  }
}
