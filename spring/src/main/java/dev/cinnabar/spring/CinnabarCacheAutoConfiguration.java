package dev.cinnabar.spring;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.spring.store.CinnabarAutoConfiguration;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheAspectSupport;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.SimpleCacheResolver;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Under {@code @EnableCaching}, keeps Spring's caches in the {@code Cache} recipe. An application
 * that has set up another provider, by bean or by property, keeps that one.
 */
@AutoConfiguration(
    after = CinnabarAutoConfiguration.class,
    beforeName = {
      "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration",
      "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration"
    })
@ConditionalOnBean(CacheAspectSupport.class)
@ConditionalOnMissingBean(
    value = CacheManager.class,
    name = "cacheResolver",
    type = {
      "org.springframework.data.redis.cache.RedisCacheConfiguration",
      "org.springframework.boot.autoconfigure.cache.CacheManagerCustomizer",
      "org.springframework.boot.cache.autoconfigure.CacheManagerCustomizer",
      "org.springframework.boot.autoconfigure.cache.RedisCacheManagerBuilderCustomizer",
      "org.springframework.boot.cache.autoconfigure.RedisCacheManagerBuilderCustomizer",
      "com.github.benmanes.caffeine.cache.Caffeine",
      "com.github.benmanes.caffeine.cache.CaffeineSpec"
    })
@Conditional(CinnabarCacheAutoConfiguration.NoProviderProperties.class)
@EnableConfigurationProperties(CacheProperties.class)
public final class CinnabarCacheAutoConfiguration {
  CinnabarCacheAutoConfiguration() {}

  @Bean
  RecipeCaches cacheManager(Cinnabar cinnabar, CacheProperties properties) {
    return new RecipeCaches(cinnabar, properties);
  }

  /** Not a {@code CachingConfigurer}: there may be only one, and it may be the application's. */
  @Bean
  SmartInitializingSingleton cinnabarCacheTypes(
      RecipeCaches caches, ObjectProvider<CacheAspectSupport> aspects) {
    return () ->
        aspects.stream()
            .filter(aspect -> usesDefault(aspect, caches))
            .forEach(aspect -> aspect.setCacheResolver(new ReturnTypeResolver(caches)));
  }

  private static boolean usesDefault(CacheAspectSupport aspect, CacheManager caches) {
    CacheResolver resolver = aspect.getCacheResolver();
    return resolver == null
        || (resolver instanceof SimpleCacheResolver simple
            && simple.getCacheManager().equals(caches));
  }

  static final class NoProviderProperties implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata source) {
      return Binder.get(context.getEnvironment())
          .bind("spring.cache", Bindable.mapOf(String.class, Object.class))
          .orElseGet(Map::of)
          .keySet()
          .stream()
          .allMatch(property -> property.matches("(?i)cache(-?names)?"));
    }
  }
}
