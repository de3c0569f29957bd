package dev.cinnabar.spring.store;

import dev.cinnabar.backend.lettuce.ServerSettings;
import dev.cinnabar.engine.time.EngineClock;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.SslOptions;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.util.StringUtils;

/**
 * Takes {@code cinnabar.uri}, or else the application's Redis, or else the engine. It chooses when
 * beans are made and not by conditions, which would miss what tests register late.
 */
final class StoreChoice {
  /** The name of the bean that a test's context has. */
  static final String TEST_MARK = "cinnabarTestMark";

  private static final String FILE = "file:";

  private final CinnabarProperties properties;
  private final ConfigurableListableBeanFactory beans;
  private final SpringDataSettings springData;

  StoreChoice(
      CinnabarProperties properties,
      Environment environment,
      ConfigurableListableBeanFactory beans) {
    this.properties = properties;
    this.beans = beans;
    springData = new SpringDataSettings(environment, beans);
  }

  Store open() {
    String uri = uri();
    if (uri.isEmpty()) {
      if (springData.describeServer()) {
        return new RemoteStore(() -> factory().servers(), this::inheritedTlsOptions, false);
      }
      return engine(
          beans.containsBean(TEST_MARK)
              ? null
              : directory("cinnabar.directory", properties.directory()));
    }
    if (uri.equalsIgnoreCase("mem:")) {
      return engine(null);
    }
    if (StringUtils.startsWithIgnoreCase(uri, FILE)) {
      return engine(directory("cinnabar.uri", uri.substring(FILE.length())));
    }
    ServerSettings servers = ServerSettings.parse(uri);
    return new RemoteStore(
        () -> servers, () -> tlsOptions(properties.sslBundle()), !springData.nameAddress());
  }

  /** The reason for the choice, to follow its name in the log. */
  String explain(Store store) {
    if (uri().isEmpty()) {
      return store instanceof RemoteStore
          ? "as Spring Data Redis does"
          : "as neither cinnabar.uri nor spring.data.redis names a server";
    }
    return store instanceof EmbeddedStore && springData.describeServer()
        ? "as cinnabar.uri says, which overrides spring.data.redis"
        : "as cinnabar.uri says";
  }

  private String uri() {
    return Objects.toString(properties.uri(), "").strip();
  }

  private static Path directory(String property, String path) {
    if (path.isBlank()) {
      throw new IllegalArgumentException(property + " needs the name of a directory");
    }
    return Path.of(path);
  }

  private Store engine(@Nullable Path directory) {
    EngineClock clock = beans.getBeanProvider(EngineClock.class).getIfAvailable();
    return new EmbeddedStore(directory, properties.engine(), clock);
  }

  private FactorySettings factory() {
    RedisConnectionFactory factory =
        beans.getBeanProvider(RedisConnectionFactory.class).getIfUnique();
    if (factory == null) {
      throw FactorySettings.unreadable("there is no single or primary RedisConnectionFactory");
    }
    return FactorySettings.of(factory);
  }

  private Optional<ClientOptions> inheritedTlsOptions() {
    return tlsOptions(properties.sslBundle())
        .or(() -> factory().lettuceOptions())
        .or(() -> tlsOptions(springData.sslBundle()));
  }

  private Optional<ClientOptions> tlsOptions(@Nullable String bundleName) {
    if (bundleName == null || bundleName.isBlank()) {
      return Optional.empty();
    }
    SslBundle bundle = beans.getBean(SslBundles.class).getBundle(bundleName);
    SslOptions.Builder tls =
        SslOptions.builder()
            .keyManager(bundle.getManagers().getKeyManagerFactory())
            .trustManager(bundle.getManagers().getTrustManagerFactory());
    Optional.ofNullable(bundle.getOptions().getCiphers()).ifPresent(tls::cipherSuites);
    Optional.ofNullable(bundle.getOptions().getEnabledProtocols()).ifPresent(tls::protocols);
    return Optional.of(ClientOptions.builder().sslOptions(tls.build()).build());
  }
}
