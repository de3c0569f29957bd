package dev.cinnabar.engine.structure.string;

import dev.cinnabar.engine.structure.Layout;
import dev.cinnabar.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A string seen as a HyperLogLog, byte for byte in Redis's format:
 *
 * <pre>"HYLL" | 0 if dense, 1 if sparse | unused (3) | cached count (8) | registers</pre>
 *
 * <p>An element's hash picks one of 16,384 registers, which keeps the longest run of zero bits that
 * the rest of such a hash has begun with, plus one. From those {@link Registers} estimates the
 * number of distinct elements, with a standard error of 0.81%. The registers start out {@link
 * SparseRegisters sparse}, and become {@link DenseRegisters dense} for good when they outgrow that.
 */
public final class HyperLogLog {
  /** What {@link #cachedCount} gives if a register has changed since. */
  public static final long STALE = -1;

  static final int HEADER = 16;

  private static final byte[] MAGIC = Bytes.of("HYLL");
  private static final int ENCODING_AT = 4;
  private static final int COUNT_AT = 8;
  private static final byte DENSE = 0;
  private static final byte SPARSE = 1;
  private static final long HASH_SEED = 0xadc83b19L;

  /** Sparse registers turned out not to number 16,384. */
  public static final class CorruptException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    CorruptException() {
      super("The runs of a sparse HyperLogLog do not cover its registers", null, false, false);
    }
  }

  private final StringValue string;

  private HyperLogLog(StringValue string) {
    this.string = string;
  }

  /** Null unless the string's header and length are right. */
  public static @Nullable HyperLogLog of(StringValue string) {
    if (string.length() < HEADER
        || !Bytes.same(string.array(), string.offset(), MAGIC, 0, MAGIC.length)) {
      return null;
    }
    int encoding = string.byteAt(ENCODING_AT);
    boolean valid =
        encoding == SPARSE
            || (encoding == DENSE && string.length() == HEADER + DenseRegisters.BYTES);
    return valid ? new HyperLogLog(string) : null;
  }

  /** Makes an empty string into a HyperLogLog that has seen nothing. */
  public static HyperLogLog createIn(StringValue string) {
    string.padTo(HEADER);
    string.write(0, MAGIC);
    string.setByte(ENCODING_AT, SPARSE);
    new SparseRegisters(string).initialize();
    HyperLogLog created = new HyperLogLog(string);
    created.dropCachedCount();
    return created;
  }

  public StringValue string() {
    return string;
  }

  /** This HyperLogLog in a string of its own. */
  public HyperLogLog copy() {
    return new HyperLogLog(string.copy());
  }

  public boolean isDense() {
    return string.byteAt(ENCODING_AT) == DENSE;
  }

  /** Counts an element, and says whether that changed a register. */
  public boolean add(byte[] element, Layout layout) {
    long hash = Murmur.hash(element, HASH_SEED);
    int index = (int) hash & (Registers.COUNT - 1);
    int rank =
        Long.numberOfTrailingZeros(hash >>> Registers.INDEX_BITS | 1L << Registers.RANK_BITS) + 1;
    boolean raised =
        isDense() ? DenseRegisters.raise(string, index, rank) : raiseSparse(index, rank, layout);
    if (raised) {
      dropCachedCount();
    }
    return raised;
  }

  private boolean raiseSparse(int index, int rank, Layout layout) {
    SparseRegisters.Outcome outcome = new SparseRegisters(string).raise(index, rank, layout);
    if (outcome != SparseRegisters.Outcome.OUTGROWN) {
      return outcome == SparseRegisters.Outcome.RAISED;
    }
    Registers registers = new Registers();
    mergeInto(registers);
    storeDense(registers);
    return DenseRegisters.raise(string, index, rank);
  }

  /** Raises each of the given registers that is lower than this one's. */
  public void mergeInto(Registers union) {
    if (isDense()) {
      DenseRegisters.mergeInto(union, string);
    } else {
      new SparseRegisters(string).mergeInto(union);
    }
  }

  /** Takes over a union that this has been merged into, staying sparse if allowed and possible. */
  public void become(Registers union, boolean dense, Layout layout) {
    if (dense || isDense() || !new SparseRegisters(string).raiseAll(union, layout)) {
      storeDense(union);
    }
    dropCachedCount();
  }

  private void storeDense(Registers registers) {
    string.splice(HEADER, string.length() - HEADER, DenseRegisters.BYTES);
    string.setByte(ENCODING_AT, DENSE);
    DenseRegisters.store(registers, string);
  }

  /** The count that was last cached, or {@link #STALE}. */
  public long cachedCount() {
    return Math.max(STALE, cache());
  }

  public void cacheCount(long count) {
    Bytes.putLong(string.array(), string.offset() + COUNT_AT, count);
  }

  /** The sign bit marks the count as stale. */
  private void dropCachedCount() {
    cacheCount(cache() | Long.MIN_VALUE);
  }

  private long cache() {
    return Bytes.getLong(string.array(), string.offset() + COUNT_AT);
  }
}
