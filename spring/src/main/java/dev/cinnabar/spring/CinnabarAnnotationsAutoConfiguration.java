package dev.cinnabar.spring;

import dev.cinnabar.spring.store.CinnabarAutoConfiguration;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Role;
import org.springframework.core.Ordered;
import org.springframework.core.type.AnnotationMetadata;

/**
 * Makes this package's annotations work. From the outside in, a call meets Spring Security, the
 * rate limit, the check for a repeat, the lock, and then Spring's cache and transaction.
 */
@AutoConfiguration(after = CinnabarAutoConfiguration.class)
@Import(CinnabarAnnotationsAutoConfiguration.Proxies.class)
@EnableConfigurationProperties(JobProperties.class)
public final class CinnabarAnnotationsAutoConfiguration {
  private static final int RATE_ORDER = Ordered.LOWEST_PRECEDENCE - 300;
  private static final int ONCE_ORDER = Ordered.LOWEST_PRECEDENCE - 200;
  private static final int LOCK_ORDER = Ordered.LOWEST_PRECEDENCE - 100;

  CinnabarAnnotationsAutoConfiguration() {}

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static GuardAdvisor<RateLimited> cinnabarRateAdvisor(ConfigurableListableBeanFactory beans) {
    return new GuardAdvisor<>(RateLimited.class, RateGuard::new, RATE_ORDER, beans);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static GuardAdvisor<Idempotent> cinnabarOnceAdvisor(ConfigurableListableBeanFactory beans) {
    return new GuardAdvisor<>(Idempotent.class, OnceGuard::new, ONCE_ORDER, beans);
  }

  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static GuardAdvisor<Locked> cinnabarLockAdvisor(ConfigurableListableBeanFactory beans) {
    return new GuardAdvisor<>(Locked.class, LockGuard::new, LOCK_ORDER, beans);
  }

  @Bean
  Workers cinnabarWorkers(ConfigurableApplicationContext application, JobProperties properties) {
    return new Workers(application, properties);
  }

  /** Without it, {@code spring.aop.auto=false} would turn the guards off in silence. */
  static final class Proxies implements ImportBeanDefinitionRegistrar {
    @Override
    public void registerBeanDefinitions(
        AnnotationMetadata source, BeanDefinitionRegistry registry) {
      AopConfigUtils.registerAutoProxyCreatorIfNecessary(registry);
    }
  }
}
