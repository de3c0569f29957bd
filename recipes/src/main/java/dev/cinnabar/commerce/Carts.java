package dev.cinnabar.commerce;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.EvictionCheck;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.writebehind.TrackedBuilder;
import dev.cinnabar.writebehind.WriteBehind;
import java.time.Duration;
import java.util.Map;

/**
 * A shopping cart for each id, such as a user's or a guest's session's.
 *
 * <pre>{@code
 * var carts = Carts.of(cinnabar, "carts");
 * Cart cart = carts.add("ann", "tea", 2);
 * }</pre>
 *
 * <p>Each change is atomic, and returns the cart as it left it. One that would pass a cap changes
 * nothing, and throws a {@link RefusedException} with the code {@code CAP}. A cart expires when it
 * has been neither read nor changed for 30 days.
 */
public final class Carts {
  private final CartSteps steps;
  private final EvictionCheck eviction;

  private Carts(CartSteps steps, EvictionCheck eviction) {
    this.steps = steps;
    this.eviction = eviction;
  }

  public static Carts of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name) {
    return new Builder(cinnabar.kit("carts", name));
  }

  /** A cart that was never used, or has expired, has no lines. */
  public Cart get(String id) {
    return steps.run(CartSteps.GET, id);
  }

  /** Adds to a line's quantity. A negative amount takes away, and a line that reaches 0 goes. */
  public Cart add(String id, String product, int amount) {
    eviction.require();

    return steps.run(CartSteps.ADD, id, Lines.format(Map.of(product, amount), Integer.MIN_VALUE));
  }

  /** Adds up to 200 lines, all or none, as when restoring a cart from a database. */
  public Cart addAll(String id, Map<String, Integer> quantities) {
    eviction.require();

    return steps.run(CartSteps.ADD, id, Lines.format(quantities, 1));
  }

  /** Sets a line's quantity. The line keeps its place, unless 0 removes it. */
  public Cart set(String id, String product, int quantity) {
    if (quantity > 0) {
      eviction.require();
    }
    return steps.run(CartSteps.SET, id, Lines.format(Map.of(product, quantity), 0));
  }

  public Cart remove(String id, String product) {
    return set(id, product, 0);
  }

  /** Takes these quantities out, as after a checkout. What was added since it began stays. */
  public Cart removeAll(String id, Map<String, Integer> quantities) {
    return steps.run(CartSteps.ADD, id, Lines.negated(Lines.format(quantities, 1)));
  }

  public void clear(String id) {
    steps.run(CartSteps.CLEAR, id);
  }

  /**
   * Moves a guest's lines into a cart, adding up quantities. What the caps leave no room for stays
   * with the guest. It is safe to repeat, and one that fails half-way is finished by the next call
   * on the cart {@code id}.
   */
  public Cart merge(String guest, String id) {
    return requireNonNull(guest, "guest").equals(id) ? get(id) : steps.merge(guest, id);
  }

  /**
   * The changes that wait for a database.
   *
   * @throws IllegalStateException without {@link Builder#trackChanges}
   */
  public WriteBehind<Cart> writeBehind() {
    return steps.tracking().writeBehind((state, child) -> Cart.parse(state.get(0).asString()));
  }

  /** The choices for carts. A bad one is refused at once. */
  public static final class Builder extends TrackedBuilder<Builder> {
    private Duration lifetime = Duration.ofDays(30);
    private int maxLines = 100;
    private int maxQuantity = 999;

    private Builder(Kit kit) {
      super(kit);
    }

    /** Forgets a cart this long after it was last read or changed, 30 days by default. */
    public Builder expireAfterAccess(Duration time) {
      lifetime = Require.lifetime("expireAfterAccess", time);
      return this;
    }

    /** The most products in a cart: 100 by default, and at most 200. */
    public Builder maxLines(int lines) {
      maxLines = Require.between("maxLines", lines, 1, Lines.MOST);
      return this;
    }

    /** The most units in a line: 999 by default, and at most a million. */
    public Builder maxQuantity(int units) {
      maxQuantity = Require.between("maxQuantity", units, 1, 1_000_000);
      return this;
    }

    @Override
    protected Builder self() {
      return this;
    }

    public Carts build() {
      return new Carts(
          new CartSteps(kit, lifetime, maxLines, maxQuantity, tracking()),
          evictionOfExpiringKeys());
    }
  }
}
