package dev.cinnabar.cache;

import dev.cinnabar.cache.Reading.State;
import dev.cinnabar.codec.CodecException;
import dev.cinnabar.codec.Format;
import dev.cinnabar.error.CinnabarException;
import dev.cinnabar.kit.Kit;
import dev.cinnabar.step.Call;
import dev.cinnabar.step.Key;
import dev.cinnabar.step.Reply;
import dev.cinnabar.step.Shard;
import dev.cinnabar.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A cache's entries in the store.
 *
 * <p>Each shard has a generation, a token that is never used again, and an entry counts only while
 * it starts with that token. So a hit is one {@code MGET} of the two, and clearing deletes one key
 * for each shard. An index of the entries would do that too, but a server that evicts could lose it
 * and keep them. Losing a generation only makes misses.
 */
final class CacheShelf<V> implements Shelf<V> {
  private static final Step MGET = Step.readCommand("MGET");
  private static final Step PTTL = Step.readCommand("PTTL");
  private static final Step FILL = Step.writeScript(CacheShelf.class, "cache-fill.lua");
  private static final Step PUT = Step.writeScript(CacheShelf.class, "cache-put.lua");
  private static final Step INVALIDATE = Step.writeScript(CacheShelf.class, "cache-invalidate.lua");
  private static final Step CLEAR = Step.writeScript(CacheShelf.class, "cache-clear.lua");

  private static final int GENERATION_LENGTH = 16;
  private static final byte VALUE = ':';
  private static final byte NOT_FOUND = '-';

  /** How long entries live: up to these milliseconds, less a random share of at most the spread. */
  record Expiry(long found, long notFound, double spread) {
    long draw(boolean isFound) {
      long most = isFound ? found : notFound;
      return most - (long) (most * spread * ThreadLocalRandom.current().nextDouble());
    }
  }

  private final Kit kit;
  private final Format<V> format;
  private final Expiry expiry;
  private final boolean readsTimeLeft;
  private final Outcomes outcomes;
  private final String channel;
  private final Map<Shard, Key> generations = new ConcurrentHashMap<>();

  CacheShelf(Kit kit, Format<V> format, Expiry expiry, boolean readsTimeLeft) {
    this.kit = kit;
    this.format = format;
    this.expiry = expiry;
    this.readsTimeLeft = readsTimeLeft;
    outcomes = Outcomes.of(kit);
    channel = Changes.channel(kit);
  }

  @Override
  public List<Key> keys(String id) {
    Shard shard = kit.keys().shardOf(id);
    Key entry = shard.subject(id);
    return List.of(LoadLeases.leaseOf(entry), entry, generationOf(shard));
  }

  private Key generationOf(Shard shard) {
    Key key = generations.get(shard);
    return key != null ? key : generations.computeIfAbsent(shard, it -> it.common("generation"));
  }

  Reading<V> read(String id) {
    if (readsTimeLeft) {
      return read(List.of(id)).get(0);
    }
    try {
      return decode(id, kit.run(get(id)));
    } catch (CinnabarException e) {
      return outcomes.unavailable(id, e);
    }
  }

  @Override
  public List<Reading<V>> read(List<String> ids) {
    List<Call> calls = new ArrayList<>();
    try {
      if (readsTimeLeft) {
        ids.forEach(id -> calls.add(PTTL.on(kit.keys().subject(id))));
      }
      ids.forEach(id -> calls.add(get(id)));
    } catch (CinnabarException e) {
      return outcomes.allUnavailable(ids, e);
    }
    List<Reply> replies = kit.tryAll(calls);
    List<Reading<V>> readings = new ArrayList<>(ids.size());
    for (int i = 0; i < ids.size(); i++) {
      try {
        Reading<V> reading = decode(ids.get(i), replies.get(calls.size() - ids.size() + i));
        readings.add(readsTimeLeft ? reading.expiringIn(replies.get(i).asLong()) : reading);
      } catch (CinnabarException e) {
        readings.add(outcomes.unavailable(ids.get(i), e));
      }
    }
    return readings;
  }

  private Call get(String id) {
    Shard shard = kit.keys().shardOf(id);
    return MGET.on(shard.subject(id), generationOf(shard));
  }

  private Reading<V> decode(String id, Reply reply) {
    if (reply.get(0).isNull()) {
      return Reading.miss(State.MISSING);
    }
    byte[] entry = reply.get(0).asBytes();
    byte kind = entry.length > GENERATION_LENGTH ? entry[GENERATION_LENGTH] : 0;
    if (kind != VALUE && kind != NOT_FOUND) {
      return outcomes.undecodable(id, "it is not a cache's entry");
    }
    if (!isOf(reply.get(1), entry)) {
      return Reading.miss(State.MISSING);
    }
    if (kind == NOT_FOUND) {
      return Reading.hit(null);
    }
    try {
      return Reading.hit(
          format.decode(Arrays.copyOfRange(entry, GENERATION_LENGTH + 1, entry.length)));
    } catch (CodecException e) {
      return outcomes.undecodable(id, e);
    }
  }

  private static boolean isOf(Reply generation, byte[] entry) {
    if (generation.isNull()) {
      return false;
    }
    byte[] token = generation.asBytes();
    return Arrays.equals(token, 0, token.length, entry, 0, GENERATION_LENGTH);
  }

  @Override
  public Call fill(String id, String ticket, @Nullable V value) {
    long millis = expiry.draw(value != null);
    return millis == 0
        ? LoadLeases.release(keys(id), ticket)
        : FILL.on(keys(id)).with(ticket, body(value), millis);
  }

  Call put(String id, V value) {
    return PUT.on(keys(id))
        .with(
            channel, Changes.messageOf(id), LoadLeases.newToken(), body(value), expiry.draw(true));
  }

  Call invalidate(String id) {
    return INVALIDATE.on(keys(id)).with(channel, Changes.messageOf(id));
  }

  List<Call> clear() {
    return kit.keys().shards().stream()
        .map(shard -> CLEAR.on(generationOf(shard)).with(channel, Changes.EVERYTHING))
        .toList();
  }

  private byte[] body(@Nullable V value) {
    if (value == null) {
      return new byte[] {NOT_FOUND};
    }
    byte[] encoded = format.encode(value);
    byte[] body = new byte[encoded.length + 1];
    body[0] = VALUE;
    System.arraycopy(encoded, 0, body, 1, encoded.length);
    return body;
  }
}
