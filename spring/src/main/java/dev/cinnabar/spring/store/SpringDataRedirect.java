package dev.cinnabar.spring.store;

import dev.cinnabar.backend.lettuce.ServerSettings;
import dev.cinnabar.backend.lettuce.ServerSettings.Login;
import dev.cinnabar.backend.lettuce.ServerSettings.Node;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Writes the store's address into Boot's Redis properties once they are bound. Boot then builds its
 * usual connection factory, with the application's client, pool and timeouts, and the secret never
 * enters the environment. The properties are set by name, as each line of Boot has its own class.
 */
final class SpringDataRedirect implements BeanPostProcessor {
  static final String STORE = "cinnabarStore";

  private static final Set<String> PROPERTIES_CLASSES =
      Set.of(
          "org.springframework.boot.autoconfigure.data.redis.RedisProperties",
          "org.springframework.boot.data.redis.autoconfigure.DataRedisProperties");

  private final ConfigurableListableBeanFactory beans;

  SpringDataRedirect(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (PROPERTIES_CLASSES.contains(bean.getClass().getName())) {
      Store store = beans.getBean(STORE, Store.class);
      // So whatever uses Spring Data Redis is destroyed while the store is still open.
      beans.registerDependentBean(STORE, name);
      store.forSpringData().ifPresent(servers -> write(servers, new BeanWrapperImpl(bean)));
    }
    return bean;
  }

  private void write(ServerSettings servers, BeanWrapper properties) {
    properties.setAutoGrowNestedPaths(true);
    Stream.of("url", "sentinel", "cluster", "masterreplica")
        .filter(properties::isWritableProperty)
        .forEach(name -> properties.setPropertyValue(name, null));
    properties.setPropertyValue("database", servers.database());
    writeLogin(properties, "", servers.login());
    properties.setPropertyValue("ssl.enabled", servers.tls());
    String bundle = beans.getBean(CinnabarProperties.class).sslBundle();
    properties.setPropertyValue("ssl.bundle", servers.tls() ? bundle : null);
    List<String> nodes = servers.nodes().stream().map(Node::toString).toList();
    switch (servers.kind()) {
      case STANDALONE -> {
        properties.setPropertyValue("host", servers.nodes().get(0).host());
        properties.setPropertyValue("port", servers.nodes().get(0).port());
      }
      case SENTINEL -> {
        properties.setPropertyValue("sentinel.master", servers.primaryName());
        properties.setPropertyValue("sentinel.nodes", nodes);
        writeLogin(properties, "sentinel.", servers.sentinelLogin());
      }
      case CLUSTER -> properties.setPropertyValue("cluster.nodes", nodes);
    }
  }

  private static void writeLogin(BeanWrapper properties, String prefix, Login login) {
    properties.setPropertyValue(prefix + "username", nullIfEmpty(login.user()));
    properties.setPropertyValue(prefix + "password", nullIfEmpty(login.password()));
  }

  private static @Nullable String nullIfEmpty(String text) {
    return text.isEmpty() ? null : text;
  }
}
