package dev.cinnabar.spring;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.spring.Misses.Miss;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.support.SimpleValueWrapper;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * One of Spring's caches. A cached method gets a view of it that has the method's type. Code that
 * calls the cache itself and names no type reads the one type that this process has used it with,
 * and misses if there are several.
 */
final class NamedCache implements Cache {
  private final Entries entries;
  private final @Nullable Type declared;

  /** Whether a put only saves what was loaded, so that nothing is stale if it fails. */
  private final boolean fills;

  /** What that put answers. A view serves one call of its method, perhaps on several threads. */
  private volatile Optional<Miss> miss = Optional.empty();

  /** What the views of one cache share. */
  private record Entries(
      Cinnabar cinnabar,
      String name,
      Duration ttl,
      Executor waiters,
      TypedCache untyped,
      Map<Type, TypedCache> byType) {
    TypedCache as(Type type) {
      return byType.computeIfAbsent(type, absent -> new TypedCache(cinnabar, name, type, ttl));
    }
  }

  NamedCache(Cinnabar cinnabar, String name, Duration ttl, Executor waiters) {
    this(
        new Entries(
            cinnabar,
            name,
            ttl,
            waiters,
            new TypedCache(cinnabar, name, Void.class, ttl),
            new ConcurrentHashMap<>()),
        null,
        false);
  }

  private NamedCache(Entries entries, @Nullable Type declared, boolean fills) {
    this.entries = entries;
    this.declared = declared;
    this.fills = fills;
  }

  NamedCache viewOf(Type type, boolean fills) {
    return new NamedCache(entries, type, fills);
  }

  private Optional<TypedCache> typed() {
    if (declared != null) {
      return Optional.of(entries.as(declared));
    }
    return entries.byType.size() == 1
        ? entries.byType.values().stream().findAny()
        : Optional.empty();
  }

  private TypedCache typedFor(@Nullable Object value) {
    if (declared != null || value == null) {
      return typed().orElse(entries.untyped);
    }
    return entries.byType.values().stream()
        .filter(known -> known.canKeep(value))
        .findAny()
        .orElseGet(() -> entries.as(typeOf(value).getType()));
  }

  /** A collection's class does not tell what it holds, so its first element has to. */
  private static ResolvableType typeOf(@Nullable Object value) {
    if (value instanceof Collection<?> elements) {
      Class<?> kind = value instanceof Set<?> ? Set.class : List.class;
      return ResolvableType.forClassWithGenerics(kind, typeOfFirst(elements));
    }
    if (value instanceof Map<?, ?> map) {
      return ResolvableType.forClassWithGenerics(
          Map.class, typeOfFirst(map.keySet()), typeOfFirst(map.values()));
    }
    return ResolvableType.forClass(value == null ? Object.class : value.getClass());
  }

  private static ResolvableType typeOfFirst(Collection<?> elements) {
    return typeOf(elements.isEmpty() ? null : elements.iterator().next());
  }

  @Override
  public String getName() {
    return entries.name;
  }

  @Override
  public Object getNativeCache() {
    return typed().orElse(entries.untyped).recipe();
  }

  @Override
  public @Nullable ValueWrapper get(Object key) {
    String id = KeyText.ofCached(key);
    Optional<ValueWrapper> found = typed().flatMap(cache -> cache.find(id)).map(NamedCache::wrap);
    if (fills && found.isEmpty()) {
      miss = entries.untyped.miss(id);
    }
    return found.orElse(null);
  }

  private static ValueWrapper wrap(Optional<?> value) {
    return new SimpleValueWrapper(value.orElse(null));
  }

  @Override
  @SuppressWarnings("unchecked") // The value was read as that type, or no type was asked for.
  public <T> @Nullable T get(Object key, @Nullable Class<T> type) {
    if (type == null || type == Object.class) {
      ValueWrapper found = get(key);
      return found == null ? null : (T) found.get();
    }
    TypedCache cache =
        typed()
            .filter(known -> ClassUtils.isAssignable(type, known.rawType()))
            .orElseGet(() -> entries.as(type));
    return (T) cache.find(KeyText.ofCached(key)).flatMap(value -> value).orElse(null);
  }

  @Override
  @SuppressWarnings("unchecked") // Spring's contract: a key's value has the type of its loader.
  public <T> @Nullable T get(Object key, Callable<T> loader) {
    Supplier<@Nullable Object> load =
        () -> {
          try {
            return loader.call();
          } catch (Exception e) {
            throw new ValueRetrievalException(key, loader, e);
          }
        };
    Optional<TypedCache> cache = typed();
    if (cache.isPresent()) {
      return (T) cache.get().load(KeyText.ofCached(key), load);
    }
    Optional<Miss> first = entries.untyped.miss(KeyText.ofCached(key));
    Object value = load.get();
    fill(first, value);
    return (T) value;
  }

  @Override
  public CompletableFuture<?> retrieve(Object key) {
    return CompletableFuture.supplyAsync(() -> get(key), entries.waiters);
  }

  @Override
  public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return get(key, () -> loader.get().join());
          } catch (ValueRetrievalException e) {
            throw e.getCause() instanceof CompletionException failure
                ? failure
                : new CompletionException(e.getCause());
          }
        },
        entries.waiters);
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    if (fills) {
      fill(miss, value);
    } else {
      typedFor(value).put(KeyText.ofCached(key), value);
    }
  }

  private void fill(Optional<Miss> answered, @Nullable Object value) {
    answered.ifPresent(it -> typedFor(value).fill(it, value));
  }

  @Override
  public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
    AtomicBoolean absent = new AtomicBoolean();
    Object present =
        typedFor(value)
            .load(
                KeyText.ofCached(key),
                () -> {
                  absent.set(true);
                  return value;
                });
    return absent.get() ? null : new SimpleValueWrapper(present);
  }

  @Override
  public void evict(Object key) {
    entries.untyped.evict(KeyText.ofCached(key));
  }

  @Override
  public void clear() {
    entries.untyped.clear();
  }
}
