package dev.cinnabar.ranking;

import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The rules without which a ranking's keys cannot be read, such as whether high or low wins. The
 * first writer stores them, and a client with other rules is refused. A Cinnabar asks only until it
 * has seen them.
 */
final class Terms {
  private static final Step CLAIM = Step.writeScript(Terms.class, "claim.lua");
  private static final Step HMGET = Step.readCommand("HMGET");

  /** What is stored. The retention is the latest writer's, as clients may change it. */
  record Stored(String rules, @Nullable Duration retention) {}

  private static final class Known {
    final Set<String> rules = ConcurrentHashMap.newKeySet();
    final Set<Stored> claims = ConcurrentHashMap.newKeySet();
  }

  private final Kit kit;
  private final Stored wanted;
  private final Known known;

  Terms(Kit kit, String rules, @Nullable Duration retention) {
    this.kit = kit;
    wanted = new Stored(rules, retention);
    known = kit.shared(Known.class, Known::new);
  }

  static Optional<Stored> read(Kit kit) {
    List<Reply> fields = kit.run(HMGET.on(keyOf(kit)).with("rules", "retention")).asList();
    Duration retention = fields.get(1).isNull() ? null : Duration.ofMillis(fields.get(1).asLong());
    return fields.get(0).optional().map(rules -> new Stored(rules.asString(), retention));
  }

  String rules() {
    return wanted.rules;
  }

  /** Comes before a write. */
  void claim() {
    if (known.claims.contains(wanted)) {
      return;
    }
    Object retention = wanted.retention == null ? "" : wanted.retention.toMillis();
    try {
      require(kit.run(CLAIM.on(keyOf(kit)).with(wanted.rules, retention)).asString());
    } catch (OutcomeUnknownException e) {
      // The write that the caller came for has not been tried.
      throw new NotAppliedException("Cannot store the rules of " + kit.name(), e);
    }
    known.claims.add(wanted);
  }

  /** Comes after a read, since rules are sure to be stored only once there is data. */
  void verify() {
    if (!known.rules.contains(wanted.rules)) {
      read(kit).ifPresent(stored -> require(stored.rules));
    }
  }

  private void require(String stored) {
    if (!stored.equals(wanted.rules)) {
      throw new IllegalArgumentException(
          "The rules are '%s', but %s was created with '%s': use those, or a new name"
              .formatted(wanted.rules, kit.name(), stored));
    }
    known.rules.add(stored);
  }

  private static Key keyOf(Kit kit) {
    return kit.home().common("terms");
  }
}
