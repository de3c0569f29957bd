package dev.cinnabar.benchmarks.load;

import dev.cinnabar.testing.SocketWire;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Requests as they go on the wire, in native memory, so that sending them copies nothing. */
public final class Requests {
  private static final int MAX_BYTES = 1 << 30;

  private final ByteBuffer bytes;
  private final int[] offsets;

  private Requests(ByteBuffer bytes, int[] offsets) {
    this.bytes = bytes;
    this.offsets = offsets;
  }

  /** Renders passes over the items from 0 to {@code items - 1}, each in its own random order. */
  public static Requests render(Template template, int items, int passes, SplittableRandom random) {
    return render(template, items, passes, () -> shuffled(items, random));
  }

  /**
   * Renders picks of the items by Zipf's law: the n-th is picked about 1/n as often as the first.
   */
  public static Requests renderSkewed(Template template, int items, SplittableRandom random) {
    return render(
        template,
        items,
        1,
        () -> random.doubles(items).mapToInt(at -> (int) Math.pow(items + 1, at) - 1).toArray());
  }

  private static Requests render(Template template, int items, int passes, Supplier<int[]> order) {
    long estimate = (long) SocketWire.frame(template.fill(items - 1)).length * items * passes;
    ByteBuffer bytes = allocate(estimate + estimate / 8);
    int[] offsets = new int[items * passes + 1];
    int rendered = 0;
    for (int pass = 0; pass < passes; pass++) {
      for (int n : order.get()) {
        byte[] frame = SocketWire.frame(template.fill(n));
        if (frame.length > bytes.remaining()) {
          bytes = allocate(bytes.capacity() * 3L / 2 + frame.length).put(bytes.flip());
        }
        offsets[++rendered] = bytes.put(frame).position();
      }
    }
    return new Requests(bytes, offsets);
  }

  private static ByteBuffer allocate(long size) {
    if (size > MAX_BYTES) {
      throw new IllegalArgumentException(
          "The requests need %,d bytes, over the limit of %,d: use fewer keys or a smaller value"
              .formatted(size, MAX_BYTES));
    }
    return ByteBuffer.allocateDirect((int) size);
  }

  private static int[] shuffled(int count, SplittableRandom random) {
    int[] order = IntStream.range(0, count).toArray();
    for (int i = count - 1; i > 0; i--) {
      int other = random.nextInt(i + 1);
      int moved = order[other];
      order[other] = order[i];
      order[i] = moved;
    }
    return order;
  }

  public int count() {
    return offsets.length - 1;
  }

  /** A view of the bytes for one sender to {@link #select} from. */
  ByteBuffer newView() {
    return bytes.duplicate();
  }

  /** Points a view at {@code count} requests, starting with number {@code first}. */
  ByteBuffer select(ByteBuffer view, int first, int count) {
    return view.limit(offsets[first + count]).position(offsets[first]);
  }
}
