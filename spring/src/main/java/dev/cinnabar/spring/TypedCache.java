package dev.cinnabar.spring;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cache.Cache;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.Format;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.spring.Misses.Miss;
import dev.cinnabar.spring.PendingEntries.Changes;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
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
 * <p>In a transaction, changes go by way of its {@link PendingEntries}.
 */
final class TypedCache {
  private static final Logger LOG = LoggerFactory.getLogger(TypedCache.class);

  private final String name;
  private final Identity identity;
  private final Type type;
  private final Cache<Optional<?>> recipe;
  private final Format<Optional<?>> format;
  private final Misses misses;
  private final AtomicBoolean warned = new AtomicBoolean();

  /** The same for all types that one cache is read as. */
  private record Identity(Cinnabar cinnabar, String name) {}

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
    identity = new Identity(cinnabar, name);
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
    Optional<Changes> own = changesTo(id);
    if (own.isEmpty()) {
      return recipe.getIfPresent(id);
    }
    try {
      Optional<byte[]> encoded = own.get().find(id);
      return encoded.isPresent() ? Optional.of(format.decode(encoded.get())) : Optional.empty();
    } catch (CodecException storedAsAnotherType) {
      return Optional.empty();
    }
  }

  private Optional<Changes> changesTo(String id) {
    return PendingEntries.of(identity).filter(changes -> changes.include(id));
  }

  /**
   * One caller of all processes loads, and the others wait. A transaction that has changed the
   * entry loads for itself.
   */
  @Nullable Object load(String id, Supplier<@Nullable Object> loader) {
    if (changesTo(id).isPresent()) {
      return loadAlone(id, loader);
    }
    try {
      return recipe.get(id, same -> loadStorable(id, loader)).flatMap(value -> value).orElse(null);
    } catch (Unstorable loaded) {
      return loaded.value;
    }
  }

  private @Nullable Object loadAlone(String id, Supplier<@Nullable Object> loader) {
    Optional<Optional<?>> found = find(id);
    if (found.isPresent()) {
      return found.get().orElse(null);
    }
    Optional<Miss> miss = miss(id);
    Object value = loader.get();
    miss.ifPresent(it -> fill(it, value));
    return value;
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
    if (admits(value)) {
      storeOnceCommitted(miss.id(), value, entry -> storeUnlessOutdated(miss, entry));
    }
  }

  private void storeUnlessOutdated(Miss miss, Optional<?> entry) {
    try {
      if (!misses.isOutdated(miss)) {
        recipe.put(miss.id(), entry);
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
    boolean admitted = admits(value);
    // An outage must fail a transaction while that can still roll back.
    if (!admitted || CallersTransaction.isActive()) {
      evict(id);
    }
    if (admitted) {
      storeOnceCommitted(
          id,
          value,
          entry -> {
            misses.outdate(id);
            recipe.put(id, entry);
          });
    }
  }

  private void storeOnceCommitted(String id, @Nullable Object value, Consumer<Optional<?>> store) {
    Optional<?> entry = Optional.ofNullable(value);
    Optional<Changes> pending = PendingEntries.of(identity);
    if (pending.isEmpty()) {
      store.accept(entry);
    } else {
      // The caller may change its object before the commit.
      byte[] encoded = format.encode(entry);
      pending.get().store(id, encoded, () -> store.accept(format.decode(encoded)));
    }
  }

  void evict(String id) {
    Runnable eviction =
        () -> {
          misses.outdate(id);
          recipe.invalidate(id);
        };
    PendingEntries.of(identity).ifPresent(changes -> changes.evict(id, eviction));
    eviction.run();
  }

  void clear() {
    Runnable clearing =
        () -> {
          misses.outdateAll();
          recipe.clear();
        };
    PendingEntries.of(identity).ifPresent(changes -> changes.clear(clearing));
    clearing.run();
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
