package dev.cinnabar.spring;

import dev.cinnabar.check.Require;
import java.time.Duration;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the cache manager.
 *
 * @param ttl The longest that a cached value lives.
 * @param ttls The longest that a value lives, for single caches by name.
 */
@ConfigurationProperties("cinnabar.cache")
record CacheProperties(
    @DefaultValue("30m") Duration ttl, @DefaultValue Map<String, Duration> ttls) {
  CacheProperties {
    Require.lifetime("cinnabar.cache.ttl", ttl);
    ttls.forEach((name, time) -> Require.lifetime("cinnabar.cache.ttls." + name, time));
  }

  Duration ttlOf(String cache) {
    return ttls.getOrDefault(cache, ttl);
  }
}
