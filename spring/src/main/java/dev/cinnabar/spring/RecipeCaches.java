package dev.cinnabar.spring;

import dev.cinnabar.Cinnabar;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.cache.CacheManager;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** The cache manager. It makes a cache when its name is first used. */
final class RecipeCaches implements CacheManager, DisposableBean {
  private final Cinnabar cinnabar;
  private final CacheProperties properties;
  private final Map<String, NamedCache> caches = new ConcurrentHashMap<>();

  /** For methods that return a future. A fixed pool would deadlock once such methods nest. */
  private final ExecutorService waiters;

  RecipeCaches(Cinnabar cinnabar, CacheProperties properties) {
    this.cinnabar = cinnabar;
    this.properties = properties;
    CustomizableThreadFactory threads = new CustomizableThreadFactory("cinnabar-cache-");
    threads.setDaemon(true);
    waiters = Executors.newCachedThreadPool(threads);
  }

  @Override
  public NamedCache getCache(String name) {
    return caches.computeIfAbsent(
        name, absent -> new NamedCache(cinnabar, name, properties.ttlOf(name), waiters));
  }

  @Override
  public Collection<String> getCacheNames() {
    return List.copyOf(caches.keySet());
  }

  @Override
  public void destroy() {
    waiters.shutdownNow();
  }
}
