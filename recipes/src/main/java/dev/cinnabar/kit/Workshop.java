package dev.cinnabar.kit;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.codec.Codec;
import dev.cinnabar.engine.time.EngineClock;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.time.Scheduler;
import dev.cinnabar.time.Time;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the kits of one Cinnabar have in common, and the order in which it closes. Not for users.
 */
public final class Workshop {
  private static final Logger LOG = LoggerFactory.getLogger(Workshop.class);
  private static final Pattern KIND = Pattern.compile("[a-z][a-z0-9-]*");
  private static final int MAX_NAME_LENGTH = 256;

  /** The builder's choices. The codec is made when first needed, as Jackson is slow to load. */
  public record Settings(
      String namespace,
      Duration timeout,
      @Nullable EngineClock clock,
      Supplier<Codec> codec,
      MeterRegistry registry) {}

  final Backend backend;
  final String namespace;
  final Duration timeout;
  final Supplier<Codec> codec;
  final MeterRegistry registry;
  final Time time;
  final Subscriptions subscriptions;

  private final Scheduler scheduler = new Scheduler();
  private final Map<List<String>, Kit> kits = new ConcurrentHashMap<>();
  private final Deque<AutoCloseable> closeables = new ArrayDeque<>();
  private final AtomicBoolean closeBegun = new AtomicBoolean();
  private volatile boolean closing;

  public Workshop(Backend backend, Settings settings) {
    this.backend = backend;
    namespace = Escapes.escape(settings.namespace());
    timeout = settings.timeout();
    codec = settings.codec();
    registry = settings.registry();
    time = new Time(settings.clock(), scheduler);
    subscriptions = new Subscriptions(backend, timeout, scheduler);
  }

  public static String requireName(String what, String name) {
    if (requireNonNull(name, what).isBlank() || name.length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "The %s is '%.300s', but must have 1 to %d characters, not all blank"
              .formatted(what, name, MAX_NAME_LENGTH));
    }
    return name;
  }

  public Kit kit(String kind, String name) {
    if (closing) {
      throw Backend.closed();
    }
    return kits.computeIfAbsent(
        List.of(kind, requireName("name", name)), absent -> create(kind, name));
  }

  private Kit create(String kind, String name) {
    if (!KIND.matcher(kind).matches()) {
      throw new IllegalArgumentException(
          "The kind is '"
              + kind
              + "', but must be a word of lower-case letters, digits and dashes");
    }
    return new Kit(this, kind, name);
  }

  void onClose(AutoCloseable closeable) {
    synchronized (closeables) {
      if (!closing) {
        closeables.push(closeable);
        return;
      }
    }
    closeQuietly(closeable);
    throw Backend.closed();
  }

  public void close() {
    if (closeBegun.getAndSet(true)) {
      return;
    }
    // However many calls the recipes make to a silent store, they share one timeout.
    EngineClock.Alarm cutOff = scheduler.schedule(timeout.toNanos(), backend::close);
    List<AutoCloseable> first;
    synchronized (closeables) {
      first = closeables.stream().filter(ClosedFirst.class::isInstance).toList();
    }
    first.forEach(Workshop::closeQuietly);
    synchronized (closeables) {
      closing = true;
    }
    closeables.forEach(Workshop::closeQuietly);
    cutOff.cancel();
    subscriptions.stop();
    scheduler.stop();
    try {
      backend.close();
    } finally {
      scheduler.join(timeout);
    }
  }

  private static void closeQuietly(AutoCloseable closeable) {
    try {
      closeable.close();
    } catch (Exception e) {
      LOG.warn("A recipe did not close cleanly", e);
    }
  }
}
