package dev.cinnabar.cache;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cache.Reading.State;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Java records by id, each a hash with a field for each component, so that one field can be read,
 * changed or added to alone. A change is atomic, and never makes part of a record that is absent.
 *
 * <pre>{@code
 * var users = Records.of(cinnabar, "users", User.class);
 * users.put("ann", new User("Ann", null, 0));
 * users.patch("ann", "city", "Oslo");
 * users.increment("ann", "visits", 1);
 * }</pre>
 *
 * <p>Null and {@code ""} stay different. A stored field that the class lacks is ignored, and a
 * component that was not stored is null, zero or an empty {@code Optional}. What cannot be decoded,
 * or what the record's constructor refuses, is a counted miss. Naming a field that the class lacks,
 * or a value that it cannot hold, throws {@link IllegalArgumentException}.
 */
public final class Records<R extends Record> {
  private static final Step HMGET = Step.readCommand("HMGET");
  private static final Step PATCH = Step.writeScript(Records.class, "record-patch.lua");
  private static final Step INCREMENT = Step.writeScript(Records.class, "record-increment.lua");
  private static final Step REMOVE = Step.writeScript(Records.class, "record-remove.lua");

  private final Kit kit;
  private final RecordLayout<R> layout;
  private final RecordShelf<R> shelf;
  private final Subjects subjects;
  private final ReadThrough<R> readThrough;
  private final Outcomes outcomes;

  private Records(Kit kit, Class<R> type, long ttlMillis) {
    this.kit = kit;
    layout = new RecordLayout<>(kit, type);
    shelf = new RecordShelf<>(kit, layout, ttlMillis);
    subjects = new Subjects(kit);
    readThrough =
        new ReadThrough<>(kit, shelf, LoadLeases.DEFAULT_LEASE, ReadThrough.DEFAULT_MAX_WAIT);
    outcomes = Outcomes.of(kit);
  }

  /** Records that stay until they are removed. */
  public static <R extends Record> Records<R> of(Cinnabar cinnabar, String name, Class<R> type) {
    return new Records<>(cinnabar.kit("records", name), type, 0);
  }

  /**
   * Records that expire this long after a put or a load. Changing a field does not put that off.
   */
  public static <R extends Record> Records<R> of(
      Cinnabar cinnabar, String name, Class<R> type, Duration ttl) {
    return new Records<>(
        cinnabar.kit("records", name), type, Require.lifetime("ttl", ttl).toMillis());
  }

  public Optional<R> get(String id) {
    return Optional.ofNullable(outcomes.count(shelf.readOrThrow(id)).value());
  }

  /**
   * The stored record, or else the loader's, as {@link Cache#get} does it: one load at a time, none
   * stored after a write to its id, and the loader's result in an outage. "Not found" is not
   * remembered.
   */
  public Optional<R> get(String id, Function<String, Optional<R>> loader) {
    requireNonNull(loader, "loader");
    return readThrough.complete(id, outcomes.count(shelf.read(List.of(id)).get(0)), loader);
  }

  /** The records that exist, in the order of the ids. */
  public Map<String, R> getAll(Collection<String> ids) {
    List<String> distinct = Reading.distinct(ids);
    return Reading.values(distinct, outcomes.countAll(shelf.readOrThrow(distinct)));
  }

  /** Like {@link #get(String, Function)}, with a loader as {@link Cache#getAll} takes it. */
  public Map<String, R> getAll(
      Collection<String> ids, Function<Set<String>, Map<String, R>> loader) {
    requireNonNull(loader, "loader");
    List<String> distinct = Reading.distinct(ids);
    return readThrough.complete(distinct, outcomes.countAll(shelf.read(distinct)), loader::apply);
  }

  /** One field, or empty if it is null or the record is absent. */
  public <T> Optional<T> field(String id, String name, Class<T> type) {
    return field(id, name, TypeOf.of(type));
  }

  /** One field of a generic type, or empty if it is null or the record is absent. */
  public <T> Optional<T> field(String id, String name, TypeOf<T> type) {
    RecordField field = layout.field(name);
    field.requireType(type.type());
    Reading<Object> reading =
        subjects.read(
            id,
            key -> HMGET.on(key).with(name, RecordLayout.MARK),
            reply -> decode(field, reply.get(0), reply.get(1)));
    @SuppressWarnings("unchecked") // The field's type is T, as was checked above.
    T value = (T) outcomes.count(reading).value();
    return Optional.ofNullable(value);
  }

  private static Reading<Object> decode(RecordField field, Reply stored, Reply mark) {
    if (!stored.isNull()) {
      return Reading.hit(field.decode(stored.asBytes()));
    }
    return mark.isNull() ? Reading.miss(State.MISSING) : Reading.hit(field.decode(null));
  }

  /** Replaces the whole record, also its time to live and any fields that the class lacks. */
  public void put(String id, R record) {
    kit.run(shelf.put(id, record));
  }

  /** Like {@link #put} for each. If it throws, some may have been stored. */
  public void putAll(Map<String, R> records) {
    kit.runAll(
        records.entrySet().stream().map(it -> shelf.put(it.getKey(), it.getValue())).toList());
  }

  /**
   * Sets one field. The record's constructor does not see the value until the record is read.
   *
   * @return false if the record is absent, which it then stays
   */
  public boolean patch(String id, String field, @Nullable Object value) {
    return patch(id, Collections.singletonMap(field, value));
  }

  /**
   * Like {@link #patch(String, String, Object)}, for several fields at once. Values may be null.
   */
  public boolean patch(String id, Map<String, ?> fields) {
    RecordLayout.Encoded encoded = layout.encode(fields);
    List<Object> args = new ArrayList<>(List.of(encoded.nulls().size()));
    args.addAll(encoded.nulls());
    args.addAll(encoded.pairs());
    return kit.run(PATCH.on(shelf.keys(id)).withAll(args)).asBoolean();
  }

  /**
   * Adds to a {@code long}, {@code int}, {@code short} or {@code byte} field. Null counts as 0.
   *
   * @return the sum, or empty if the record is absent, which it then stays
   * @throws ArithmeticException if the field's type cannot hold the sum, and nothing is changed
   */
  public OptionalLong increment(String id, String field, long amount) {
    RecordField target = layout.field(field);
    RecordField.Whole range = target.requireWhole();
    Reply sum =
        kit.run(INCREMENT.on(shelf.keys(id)).with(field, amount, range.least(), range.greatest()));
    if (sum.isList()) {
      throw new ArithmeticException("Adding " + amount + " would overflow " + target);
    }
    return sum.isNull() ? OptionalLong.empty() : OptionalLong.of(sum.asLong());
  }

  /** Removes a record, and tells whether there was one. */
  public boolean remove(String id) {
    return removeAll(List.of(id)) == 1;
  }

  /** Removes records, and tells how many there were. If it throws, some may be left. */
  public long removeAll(Collection<String> ids) {
    return kit.runAll(ids.stream().map(id -> REMOVE.on(shelf.keys(id))).toList()).stream()
        .filter(Reply::asBoolean)
        .count();
  }

  /** Makes a record expire this long from now, and tells whether there is one. */
  public boolean expire(String id, Duration ttl) {
    return subjects.expire(id, ttl);
  }

  /** Empty if the record is absent or never expires. */
  public Optional<Duration> timeToLive(String id) {
    return subjects.timeToLive(id);
  }
}
