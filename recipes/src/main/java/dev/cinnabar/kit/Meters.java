package dev.cinnabar.kit;

import dev.cinnabar.time.Time;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A recipe's Micrometer meters, named {@code cinnabar.KIND.WHAT} and tagged with {@code recipe} and
 * {@code name}. Ask once and keep them. Never tag by subject: their number has no bound.
 */
public final class Meters {
  private final MeterRegistry registry;
  private final String prefix;
  private final Tags tags;
  private final Consumer<AutoCloseable> onClose;

  Meters(MeterRegistry registry, String kind, String name, Consumer<AutoCloseable> onClose) {
    this.registry = registry;
    this.onClose = onClose;
    prefix = "cinnabar." + kind + ".";
    tags = Tags.of("recipe", kind, "name", name);
  }

  /** Further tags are keys and values in turn. */
  public Counter counter(String what, String... moreTags) {
    return Counter.builder(prefix + what).tags(tags).tags(moreTags).register(registry);
  }

  /** Record in it differences of {@link Time#nanos}, which follow the injected clock. */
  public Timer timer(String what, String... moreTags) {
    return Timer.builder(prefix + what).tags(tags).tags(moreTags).register(registry);
  }

  /** Register it once, from {@link Kit#shared shared} state. It goes when the Cinnabar closes. */
  public void gauge(String what, Supplier<Number> value) {
    Gauge gauge = Gauge.builder(prefix + what, value).tags(tags).register(registry);
    onClose.accept(() -> registry.remove(gauge));
  }
}
