package dev.cinnabar.ranking;

import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Terms;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How boards and trends keep their {@link Terms}: as words that must be the same in every client.
 */
final class Rules {
  static final Terms.Place PLACE = new Terms.Place("terms", "rules");

  private Rules() {}

  static Terms.Agreement agreeOn(Kit kit, String rules, @Nullable Duration retention) {
    return PLACE.agreeOn(
        kit,
        new Terms(rules, retention),
        stored -> {
          if (!stored.equals(rules)) {
            throw new IllegalArgumentException(
                "The rules are '%s', but %s was created with '%s': use those, or a new name"
                    .formatted(rules, kit.name(), stored));
          }
        });
  }
}
