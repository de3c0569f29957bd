package dev.cinnabar.cache;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A read-through cache in front of a database. Of all callers in all processes that miss an id, one
 * loads it and the others wait. What was loaded before an {@link #invalidate}, {@link #put} or
 * {@link #clear} is never stored after it.
 *
 * <pre>{@code
 * var products = Cache.of(cinnabar, "products", Product.class, Duration.ofMinutes(30));
 * Optional<Product> product = products.get("42", id -> database.find(id));
 * products.invalidate("42"); // after the database has committed a change
 * }</pre>
 *
 * <p>Reads do not fail with the store: an outage, like a value that cannot be decoded, is a counted
 * miss. Writes throw {@link CinnabarException}, since the old value may still be served. Make a
 * cache once and share it among threads.
 */
public final class Cache<V> {
  private final Kit kit;
  private final CacheShelf<V> shelf;
  private final ReadThrough<V> readThrough;
  private final Refresher<V> refresher;
  private final Outcomes outcomes;
  private final Changes changes;
  private final @Nullable NearCache<V> near;

  private Cache(Builder<V> options) {
    kit = options.kit;
    long margin = options.refreshAhead.toMillis();
    NearCache.Limits limits = options.near;
    shelf =
        new CacheShelf<>(
            kit, kit.format(options.type), options.expiry(), margin > 0 || limits != null);
    readThrough = new ReadThrough<>(kit, shelf, options.loadLease, options.maxWait);
    refresher = new Refresher<>(kit, readThrough, margin);
    outcomes = Outcomes.of(kit);
    changes = Changes.of(kit);
    near = limits == null ? null : NearCache.start(kit, shelf, limits, margin);
  }

  /** A cache whose entries live for at most {@code ttl}. */
  public static <V> Cache<V> of(Cinnabar cinnabar, String name, Class<V> type, Duration ttl) {
    return builder(cinnabar, name, type, ttl).build();
  }

  /** A cache of a generic type, such as {@code new TypeOf<List<Long>>() {}}. */
  public static <V> Cache<V> of(Cinnabar cinnabar, String name, TypeOf<V> type, Duration ttl) {
    return builder(cinnabar, name, type, ttl).build();
  }

  public static <V> Builder<V> builder(
      Cinnabar cinnabar, String name, Class<V> type, Duration ttl) {
    return builder(cinnabar, name, TypeOf.of(type), ttl);
  }

  public static <V> Builder<V> builder(
      Cinnabar cinnabar, String name, TypeOf<V> type, Duration ttl) {
    return new Builder<>(cinnabar.kit("cache", name), type, ttl);
  }

  /**
   * The cached value, or else the loader's, which runs on this thread. An empty result is cached
   * too, for a shorter time. What the loader throws reaches this caller alone and is not cached.
   *
   * <p>An interrupt ends a wait for another's load with a {@link
   * java.util.concurrent.CancellationException}, and stays set.
   *
   * @throws IllegalStateException if the loader asks for the id that it is loading
   */
  public Optional<V> get(String id, Function<String, Optional<V>> loader) {
    requireNonNull(loader, "loader");
    Reading<V> reading = read(id);
    if (refresher.isDue(reading)) {
      refresher.start(List.of(id), ReadThrough.oneByOne(loader));
    }
    return readThrough.complete(id, reading, loader);
  }

  /**
   * Like {@link #get} for any number of ids. The loader is given up to 1,000 missing ids at a time,
   * and leaves out those that do not exist.
   *
   * @return the values that exist, in the order of the ids
   */
  public Map<String, V> getAll(
      Collection<String> ids, Function<Set<String>, Map<String, V>> loader) {
    requireNonNull(loader, "loader");
    List<String> distinct = Reading.distinct(ids);
    List<Reading<V>> readings =
        outcomes.countAll(near == null ? shelf.read(distinct) : near.read(distinct));
    refresher.start(
        IntStream.range(0, distinct.size())
            .filter(i -> refresher.isDue(readings.get(i)))
            .mapToObj(distinct::get)
            .toList(),
        loader::apply);
    return readThrough.complete(distinct, readings, loader::apply);
  }

  /** The cached value, without loading, waiting or refreshing. */
  public Optional<V> getIfPresent(String id) {
    return Optional.ofNullable(read(id).value());
  }

  private Reading<V> read(String id) {
    return outcomes.count(near == null ? shelf.read(id) : near.read(id));
  }

  /**
   * Stores a value. Of two racing puts the later stays, whichever the database took last, so after
   * a change to the database prefer {@link #invalidate}.
   */
  public void put(String id, V value) {
    putAll(Map.of(id, value));
  }

  /** Like {@link #put} for each. If it throws, some may have been stored. */
  public void putAll(Map<String, ? extends V> values) {
    write(values.keySet(), id -> shelf.put(id, requireNonNull(values.get(id), "value")));
  }

  /** Removes an entry, and keeps any load of it that has begun from being stored. */
  public void invalidate(String id) {
    invalidateAll(List.of(id));
  }

  /** Like {@link #invalidate} for each. If it throws, some may be left. */
  public void invalidateAll(Collection<String> ids) {
    write(ids, shelf::invalidate);
  }

  private void write(Collection<String> ids, Function<String, Call> step) {
    List<Call> calls = ids.stream().map(step).toList();
    try {
      kit.runAll(calls);
    } finally {
      ids.forEach(changes::forget);
    }
  }

  /**
   * Invalidates every entry, in a time that does not depend on their number. Their memory is freed
   * as they expire or are replaced.
   */
  public void clear() {
    try {
      kit.runAll(shelf.clear());
    } finally {
      changes.forgetAll();
    }
  }

  /** The choices for a cache. A bad one is refused at once. Clients of one cache may differ. */
  public static final class Builder<V> {
    private static final long LONGEST_DEFAULT_NOT_FOUND_MILLIS = 60_000;
    private static final double WIDEST_SPREAD = 0.5;

    private final Kit kit;
    private final TypeOf<V> type;
    private final Duration ttl;
    private long notFoundMillis;
    private double spread = 0.1;
    private Duration refreshAhead = Duration.ZERO;
    private Duration loadLease = LoadLeases.DEFAULT_LEASE;
    private Duration maxWait = ReadThrough.DEFAULT_MAX_WAIT;
    private NearCache.@Nullable Limits near;

    private Builder(Kit kit, TypeOf<V> type, Duration ttl) {
      this.kit = kit;
      this.type = requireNonNull(type, "type");
      this.ttl = Require.lifetime("ttl", ttl);
      notFoundMillis = Math.min(ttl.toMillis() / 10, LONGEST_DEFAULT_NOT_FOUND_MILLIS);
    }

    /**
     * How long "not found" is remembered, or zero for not at all. The default is a tenth of the
     * TTL, and at most a minute.
     */
    public Builder<V> notFoundTtl(Duration time) {
      notFoundMillis = time.isZero() ? 0 : Require.lifetime("notFoundTtl", time).toMillis();
      return this;
    }

    /**
     * The greatest share, from 0 to 0.5, by which an entry's TTL is shortened at random, so that
     * entries loaded together do not expire together. The default is 0.1.
     */
    public Builder<V> ttlSpread(double share) {
      if (!(share >= 0 && share <= WIDEST_SPREAD)) {
        throw Require.refusal("ttlSpread", share, "must be from 0 to 0.5");
      }
      spread = share;
      return this;
    }

    /**
     * A read of an entry with at most this time left returns it, and runs the loader on another
     * thread. So the loader must not need its caller's transaction or thread-locals. If it fails,
     * the entry stays until it expires.
     */
    public Builder<V> refreshAhead(Duration timeLeft) {
      if (Require.lifetime("refreshAhead", timeLeft).compareTo(ttl) >= 0) {
        throw Require.refusal("refreshAhead", timeLeft, "must be less than the ttl, " + ttl);
      }
      refreshAhead = timeLeft;
      return this;
    }

    /**
     * Keeps copies of entries in this process. Callers share the objects, so must not change them.
     *
     * <p>A write through this Cinnabar is seen at once, and another client's when its message
     * arrives. From when the link is known to be broken until it is back, no copy is used, and none
     * from before is ever used again. Even if a message is lost unnoticed, no copy outlives {@code
     * maxAge} or its entry's TTL.
     */
    public Builder<V> nearCache(long maxEntries, Duration maxAge) {
      Require.atLeast("nearCache's maxEntries", maxEntries, 1);
      near = new NearCache.Limits(maxEntries, Require.lifetime("nearCache's maxAge", maxAge));
      return this;
    }

    /**
     * How long a load holds up other callers after its process has died. A living process renews
     * the lease, so a load may take longer. The default is 10 seconds.
     */
    public Builder<V> loadLease(Duration lease) {
      loadLease = Require.lifetime("loadLease", lease);
      return this;
    }

    /** How long a caller waits for others' loads before it loads too. The default is 30 seconds. */
    public Builder<V> maxWait(Duration wait) {
      maxWait = Require.lifetime("maxWait", wait);
      return this;
    }

    /**
     * Makes the cache, without asking the store.
     *
     * @throws IllegalArgumentException if a new entry could be due for refresh at once
     */
    public Cache<V> build() {
      if (refreshAhead.toMillis() >= ttl.toMillis() * (1 - spread)) {
        throw Require.refusal(
            "refreshAhead",
            refreshAhead,
            "must be less than the ttl, %s, shortened by ttlSpread, %s".formatted(ttl, spread));
      }
      return new Cache<>(this);
    }

    private CacheShelf.Expiry expiry() {
      return new CacheShelf.Expiry(ttl.toMillis(), notFoundMillis, spread);
    }
  }
}
