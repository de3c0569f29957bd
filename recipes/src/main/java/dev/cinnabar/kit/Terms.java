package dev.cinnabar.kit;

import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rules without which a name's keys cannot be read, such as a board's order or a calendar's
 * zone. The first writer stores them, and a client with other rules is refused. A Cinnabar asks
 * only until it has seen them. The retention is the latest writer's, as clients may change it.
 */
public record Terms(String rules, @Nullable Duration retention) {
  private static final Step CLAIM = Step.writeScript(Terms.class, "terms.lua");
  private static final Step HMGET = Step.readCommand("HMGET");

  /** Where a kind of recipe keeps its terms: a hash in its home shard, and the rules' field. */
  public record Place(String part, String field) {
    /** Empty if the name was never written to. */
    public Optional<Terms> read(Kit kit) {
      Reply fields = kit.run(HMGET.on(keyOf(kit)).with(field, "retention"));
      Duration retention =
          fields.get(1).isNull() ? null : Duration.ofMillis(fields.get(1).asLong());
      return fields.get(0).optional().map(rules -> new Terms(rules.asString(), retention));
    }

    /**
     * Holds a client to the stored rules.
     *
     * @param require is given the stored rules, and throws if they do not suit the wanted ones
     */
    public Agreement agreeOn(Kit kit, Terms wanted, Consumer<String> require) {
      return new Agreement(kit, this, wanted, require);
    }

    private Key keyOf(Kit kit) {
      return kit.home().common(part);
    }
  }

  /** One client's terms, to be checked against the stored ones. */
  public static final class Agreement {
    private static final class Known {
      final Set<String> rules = ConcurrentHashMap.newKeySet();
      final Set<Terms> claims = ConcurrentHashMap.newKeySet();
    }

    private final Kit kit;
    private final Place place;
    private final Terms wanted;
    private final Consumer<String> require;
    private final Known known;

    /** Spares each write a lookup in what is known. */
    private volatile boolean claimed;

    private Agreement(Kit kit, Place place, Terms wanted, Consumer<String> require) {
      this.kit = kit;
      this.place = place;
      this.wanted = wanted;
      this.require = require;
      known = kit.shared(Known.class, Known::new);
    }

    public String rules() {
      return wanted.rules;
    }

    /** Comes before a write. */
    public void claim() {
      if (claimed) {
        return;
      }
      if (!known.claims.contains(wanted)) {
        Object retention = wanted.retention == null ? "" : wanted.retention.toMillis();
        Call claim = CLAIM.on(place.keyOf(kit)).with(place.field, wanted.rules, retention);
        accept(kit.runFirst(claim).asString());
        known.claims.add(wanted);
      }
      claimed = true;
    }

    /** Comes after a read, since rules are sure to be stored only once there is data. */
    public void verify() {
      if (!known.rules.contains(wanted.rules)) {
        place.read(kit).ifPresent(stored -> accept(stored.rules));
      }
    }

    private void accept(String stored) {
      require.accept(stored);
      known.rules.add(wanted.rules);
    }
  }
}
