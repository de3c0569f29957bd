package dev.cinnabar.spring.store;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.util.ClassUtils;

/** What an application has said about its Redis, in properties or beans. It creates no bean. */
final class SpringDataSettings {
  private static final List<String> ADDRESS =
      List.of("url", "host", "port", "sentinel.nodes", "cluster.nodes", "masterreplica.nodes");
  private static final List<String> ACCESS =
      List.of("username", "password", "database", "ssl.bundle", "sentinel.master");

  /** Named as text, since each line of Boot has its own interface for connection details. */
  private static final List<String> BEAN_TYPES =
      List.of(
          RedisConnectionFactory.class.getName(),
          RedisConfiguration.class.getName(),
          "org.springframework.boot.autoconfigure.data.redis.RedisConnectionDetails",
          "org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails");

  private final Binder binder;
  private final ConfigurableListableBeanFactory beans;

  SpringDataSettings(Environment environment, ConfigurableListableBeanFactory beans) {
    binder = Binder.get(environment);
    this.beans = beans;
  }

  /** Whether they say where a server is. */
  boolean nameAddress() {
    return ADDRESS.stream().anyMatch(this::isSet) || hasOwnBean();
  }

  /** Whether they mean a real server: a password alone means the one at Boot's default address. */
  boolean describeServer() {
    return nameAddress()
        || ACCESS.stream().anyMatch(this::isSet)
        || binder.bind("spring.data.redis.ssl.enabled", Boolean.class).orElseGet(() -> false);
  }

  /** Empty if none is named. */
  String sslBundle() {
    return binder.bind("spring.data.redis.ssl.bundle", String.class).orElseGet(() -> "");
  }

  private boolean isSet(String property) {
    return binder
        .bind("spring.data.redis." + property, Bindable.listOf(String.class))
        .orElseGet(List::of)
        .stream()
        .anyMatch(value -> !value.isBlank());
  }

  private boolean hasOwnBean() {
    return BEAN_TYPES.stream().flatMap(this::beansOf).anyMatch(name -> !isBootDefault(name));
  }

  private Stream<String> beansOf(String type) {
    ClassLoader loader = getClass().getClassLoader();
    return ClassUtils.isPresent(type, loader)
        ? Arrays.stream(
            beans.getBeanNamesForType(ClassUtils.resolveClassName(type, loader), true, false))
        : Stream.empty();
  }

  private boolean isBootDefault(String name) {
    String maker =
        beans.containsBeanDefinition(name)
            ? beans.getBeanDefinition(name).getFactoryBeanName()
            : null;
    return maker != null && maker.startsWith("org.springframework.boot.");
  }
}
