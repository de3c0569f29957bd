package dev.cinnabar.spring;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.Format;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.spring.Misses.Miss;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * A cache's entries, read as one type. Each is an {@code Optional}, since Spring caches null too.
 *
 * <p>Spring's users expect a hit to be what the method returned. So a value is stored only if it
 * reads back the same, and one that would lose a field or its class is loaded each time instead.
 *
 * <p>What a transaction stores is removed if it rolls back. What it removes is removed again when
 * it ends, as others may have cached the old row meanwhile.
 */
final class TypedCache {
  private static final Logger LOG = LoggerFactory.getLogger(TypedCache.class);

  private final String name;
  private final Type type;
  private final Cache<Optional<?>> recipe;
  private final Format<Optional<?>> format;
  private final Misses misses;
  private final AtomicBoolean warned = new AtomicBoolean();

  /** Carries a loaded value past the recipe, which stores nothing when a loader throws. */
  private static final class Unstorable extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final transient @Nullable Object value;

    Unstorable(@Nullable Object value) {
      super(null, null, false, false);
      this.value = value;
    }
  }

  TypedCache(Cinnabar cinnabar, String name, Type type, Duration ttl) {
    this.name = name;
    this.type = type instanceof Class<?> c ? ClassUtils.resolvePrimitiveIfNecessary(c) : type;
    TypeOf<Optional<?>> stored = optionalOf(this.type);
    recipe = Cache.of(cinnabar, name, stored, ttl);
    Kit kit = cinnabar.kit("cache", name);
    format = kit.format(stored);
    misses = new Misses(kit);
  }

  @SuppressWarnings("unchecked") // The type is built here as an Optional.
  private static TypeOf<Optional<?>> optionalOf(Type type) {
    ResolvableType optional =
        ResolvableType.forClassWithGenerics(Optional.class, ResolvableType.forType(type));
    TypeOf<?> reflected = TypeOf.reflected(optional.getType());
    return (TypeOf<Optional<?>>) reflected;
  }

  Cache<Optional<?>> recipe() {
    return recipe;
  }

  Class<?> rawType() {
    return ResolvableType.forType(type).toClass();
  }

  Optional<Optional<?>> find(String id) {
    return recipe.getIfPresent(id);
  }

  /** One caller of all processes loads, and the others wait. */
  @Nullable Object load(String id, Supplier<@Nullable Object> loader) {
    try {
      return recipe.get(id, same -> loadStorable(id, loader)).flatMap(value -> value).orElse(null);
    } catch (Unstorable loaded) {
      return loaded.value;
    }
  }

  private Optional<Optional<?>> loadStorable(String id, Supplier<@Nullable Object> loader) {
    Object value = loader.get();
    if (!admits(value)) {
      throw new Unstorable(value);
    }
    CallersTransaction.afterRollback(() -> recipe.invalidate(id));
    return Optional.of(Optional.ofNullable(value));
  }

  /** Call it before loading what {@link #fill} will be given. */
  Optional<Miss> miss(String id) {
    return misses.begin(id);
  }

  /** Keeps what was loaded, unless the entry has changed since the miss or the store is down. */
  void fill(Miss miss, @Nullable Object value) {
    try {
      if (admits(value) && !misses.isOutdated(miss)) {
        store(miss.id(), value);
        // A change may have come between the check and the store.
        if (misses.isOutdated(miss)) {
          recipe.invalidate(miss.id());
        }
      }
    } catch (CinnabarException outage) {
      // The caller has its value, and the next read will count and log the outage.
    }
  }

  void put(String id, @Nullable Object value) {
    if (admits(value)) {
      misses.outdate(id);
      store(id, value);
    } else {
      evict(id);
    }
  }

  private void store(String id, @Nullable Object value) {
    CallersTransaction.afterRollback(() -> recipe.invalidate(id));
    recipe.put(id, Optional.ofNullable(value));
  }

  void evict(String id) {
    nowAndAfterTransaction(
        () -> {
          misses.outdate(id);
          recipe.invalidate(id);
        });
  }

  void clear() {
    nowAndAfterTransaction(
        () -> {
          misses.outdateAll();
          recipe.clear();
        });
  }

  private static void nowAndAfterTransaction(Runnable removal) {
    CallersTransaction.afterEnd(removal);
    removal.run();
  }

  boolean canKeep(Object value) {
    return lossOf(value).isEmpty();
  }

  private boolean admits(@Nullable Object value) {
    Optional<String> loss = value == null ? Optional.empty() : lossOf(value);
    if (loss.isPresent() && !warned.getAndSet(true)) {
      LOG.warn(
          "The cache {} skips values that do not read back as the same {}: {}. Cache plain data"
              + " such as records, or set spring.cache.type=redis for Java serialization",
          name,
          type.getTypeName(),
          loss.get());
    }
    return loss.isEmpty();
  }

  private Optional<String> lossOf(Object value) {
    try {
      Optional<?> copy = format.decode(format.encode(Optional.of(value)));
      return Likeness.difference(value, copy.orElse(null));
    } catch (CodecException e) {
      return Optional.of(e.toString());
    }
  }
}
