package dev.cinnabar.engine.structure;

import java.lang.management.ManagementFactory;
import java.util.Locale;

/**
 * What objects take on the heap of this 64-bit JVM.
 *
 * <p>G1 divides the heap into regions. No object but a humongous one, of over half a region, spans
 * two, and that has its regions to itself. So with regions of 1 MB, an array of 600 KB takes 1 MB,
 * and one of 400 KB takes half of that.
 */
public final class Sizes {
  /** HotSpot sets the property only if it compresses references, as it can below 32 GB. */
  public static final int REFERENCE =
      System.getProperty("java.vm.compressedOopsMode") == null ? 8 : 4;

  private static final int ARRAY_HEADER = 16;
  private static final long MIN_REGION = 1 << 20;
  private static final long MAX_CHOSEN_REGION = 32 << 20;
  private static final int REGIONS_IN_A_HEAP = 2048;
  private static final String REGION_OPTION = "-XX:G1HeapRegionSize=";

  /** Smaller arrays leave less than a sixteenth of any region unused. */
  private static final long PLACEMENT_MATTERS_FROM = MIN_REGION / 16;

  /** The size of G1's regions, or 0 under another collector. */
  private static final long REGION = regionBytes();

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
    long bytes = align(ARRAY_HEADER + length * elementBytes);
    return bytes < PLACEMENT_MATTERS_FROM || REGION == 0 ? bytes : inRegions(bytes);
  }

  private static long inRegions(long bytes) {
    return bytes > REGION ? (bytes + REGION - 1) / REGION * REGION : REGION / (REGION / bytes);
  }

  static long align(long bytes) {
    return (bytes + 7) & ~7L;
  }

  private static long regionBytes() {
    if (ManagementFactory.getMemoryPoolMXBeans().stream()
        .noneMatch(pool -> pool.getName().startsWith("G1 "))) {
      return 0;
    }
    long bytes = Math.min(MAX_CHOSEN_REGION, Runtime.getRuntime().maxMemory() / REGIONS_IN_A_HEAP);
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (option.startsWith(REGION_OPTION)) {
        bytes = parseSize(option.substring(REGION_OPTION.length()).toLowerCase(Locale.ROOT));
      }
    }
    return Long.highestOneBit(2 * Math.max(MIN_REGION, bytes) - 1);
  }

  private static long parseSize(String size) {
    int power = "kmg".indexOf(size.charAt(size.length() - 1)) + 1;
    return Long.decode(power == 0 ? size : size.substring(0, size.length() - 1)) << (10 * power);
  }
}
