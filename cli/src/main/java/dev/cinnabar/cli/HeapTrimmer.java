package dev.cinnabar.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Gives the system back the heap that a burst of writes left behind. G1 compacts and shrinks only
 * while it collects, and a quiet server gives it no cause to. Its periodic collections are as short
 * as any, but left on they would cost an idle server CPU for ever. So they run only when there is
 * something to gain, and only as long as they gain it.
 */
final class HeapTrimmer {
  private static final Duration QUIET = Duration.ofSeconds(5);
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final String INTERVAL_MILLIS = "100";

  /** A busy server keeps more, or it would fault in again and again what it has just given back. */
  private static final String FREE_PERCENT = "10";

  /** The young generation, and what the server needs without any data. */
  private static final long BASE_BYTES = 64 << 20;

  private final LongSupplier needed;
  private final Runtime runtime = Runtime.getRuntime();

  /** How far above its needs the last trimming left the heap. */
  private long stubborn;

  private HeapTrimmer(LongSupplier needed) {
    this.needed = needed;
  }

  /** Takes the bytes of heap that data and clients need. Other collectors ignore it. */
  static void start(LongSupplier needed) {
    Thread thread = new Thread(new HeapTrimmer(needed)::run, "cinnabar-heap-trimmer");
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    try {
      for (long seen = -1; ; seen = collections()) {
        Thread.sleep(QUIET.toMillis());
        if (collections() == seen && surplus() > stubborn + needed.getAsLong() / 4 + BASE_BYTES) {
          trim();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private long surplus() {
    return runtime.totalMemory() - needed.getAsLong();
  }

  private void trim() throws InterruptedException {
    String leastFree = swap("MinHeapFreeRatio", "0");
    String mostFree = swap("MaxHeapFreeRatio", FREE_PERCENT);
    String interval = swap("G1PeriodicGCInterval", INTERVAL_MILLIS);
    long before;
    do {
      before = footprint();
      Thread.sleep(PATIENCE.toMillis());
    } while (footprint() < before - before / 100);
    swap("G1PeriodicGCInterval", interval);
    swap("MaxHeapFreeRatio", mostFree);
    swap("MinHeapFreeRatio", leastFree);
    stubborn = Math.max(0, surplus() - needed.getAsLong() / 4);
  }

  /** Sets an option of the JVM, and gives its old value. */
  private static String swap(String option, String value) {
    HotSpotDiagnosticMXBean jvm =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    String old = jvm.getVMOption(option).getValue();
    jvm.setVMOption(option, value);
    return old;
  }

  /** Falls both while garbage goes and while the heap shrinks. */
  private long footprint() {
    return 2 * runtime.totalMemory() - runtime.freeMemory();
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }
}
