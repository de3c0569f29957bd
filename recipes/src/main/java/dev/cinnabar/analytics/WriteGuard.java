package dev.cinnabar.analytics;

import dev.cinnabar.check.Require;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Terms;
import dev.cinnabar.time.Periods;
import java.time.ZoneId;

/** What comes before a write to a calendar: the store keeps its days, and in this client's zone. */
final class WriteGuard {
  static final Terms.Place SETTINGS = new Terms.Place("settings", "zone");

  private final EvictionCheck eviction;
  private final Terms.Agreement terms;

  WriteGuard(Kit kit, Periods periods, boolean allowEviction) {
    ZoneId zone = periods.zone();
    eviction = EvictionCheck.ofExpiringKeys(kit, allowEviction);
    terms =
        SETTINGS.agreeOn(
            kit,
            new Terms(zone.getId(), periods.retention()),
            stored -> requireSame(kit.name(), zone, ZoneId.of(stored)));
  }

  void require() {
    eviction.require();
    terms.claim();
  }

  private static void requireSame(String name, ZoneId zone, ZoneId stored) {
    if (!stored.getRules().equals(zone.getRules())) {
      throw Require.refusal(
          "The zone",
          zone,
          "%s keeps its days in %s: use that, or a new name".formatted(name, stored));
    }
  }
}
