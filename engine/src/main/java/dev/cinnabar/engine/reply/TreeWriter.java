package dev.cinnabar.engine.reply;

import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes replies as a tree of objects: Java's for calls in the same process, Lua's for scripts. It
 * nests the elements, lowers RESP3's types for a RESP2 caller and minds the heap's budget. A
 * subclass only says what stands for each type.
 */
public abstract class TreeWriter extends Reply {
  /** The kinds of aggregate. A RESP2 caller sees no map and no set. */
  public enum Shape {
    ARRAY,
    MAP,
    SET,
    PUSH
  }

  private record Open(Shape shape, int firstElement, long count) {}

  private static final int BYTES_PER_VALUE = 48;
  private static final int CHECK_EVERY = 64 * 1024;

  private final HeapBudget budget;

  /** Finished replies, then the elements so far of each open aggregate. */
  private final List<@Nullable Object> values = new ArrayList<>();

  private final List<Open> open = new ArrayList<>();
  private int taken;
  private long bytes;
  private long nextCheck = CHECK_EVERY;

  protected TreeWriter(HeapBudget budget) {
    this.budget = budget;
  }

  /** What stands for a string. The array is the callee's to keep. */
  protected abstract Object string(byte[] bytes);

  protected abstract Object real3(double value);

  protected abstract Object bool3(boolean value);

  protected abstract Object bigNumber3(byte[] digits);

  protected abstract Object verbatim3(String format, byte[] text);

  /** What stands for an aggregate. A map's keys and values alternate. */
  protected abstract Object aggregate(Shape shape, @Nullable Object[] elements);

  /** Whether the aggregate being finished is a whole reply, and no element of one. */
  protected final boolean isOutermost() {
    return open.isEmpty();
  }

  /** How many finished replies wait to be taken. */
  public final int pending() {
    return (open.isEmpty() ? values.size() : open.get(0).firstElement()) - taken;
  }

  /** Removes the oldest finished reply. */
  public final @Nullable Object take() {
    bytes = 0;
    nextCheck = CHECK_EVERY;
    Object oldest = values.get(taken++);
    if (taken == values.size()) {
      values.clear();
      taken = 0;
    }
    return oldest;
  }

  /** Adds the next element, or the whole reply. */
  protected final void add(@Nullable Object value) {
    account(BYTES_PER_VALUE);
    values.add(value);
    while (!open.isEmpty()) {
      Open innermost = open.get(open.size() - 1);
      if (values.size() - innermost.firstElement() < innermost.count()) {
        return;
      }
      open.remove(open.size() - 1);
      @Nullable Object[] elements = new Object[values.size() - innermost.firstElement()];
      for (int i = elements.length - 1; i >= 0; i--) {
        elements[i] = values.remove(values.size() - 1);
      }
      values.add(aggregate(innermost.shape(), elements));
    }
  }

  private void account(long more) {
    bytes += more;
    if (bytes > nextCheck) {
      nextCheck = bytes + CHECK_EVERY;
      if (!mustFinish()) {
        budget.require(bytes);
      }
    }
  }

  private void begin(Shape shape, long count) {
    if (count == 0) {
      add(aggregate(shape, new Object[0]));
    } else {
      open.add(new Open(shape, values.size(), count));
    }
  }

  @Override
  public final void bulk(byte[] array, int offset, int length) {
    account(length);
    add(string(Arrays.copyOfRange(array, offset, offset + length)));
  }

  @Override
  public final void nilArray() {
    nil();
  }

  @Override
  public final void real(double value) {
    add(isResp3() ? real3(value) : string(Doubles.format(value)));
  }

  @Override
  public final void real(byte[] printed) {
    add(isResp3() ? real3(Doubles.parse(printed)) : string(printed.clone()));
  }

  @Override
  public final void bool(boolean value) {
    if (isResp3()) {
      add(bool3(value));
    } else {
      flag(value);
    }
  }

  @Override
  public final void bigNumber(byte[] digits) {
    add(isResp3() ? bigNumber3(digits.clone()) : string(digits.clone()));
  }

  @Override
  public final void verbatim(String format, byte[] text) {
    add(isResp3() ? verbatim3(format, text.clone()) : string(text.clone()));
  }

  @Override
  public final void array(int count) {
    begin(Shape.ARRAY, count);
  }

  @Override
  public final void map(int pairs) {
    begin(isResp3() ? Shape.MAP : Shape.ARRAY, 2L * pairs);
  }

  @Override
  public final void set(int count) {
    begin(isResp3() ? Shape.SET : Shape.ARRAY, count);
  }

  @Override
  public final void push(int count) {
    begin(Shape.PUSH, count);
  }

  @Override
  public final boolean isLarge() {
    return bytes >= CHECK_EVERY;
  }

  @Override
  public final long mark() {
    return (long) open.size() << Integer.SIZE | values.size();
  }

  @Override
  public final void rollBack(long mark) {
    open.subList(Math.min(open.size(), (int) (mark >>> Integer.SIZE)), open.size()).clear();
    values.subList(Math.min(values.size(), (int) mark), values.size()).clear();
    bytes = 0;
    nextCheck = CHECK_EVERY;
  }
}
