package dev.cinnabar.analytics;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.analytics.CounterWrites.AtBound;
import dev.cinnabar.check.Require;
import dev.cinnabar.error.RefusedException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Escapes;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.time.CalendarPeriod;
import dev.cinnabar.time.Periods;
import dev.cinnabar.writebehind.TrackedBuilder;
import dev.cinnabar.writebehind.WriteBehind;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Counts for each subject, such as the views of a post, exact over all 64 bits.
 *
 * <pre>{@code
 * var views = Counters.of(cinnabar, "views");
 * long now = views.add("post-1", 1), same = views.get("post-1");
 * }</pre>
 *
 * <p>A counter that was never written, or has expired, is 0. A subject may have several, each a
 * named {@link #field}, and they expire together. A write, its bounds and its time to live are one
 * atomic step.
 */
public final class Counters {

  /** What all views of one recipe have in common. */
  private record Base(
      Kit kit, CounterReads reads, CounterWrites writes, Counter adds, Counter refusals) {}

  private final Base base;
  private final String field;
  private final Supplier<Lifetime> lifetime;

  private Counters(Base base, String field, Supplier<Lifetime> lifetime) {
    this.base = base;
    this.field = field;
    this.lifetime = lifetime;
  }

  /** Counters that have no bounds and never expire. */
  public static Counters of(Cinnabar cinnabar, String name) {
    return builder(cinnabar, name).build();
  }

  public static Builder builder(Cinnabar cinnabar, String name) {
    return new Builder(cinnabar.kit("counters", name));
  }

  /**
   * Adds an amount, which may be negative, and returns the new count. It stops at the floor or the
   * ceiling. A count that is already beyond one, as after a change of options, goes no further.
   *
   * @throws RefusedException if the count would overflow a long. It stays as it was
   */
  public long add(String id, long amount) {
    long count = base.kit.run(adding(id, amount, lifetime.get(), AtBound.STOP)).asLong();
    base.adds.increment();
    return count;
  }

  /** Like {@link #add}, but if the whole amount does not fit, changes nothing and is empty. */
  public OptionalLong tryAdd(String id, long amount) {
    Reply count = base.kit.run(adding(id, amount, lifetime.get(), AtBound.REFUSE));
    (count.isNull() ? base.refusals : base.adds).increment();
    return count.isNull() ? OptionalLong.empty() : OptionalLong.of(count.asLong());
  }

  /**
   * Adds to any number of subjects, and returns their new counts. Each addition is atomic, but the
   * whole is not: if it throws, some may have been applied.
   */
  public Map<String, Long> addAll(Map<String, Long> amounts) {
    Lifetime life = lifetime.get();
    Map<String, Long> counts =
        base.kit.runEach(
            amounts.keySet(),
            id -> adding(id, requireNonNull(amounts.get(id), "amount"), life, AtBound.STOP),
            Reply::asLong);
    base.adds.increment(counts.size());
    return counts;
  }

  /** Replaces a count. One beyond the floor or the ceiling is an illegal argument. */
  public void set(String id, long count) {
    base.kit.run(base.writes.setting(id, field, count, lifetime.get()));
  }

  public long get(String id) {
    return base.reads.count(keyOf(id, lifetime.get()), field);
  }

  /** The counts of any number of subjects, in the order given. */
  public Map<String, Long> getAll(Collection<String> ids) {
    Lifetime life = lifetime.get();
    return base.reads.countOfAll(ids, id -> keyOf(id, life), field);
  }

  /**
   * The same subjects' counters of another name, with the same options. Without this, the field is
   * {@code count}. A subject's fields are read together, so keep them few.
   */
  public Counters field(String name) {
    return new Counters(base, Escapes.escape(requireNonNull(name, "name")), lifetime);
  }

  /** All the fields that a subject has, sorted by name. */
  public Map<String, Long> fields(String id) {
    return base.reads.fields(keyOf(id, lifetime.get()));
  }

  /** The {@link #fields} of any number of subjects, in the order given. */
  public Map<String, Map<String, Long>> fieldsOfAll(Collection<String> ids) {
    Lifetime life = lifetime.get();
    return base.reads.fieldsOfAll(ids, id -> keyOf(id, life));
  }

  /** Removes all of a subject's fields, and tells whether it had any. */
  public boolean remove(String id) {
    return base.kit.run(base.writes.removing(id, lifetime.get())).asBoolean();
  }

  /**
   * Separate counters for each local day, with this field and these bounds.
   *
   * @param retention how long a day's counts are kept after it has ended
   */
  public DailyCounters daily(ZoneId zone, Duration retention) {
    return new DailyCounters(
        this, new Periods(base.kit.time(), zone, CalendarPeriod.DAY, retention));
  }

  /**
   * The changes that wait for a database: those of every field and day of this name.
   *
   * @throws IllegalStateException without {@link Builder#trackChanges}
   */
  public WriteBehind<Counts> writeBehind() {
    return base.writes
        .tracking()
        .writeBehind(
            (hash, day) -> new Counts(day.map(LocalDate::parse), CounterReads.fieldsIn(hash)));
  }

  Counters living(Supplier<Lifetime> other) {
    return new Counters(base, field, other);
  }

  /** One subject's count in each of several lifetimes. */
  <K> Map<K, Long> getEach(String id, List<K> periods, Function<K, Lifetime> lifetimeOf) {
    return base.reads.countOfAll(periods, period -> keyOf(id, lifetimeOf.apply(period)), field);
  }

  private Call adding(String id, long amount, Lifetime life, AtBound atBound) {
    return base.writes.adding(id, field, amount, life, atBound);
  }

  private Key keyOf(String id, Lifetime life) {
    return life.keyOf(base.kit.keys().subject(id));
  }

  /** The choices for counters. A bad one is refused at once. */
  public static final class Builder extends TrackedBuilder<Builder> {
    private OptionalLong floor = OptionalLong.empty();
    private OptionalLong ceiling = OptionalLong.empty();
    private Lifetime lifetime = Lifetime.ENDLESS;

    private Builder(Kit kit) {
      super(kit);
    }

    /** The least count, which is at most 0, since counters start there. */
    public Builder floor(long floor) {
      if (floor > 0) {
        throw Require.refusal("floor", floor, "must be at most 0, where counters start");
      }
      this.floor = OptionalLong.of(floor);
      return this;
    }

    /** The greatest count, which is at least 0, since counters start there. */
    public Builder ceiling(long ceiling) {
      if (ceiling < 0) {
        throw Require.refusal("ceiling", ceiling, "must be at least 0, where counters start");
      }
      this.ceiling = OptionalLong.of(ceiling);
      return this;
    }

    /** Forgets a subject this long after its first write. It replaces any other expiry. */
    public Builder expireAfterCreate(Duration time) {
      lifetime = Lifetime.afterCreate(time);
      return this;
    }

    /** Forgets a subject this long after its latest write. It replaces any other expiry. */
    public Builder expireAfterWrite(Duration time) {
      lifetime = Lifetime.afterWrite(time);
      return this;
    }

    @Override
    protected Builder self() {
      return this;
    }

    public Counters build() {
      Lifetime chosen = lifetime;
      Base base =
          new Base(
              kit,
              new CounterReads(kit),
              new CounterWrites(kit.keys(), floor, ceiling, tracking()),
              kit.meters().counter("adds"),
              kit.meters().counter("refusals"));
      return new Counters(base, Counts.DEFAULT_FIELD, () -> chosen);
    }
  }
}
