package dev.cinnabar.spring.store;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.error.CinnabarException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Registers a health indicator that pings the store. The two lines of Boot have the same health API
 * in different packages, so one jar can serve both only by reflection.
 */
final class HealthRegistrar implements ImportBeanDefinitionRegistrar {
  private static final String BEAN = "cinnabarHealthIndicator";
  private static final List<String> PACKAGES =
      List.of(
          "org.springframework.boot.health.contributor.",
          "org.springframework.boot.actuate.health.");

  private final Environment environment;
  private final BeanFactory beans;
  private final ClassLoader loader;

  HealthRegistrar(Environment environment, BeanFactory beans, ClassLoader loader) {
    this.environment = environment;
    this.beans = beans;
    this.loader = loader;
  }

  @Override
  public void registerBeanDefinitions(AnnotationMetadata source, BeanDefinitionRegistry registry) {
    if (isEnabled("cinnabar", isEnabled("defaults", true))
        && !registry.containsBeanDefinition(BEAN)) {
      PACKAGES.stream()
          .filter(prefix -> ClassUtils.isPresent(prefix + "HealthIndicator", loader))
          .findFirst()
          .map(prefix -> indicator(load(prefix + "HealthIndicator"), load(prefix + "Health")))
          .ifPresent(indicator -> registry.registerBeanDefinition(BEAN, indicator));
    }
  }

  private boolean isEnabled(String name, boolean otherwise) {
    return environment.getProperty(
        "management.health." + name + ".enabled", Boolean.class, otherwise);
  }

  private Class<?> load(String name) {
    return ClassUtils.resolveClassName(name, loader);
  }

  private <T> RootBeanDefinition indicator(Class<T> indicator, Class<?> health) {
    return new RootBeanDefinition(indicator, () -> implement(indicator, () -> check(health)));
  }

  private static <T> T implement(Class<T> type, Callable<Object> body) {
    try {
      MethodHandle call =
          MethodHandles.publicLookup()
              .findVirtual(Callable.class, "call", MethodType.genericMethodType(0));
      return MethodHandleProxies.asInterfaceInstance(type, call.bindTo(body));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Callable has no call()", e);
    }
  }

  private Object check(Class<?> health) throws ReflectiveOperationException {
    Object builder;
    try {
      beans.getBean(Cinnabar.class).call("PING");
      builder = health.getMethod("up").invoke(null);
    } catch (CinnabarException e) {
      builder = health.getMethod("down", Throwable.class).invoke(null, e);
    }
    Class<?> builderClass = requireNonNull(builder).getClass();
    Store store = beans.getBeanProvider(Store.class).getIfAvailable();
    if (store != null) {
      builderClass
          .getMethod("withDetail", String.class, Object.class)
          .invoke(builder, "store", store.toString());
    }
    return builderClass.getMethod("build").invoke(builder);
  }
}
