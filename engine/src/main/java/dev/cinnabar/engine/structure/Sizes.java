package dev.cinnabar.engine.structure;

/** What objects take on the heap of a 64-bit JVM with compressed references. */
public final class Sizes {
  public static final int REFERENCE = 4;

  private static final int ARRAY_HEADER = 16;

  private Sizes() {}

  public static long of(byte[] array) {
    return array(array.length, 1);
  }

  public static long of(byte[][] arrays) {
    long bytes = array(arrays.length, REFERENCE);
    for (byte[] array : arrays) {
      bytes += of(array);
    }
    return bytes;
  }

  public static long array(long length, int elementBytes) {
    return align(ARRAY_HEADER + length * elementBytes);
  }

  static long align(long bytes) {
    return (bytes + 7) & ~7L;
  }
}
