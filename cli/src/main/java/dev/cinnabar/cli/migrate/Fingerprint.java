package dev.cinnabar.cli.migrate;

import dev.cinnabar.engine.structure.stream.ConsumerGroup;
import dev.cinnabar.engine.structure.stream.PendingEntry;
import dev.cinnabar.engine.structure.stream.StreamConsumer;
import dev.cinnabar.engine.structure.stream.StreamId;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.text.Bytes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * A value boiled down to a sum of hashes of its parts, which is the same under any encoding and in
 * any order of a set's members. Fields that expire soon are summed by the second, so that those
 * which expire between two readings can be left out of both.
 */
final class Fingerprint implements Parts {
  /** No value takes this long to read twice. */
  private static final long SOON_MILLIS = Duration.ofHours(6).toMillis();

  private final MessageDigest digest = newDigest();
  private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES);
  private final NavigableMap<Long, Long> sumsBySecond = new TreeMap<>();
  private final long start;
  private long sum;
  private long position;

  private Fingerprint(long start) {
    this.start = start;
  }

  /** Whether two values are equal in all that has not expired by the time that both are read. */
  static boolean match(Content one, Content other, LongSupplier clock) {
    long start = clock.getAsLong();
    Fingerprint first = new Fingerprint(start);
    Fingerprint second = new Fingerprint(start);
    one.tell(first);
    other.tell(second);
    long end = Math.max(start, clock.getAsLong()) / 1000;
    return first.sum == second.sum
        && first.sumsBySecond.tailMap(end, false).equals(second.sumsBySecond.tailMap(end, false));
  }

  static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  @Override
  public void chunk(byte[] bytes) {
    sum += with(position++).with(bytes).hash('s');
  }

  @Override
  public void element(byte[] element) {
    sum += with(position++).with(element).hash('l');
  }

  @Override
  public void member(byte[] member) {
    sum += with(member).hash('m');
  }

  /** Some of Redis's encodings turn -0 into 0. */
  @Override
  public void scored(byte[] member, double score) {
    sum += with(member).with(Double.doubleToLongBits(score + 0.0)).hash('z');
  }

  @Override
  public void field(byte[] name, byte[] value, long deadline) {
    long hash = with(name).with(value).with(deadline).hash('h');
    if (Item.isDue(deadline, start + SOON_MILLIS)) {
      sumsBySecond.merge(Math.max(deadline, start) / 1000, hash, Long::sum);
    } else {
      sum += hash;
    }
  }

  /** Times are left out, as commands give them only as ages. */
  @Override
  public void frame(StreamValue frame) {
    sum += with(frame.lastId()).with(frame.maxDeletedId()).with(frame.entriesAdded()).hash('x');
    for (ConsumerGroup group : frame.groups()) {
      sum += with(group.name()).with(group.lastId()).with(group.entriesRead()).hash('g');
      for (StreamConsumer consumer : group.consumers()) {
        long owner = with(group.name()).with(consumer.name()).hash('c');
        sum += owner;
        for (PendingEntry entry : consumer.pending()) {
          sum += with(owner).with(entry.id()).with(entry.deliveryCount()).hash('p');
        }
      }
    }
  }

  @Override
  public void entry(StreamId id, List<byte[]> strings) {
    strings.forEach(this::with);
    sum += with(id).hash('e');
  }

  private Fingerprint with(long value) {
    digest.update(number.putLong(0, value).array());
    return this;
  }

  private Fingerprint with(byte[] bytes) {
    with(bytes.length);
    digest.update(bytes);
    return this;
  }

  private Fingerprint with(StreamId id) {
    return with(id.millis()).with(id.sequence());
  }

  /** Ends a part. */
  private long hash(char kind) {
    digest.update((byte) kind);
    return Bytes.getLong(digest.digest(), 0);
  }
}
