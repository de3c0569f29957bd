package dev.cinnabar.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cinnabar.backend.Backend;
import dev.cinnabar.check.Require;
import dev.cinnabar.error.NotAppliedException;
import dev.cinnabar.error.OutcomeUnknownException;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Slots;
import dev.cinnabar.step.Step;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Spreads a recipe's subjects over a fixed number of shards, each a hash tag, evenly spaced over
 * Cluster's slots. The number is stored in the hash {@code NAMESPACE:shards} by the first client
 * and read once by each other, so the first use of any method may fail as a step does.
 */
public final class Keys {
  public static final int DEFAULT_SHARDS = 16;
  public static final int MAX_SHARDS = 4096;

  private static final Step HGET = Step.readCommand("HGET");
  private static final Step HSETNX = Step.writeCommand("HSETNX");

  private final Backend backend;
  private final Key counts;
  private final String field;
  private final String prefix;
  private volatile List<Shard> shards = List.of();

  Keys(Backend backend, String namespace, String field) {
    this.backend = backend;
    this.field = field;
    counts = Key.named(namespace + ":shards");
    prefix = namespace + ":" + field + ":";
  }

  /** A subject's own key. For more of them, use {@link Key#child}. */
  public Key subject(String id) {
    return shardOf(id).subject(id);
  }

  public Shard shardOf(String id) {
    List<Shard> all = shards();
    // Part of the stored layout. String's hash is fixed by the language, and this spreads it.
    long spread = Integer.toUnsignedLong(requireNonNull(id, "id").hashCode() * 0x9E3779B9);
    return all.get((int) ((spread * all.size()) >>> Integer.SIZE));
  }

  public List<Shard> shards() {
    List<Shard> known = shards;
    return known.isEmpty() ? agreeOn(DEFAULT_SHARDS) : known;
  }

  void require(int count) {
    Require.between("shards", count, 1, MAX_SHARDS);
    int stored = (shards.isEmpty() ? agreeOn(count) : shards).size();
    if (stored != count) {
      throw new IllegalArgumentException(
          "shards is %d, but %s was created with %d: use that, or a new name"
              .formatted(count, field, stored));
    }
  }

  private List<Shard> agreeOn(int proposed) {
    Call read = HGET.on(counts).with(field);
    Reply stored = backend.run(read);
    if (stored.isNull()) {
      propose(proposed);
      stored = backend.run(read);
    }
    long count = stored.isNull() ? proposed : stored.asLong();
    if (count < 1 || count > MAX_SHARDS) {
      throw new IllegalStateException(
          "The hash %s gives %s %d shards, which cannot be".formatted(counts, field, count));
    }
    List<Shard> agreed =
        IntStream.range(0, (int) count).mapToObj(i -> shard(i, (int) count)).toList();
    shards = agreed;
    return agreed;
  }

  private void propose(int count) {
    try {
      backend.run(HSETNX.on(counts).with(field, count)).orThrow();
    } catch (OutcomeUnknownException e) {
      // The write that the caller came for has not been tried.
      throw new NotAppliedException("Cannot store the number of shards of " + field, e);
    }
  }

  String prefix() {
    return prefix;
  }

  Shard shard(int index, int count) {
    int first = Slots.of(prefix.getBytes(UTF_8));
    return new Shard(prefix, (first + index * Slots.COUNT / count) % Slots.COUNT);
  }
}
