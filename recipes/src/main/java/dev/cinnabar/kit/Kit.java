package dev.cinnabar.kit;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.codec.Format;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Command;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.time.Time;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that a recipe of one kind and name needs, the same on every backend. Any thread may use it.
 *
 * <pre>{@code
 * Kit kit = cinnabar.kit("tally", name);
 * long total = kit.run(ADD.on(kit.keys().subject(id)).with(amount)).asLong();
 * }</pre>
 *
 * <p>A call to the store returns or throws a {@link CinnabarException} within the timeout. An
 * interrupt does not end it, and stays set. After the Cinnabar has closed, it throws {@link
 * IllegalStateException}.
 */
public final class Kit {
  private final Workshop workshop;
  private final Backend backend;
  private final String name;
  private final Keys keys;
  private final Shard home;
  private final Meters meters;
  private final Map<Class<?>, Object> shared = new HashMap<>();

  Kit(Workshop workshop, String kind, String name) {
    this.workshop = workshop;
    this.name = name;
    backend = workshop.backend;
    keys = new Keys(backend, workshop.namespace, kind + ":" + Escapes.escape(name));
    home = keys.shard(0, 1);
    meters = new Meters(workshop.registry, kind, name, workshop::onClose);
  }

  public String name() {
    return name;
  }

  /** Keys for subjects, over the stored number of shards, or 16 if none is stored yet. */
  public Keys keys() {
    return keys;
  }

  /**
   * Keys over a chosen number of shards. It asks the store at once.
   *
   * @throws IllegalArgumentException if the recipe was created with another number
   */
  public Keys keys(int shards) {
    keys.require(shards);
    return keys;
  }

  /**
   * The one shard of a recipe that has no subjects to spread, such as a sequence. It is also the
   * first of {@link Keys#shards}, and needs no call to the store.
   */
  public Shard home() {
    return home;
  }

  /** Runs a step. A write is applied at most once, whatever happens to the connection. */
  public Reply run(Call call) {
    return backend.run(call).orThrow();
  }

  /**
   * Runs a step that is safe to repeat, ahead of the write that the caller came for. As that write
   * has not been tried, an unknown outcome is thrown as {@link NotAppliedException}.
   */
  public Reply runFirst(Call call) {
    try {
      return run(call);
    } catch (OutcomeUnknownException e) {
      throw new NotAppliedException("Cannot prepare a write of " + name, e);
    }
  }

  /** Runs a call for each item as {@link #runAll} does, and reads the replies, in that order. */
  public <K, V> Map<K, V> runEach(
      Collection<K> items, Function<K, Call> call, Function<Reply, V> read) {
    List<K> inOrder = List.copyOf(items);
    List<Reply> replies = runAll(inOrder.stream().map(call).toList());
    Map<K, V> results = new LinkedHashMap<>();
    for (int i = 0; i < inOrder.size(); i++) {
      results.put(inOrder.get(i), read.apply(replies.get(i)));
    }
    return Collections.unmodifiableMap(results);
  }

  /** Like {@link #tryAll}, but throws the first failure, when the other calls have ended. */
  public List<Reply> runAll(List<Call> calls) {
    List<Reply> replies = tryAll(calls);
    replies.forEach(Reply::orThrow);
    return replies;
  }

  /**
   * Runs any number of calls, in any slots, in few round trips of bounded size. Each is atomic, but
   * the whole is not. Calls of one writing step in one shard keep their order; others may not.
   *
   * @return a reply for each call, which may be a {@link Reply#failure failure}
   */
  public List<Reply> tryAll(List<Call> calls) {
    return backend.runAll(calls);
  }

  /**
   * The name of one of this recipe's channels, {@code NAMESPACE:KIND:NAME:part}, with the part
   * escaped. Pass it to a step as an argument, for {@code PUBLISH}.
   */
  public String channel(String part) {
    return keys.prefix() + Escapes.escape(part);
  }

  /** Publishes at most once, to the listeners that are live. */
  public void publish(String channel, byte[] message) {
    backend
        .send(List.of(Command.publish(channel, requireNonNull(message, "message"))))
        .get(0)
        .orThrow();
  }

  /** Starts to listen, without waiting: {@link Listener#onLive} tells when it has begun. */
  public Subscription subscribe(String channel, Listener listener) {
    return workshop.subscriptions.add(new Subscriptions.Address(channel, false), listener);
  }

  /** Like {@link #subscribe}, for all channels that match a glob. */
  public Subscription subscribeToPattern(String pattern, Listener listener) {
    return workshop.subscriptions.add(new Subscriptions.Address(pattern, true), listener);
  }

  /** How the Cinnabar's codec stores a type. */
  public <T> Format<T> format(TypeOf<T> type) {
    return workshop.codec.get().format(type);
  }

  public Time time() {
    return workshop.time;
  }

  /** The longest that one call to the store takes, in real time. */
  public Duration timeout() {
    return workshop.timeout;
  }

  public Meters meters() {
    return meters;
  }

  /**
   * The one object of a class that all instances of this recipe and name in this Cinnabar share.
   * One that is {@link AutoCloseable} is closed with the Cinnabar, the newest first, and may call
   * the store until the timeout has passed.
   */
  public <S> S shared(Class<S> type, Supplier<? extends S> create) {
    synchronized (shared) {
      Object state = shared.get(type);
      if (state == null) {
        state = create.get();
        if (state instanceof AutoCloseable closeable) {
          workshop.onClose(closeable);
        }
        shared.put(type, state);
      }
      return type.cast(state);
    }
  }

  /**
   * The policy by which the store may evict keys, such as {@code allkeys-lru}, or empty if no
   * primary may. Of several, it gives one that spares no key, if there is one. It asks each time,
   * and throws {@link RefusedException} if {@code INFO} is denied.
   */
  public Optional<String> evictionPolicy() {
    return backend.askPrimaries(Command.of("INFO", "memory")).stream()
        .map(info -> info.asString().lines().toList())
        .filter(lines -> !lines.contains("maxmemory:0"))
        .flatMap(List::stream)
        .filter(line -> line.startsWith("maxmemory_policy:") && !line.endsWith(":noeviction"))
        .map(line -> line.substring(line.indexOf(':') + 1))
        .min(Comparator.comparing(policy -> !policy.startsWith("allkeys")));
  }
}
