package dev.cinnabar.engine.structure.string;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.structure.Region;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitmapTest {
  private static final int BITS = 400;

  private final Random random = new Random(1);

  /** Long runs of equal bits make the searches cross whole words. */
  @Test
  void agreesWithABitSetAndLeavesCopiesAlone() {
    StringValue string = StringValue.TYPE.unpack(new Region(new byte[] {-1, -1, -1}, 3, 3));
    string.padTo(BITS / Byte.SIZE);
    StringValue copy = string.copy();
    Bitmap bitmap = new Bitmap(string);
    BitSet model = new BitSet();
    for (int step = 0; step < 20_000; step++) {
      int width = 1 + random.nextInt(Long.SIZE);
      int position = random.nextInt(BITS - width + 1);
      long bits = random.nextInt(20) == 0 ? random.nextLong() : -(step / 100 % 2);
      bitmap.set(position, width, bits);
      for (int i = 0; i < width; i++) {
        model.set(position + i, (bits >>> (width - 1 - i) & 1) == 1);
      }
      assertThat(bitmap.get(position, width)).isEqualTo(bits & (-1L >>> (Long.SIZE - width)));
      assertSameInRandomSpan(bitmap, model);
    }
    assertThat(copy.toBytes()).hasSize(BITS / Byte.SIZE).containsOnly(0);
  }

  private void assertSameInRandomSpan(Bitmap bitmap, BitSet model) {
    int from = random.nextInt(BITS + 1);
    int to = random.nextInt(from, BITS + 1);
    Span span = new Span(from, to);
    assertThat(bitmap.count(span)).isEqualTo(model.get(from, to).cardinality());
    int set = model.nextSetBit(from);
    int clear = model.nextClearBit(from);
    assertThat(bitmap.find(true, span)).isEqualTo(set < to ? set : Bitmap.NOT_FOUND);
    assertThat(bitmap.find(false, span)).isEqualTo(clear < to ? clear : Bitmap.NOT_FOUND);
  }
}
