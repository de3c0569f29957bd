package dev.cinnabar.commerce;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.check.Require;
import dev.cinnabar.commerce.Pool.Sample;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.kit.Portions;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Random items from named pools, which a user has not seen lately.
 *
 * <pre>{@code
 * var picks = Recommender.of(cinnabar, "home", Duration.ofDays(7));
 * picks.replace("books", bookIds);
 * List<String> fresh = picks.pick("ann", "books", 10);
 * }</pre>
 *
 * <p>A user has one history for all pools, and each item leaves it when the retention has passed
 * since it was last seen. Picks that run at once for one user get different items.
 */
public final class Recommender {
  private static final int ITEMS_PER_STEP = 200;

  private static final Step CLAIM = Step.writeScript(Recommender.class, "recommender/claim.lua");
  private static final Step MARK = Step.writeScript(Recommender.class, "recommender/mark.lua");
  private static final Step SEEN = Step.readScript(Recommender.class, "recommender/has-seen.lua");
  private static final Step UNLINK = Step.writeCommand("UNLINK");

  private final Kit kit;
  private final long retention;

  private Recommender(Kit kit, Duration retention) {
    this.kit = kit;
    this.retention = retention.toMillis();
  }

  /** A recommender for which an item counts as seen for as long as {@code retention}. */
  public static Recommender of(Cinnabar cinnabar, String name, Duration retention) {
    return builder(cinnabar, name, retention).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name, Duration retention) {
    return new Builder(cinnabar.kit("recommender", name), Require.lifetime("retention", retention));
  }

  /**
   * Gives a pool any number of items in place of those it had. A pick sees the old or the new,
   * never a mixture, even if this fails half-way. Without items, the pool is removed.
   */
  public void replace(String pool, Collection<String> items) {
    new Pool(kit, pool).replace(items);
  }

  /** The number of items in a pool. */
  public long count(String pool) {
    return new Pool(kit, pool).read(Stream.empty()).size();
  }

  /**
   * Picks distinct items that the user has not seen, each with the same chance, and marks them as
   * seen. It gives fewer than {@code count}, which is at most 200, only if the pool has no more.
   */
  public List<String> pick(String user, String pool, int count) {
    Require.between("count", count, 0, ITEMS_PER_STEP);
    Optional<List<String>> picked;
    do {
      picked = search(historyOf(user), new Pool(kit, pool), count);
    } while (picked.isEmpty());
    return picked.get().stream().map(Escapes::unescape).toList();
  }

  /** Records that the user has just seen an item elsewhere. */
  public void markSeen(String user, String item) {
    markSeenAll(user, List.of(item));
  }

  public void markSeenAll(String user, Collection<String> items) {
    for (List<String> chunk : Portions.ofIds(items, ITEMS_PER_STEP)) {
      kit.run(MARK.on(historyOf(user)).withAll(joined(List.of(retention), chunk)));
    }
  }

  public boolean hasSeen(String user, String item) {
    String member = Escapes.escape(requireNonNull(item, "item"));
    return kit.run(SEEN.on(historyOf(user)).with(member)).asBoolean();
  }

  /** Makes all items unseen again for a user. */
  public void forget(String user) {
    kit.run(UNLINK.on(historyOf(user)));
  }

  /**
   * Pools and histories are in different slots, so the client takes candidates from one to the
   * other. The first are independent guesses, and nearly always do. The rest come in shuffled
   * order, which ends even if all are seen. Nothing is marked before the last step.
   *
   * @return empty if the pool was replaced meanwhile
   */
  private Optional<List<String>> search(Key history, Pool pool, int count) {
    RandomGenerator random = ThreadLocalRandom.current();
    int batch = Math.min(count + count / 2 + 4, ITEMS_PER_STEP);
    Sample first = pool.read(random.doubles(batch).boxed());
    Shuffle rest = new Shuffle(first.size(), random);
    Set<String> candidates = new LinkedHashSet<>(first.items());
    while (true) {
      int enough = rest.isEmpty() ? 0 : count;
      Call claim = CLAIM.on(history).withAll(joined(List.of(retention, count, enough), candidates));
      List<String> unseen = kit.run(claim).asStrings();
      if (unseen.size() >= enough) {
        return Optional.of(unseen);
      }
      batch = Math.min(batch * 2, ITEMS_PER_STEP);
      Sample more = pool.read(rest.take(batch).stream().map(at -> (at + 0.5) / first.size()));
      if (!more.version().equals(first.version())) {
        return Optional.empty();
      }
      candidates = new LinkedHashSet<>(unseen);
      candidates.addAll(more.items());
    }
  }

  private Key historyOf(String user) {
    return kit.keys().subject(user).child("seen");
  }

  private static List<Object> joined(List<?> first, Collection<String> items) {
    List<Object> all = new ArrayList<>(first);
    all.addAll(items);
    return all;
  }

  /** The choices for a recommender. A bad one is refused at once. */
  public static final class Builder {
    private final Kit kit;
    private final Duration retention;

    private Builder(Kit kit, Duration retention) {
      this.kit = kit;
      this.retention = retention;
    }

    /** Over how many hash tags users and pools spread, 16 by default. It is fixed at first use. */
    public Builder shards(int shards) {
      kit.keys(shards);
      return this;
    }

    public Recommender build() {
      return new Recommender(kit, retention);
    }
  }
}
