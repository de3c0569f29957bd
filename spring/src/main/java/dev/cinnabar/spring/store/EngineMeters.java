package dev.cinnabar.spring.store;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.util.List;

/** The figures of an engine in this process, which has no exporter of its own as a server would. */
final class EngineMeters implements AutoCloseable {
  private final Engine engine;
  private final MeterRegistry registry;
  private final List<Meter> meters;

  EngineMeters(Engine engine, MeterRegistry registry) {
    this.engine = engine;
    this.registry = registry;
    meters =
        List.of(
            bytes("memory.used", "used_memory"),
            bytes("memory.max", "maxmemory"),
            count("commands", "total_commands_processed"),
            count("keys.expired", "expired_keys"),
            count("keys.evicted", "evicted_keys"));
  }

  private Meter bytes(String what, String field) {
    return Gauge.builder("cinnabar.engine." + what, engine, it -> info(it, "memory", field))
        .baseUnit(BaseUnits.BYTES)
        .register(registry);
  }

  private Meter count(String what, String field) {
    return FunctionCounter.builder(
            "cinnabar.engine." + what, engine, it -> info(it, "stats", field))
        .register(registry);
  }

  private static double info(Engine engine, String section, String field) {
    try (Session session = engine.session()) {
      return session
          .call("INFO", section)
          .asString()
          .lines()
          .filter(line -> line.startsWith(field + ":"))
          .mapToDouble(line -> Double.parseDouble(line.substring(field.length() + 1)))
          .findFirst()
          .orElseThrow();
    }
  }

  /** The registry may live on, and must not ask a closed engine. */
  @Override
  public void close() {
    meters.forEach(registry::remove);
  }
}
