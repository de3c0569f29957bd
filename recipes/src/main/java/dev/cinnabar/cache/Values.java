package dev.cinnabar.cache;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.cache.Reading.State;
import dev.cinnabar.check.Require;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.Format;
import dev.cinnabar.codec.TypeOf;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Step;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Single typed values by id, such as feature switches. Each write is atomic. A value stays until it
 * is removed, unless it is given a time to live.
 *
 * <pre>{@code
 * var switches = Values.of(cinnabar, "switches", Boolean.class);
 * switches.set("new-checkout", true);
 * boolean on = switches.get("new-checkout").orElse(false);
 * }</pre>
 *
 * <p>A stored value that cannot be decoded is a counted miss, and equals nothing. It stays until
 * {@code set} or {@code remove}, as another version of the application may be using it.
 */
public final class Values<V> {
  private static final Step GET = Step.readCommand("GET");
  private static final Step SET = Step.writeCommand("SET");
  private static final Step DEL = Step.writeCommand("DEL");
  private static final Step SWAP = Step.writeScript(Values.class, "value-swap.lua");

  private final Kit kit;
  private final Format<V> format;
  private final Subjects subjects;
  private final Outcomes outcomes;

  private Values(Kit kit, TypeOf<V> type) {
    this.kit = kit;
    format = kit.format(type);
    subjects = new Subjects(kit);
    outcomes = Outcomes.of(kit);
  }

  public static <V> Values<V> of(Cinnabar cinnabar, String name, Class<V> type) {
    return of(cinnabar, name, TypeOf.of(type));
  }

  /** Values of a generic type, such as {@code new TypeOf<List<Long>>() {}}. */
  public static <V> Values<V> of(Cinnabar cinnabar, String name, TypeOf<V> type) {
    return new Values<>(cinnabar.kit("values", name), type);
  }

  public Optional<V> get(String id) {
    return Optional.ofNullable(outcomes.count(subjects.read(id, GET::on, this::decode)).value());
  }

  /** The values that exist, in the order of the ids. */
  public Map<String, V> getAll(Collection<String> ids) {
    List<String> distinct = Reading.distinct(ids);
    return Reading.values(
        distinct, outcomes.countAll(subjects.read(distinct, GET::on, this::decode)));
  }

  private Reading<V> decode(Reply reply) {
    return reply.isNull()
        ? Reading.miss(State.MISSING)
        : Reading.hit(format.decode(reply.asBytes()));
  }

  /** Stores a value that does not expire, even if the old one would have. */
  public void set(String id, V value) {
    kit.run(setting(id, value));
  }

  public void set(String id, V value, Duration ttl) {
    kit.run(SET.on(key(id)).with(encode(value), "PX", Require.lifetime("ttl", ttl).toMillis()));
  }

  /** Like {@link #set(String, Object)} for each. If it throws, some may have been stored. */
  public void setAll(Map<String, ? extends V> values) {
    kit.runAll(values.entrySet().stream().map(it -> setting(it.getKey(), it.getValue())).toList());
  }

  private Call setting(String id, V value) {
    return SET.on(key(id)).with(encode(value));
  }

  /** Stores a value unless the id has one, and tells whether it did. */
  public boolean setIfAbsent(String id, V value) {
    return !kit.run(SET.on(key(id)).with(encode(value), "NX")).isNull();
  }

  /** Like {@link #setIfAbsent(String, Object)}. A value that was there keeps its time to live. */
  public boolean setIfAbsent(String id, V value, Duration ttl) {
    long millis = Require.lifetime("ttl", ttl).toMillis();
    return !kit.run(SET.on(key(id)).with(encode(value), "NX", "PX", millis)).isNull();
  }

  /**
   * Replaces a value that equals the expected one, and keeps its time to live. Equal means by
   * {@code equals} or in its encoding, so a set in another order matches, as does a record that was
   * stored before its class gained a field.
   *
   * @return false if the value is absent or differs
   */
  public boolean compareAndSet(String id, V expected, V value) {
    byte[] replacement = encode(value);
    byte[] presumed = encode(expected);
    while (true) {
      Reply other = kit.run(SWAP.on(key(id)).with(presumed, replacement));
      if (!other.isList()) {
        return other.asBoolean();
      }
      presumed = other.get(0).asBytes();
      if (!decodesTo(id, presumed, expected)) {
        return false;
      }
    }
  }

  private boolean decodesTo(String id, byte[] stored, V expected) {
    try {
      return Objects.deepEquals(format.decode(stored), expected);
    } catch (CodecException e) {
      outcomes.undecodable(id, e);
      return false;
    }
  }

  /** Removes a value, and tells whether there was one. */
  public boolean remove(String id) {
    return kit.run(DEL.on(key(id))).asBoolean();
  }

  /** Makes a value expire this long from now, and tells whether there is one. */
  public boolean expire(String id, Duration ttl) {
    return subjects.expire(id, ttl);
  }

  /** Empty if the value is absent or never expires. */
  public Optional<Duration> timeToLive(String id) {
    return subjects.timeToLive(id);
  }

  private Key key(String id) {
    return kit.keys().subject(id);
  }

  private byte[] encode(V value) {
    return format.encode(requireNonNull(value, "value"));
  }
}
