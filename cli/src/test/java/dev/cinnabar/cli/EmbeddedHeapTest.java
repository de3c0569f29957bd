package dev.cinnabar.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.keyspace.Keyspace;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.rdb.Snapshot;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Engines inside a program, each time in a JVM of its own. */
class EmbeddedHeapTest {
  @ParameterizedTest
  @CsvSource({"-XX:+UseG1GC, 110", "-XX:+UseSerialGC -XX:-UseCompressedOops, 110"})
  void countedMemoryIsTrueToTheHeap(String options, int highestPercent) throws Exception {
    List<String> lines =
        ChildJvm.run("-Xmx256m -XX:MarkSweepDeadRatio=0 " + options, Weighing.class);
    assertThat(lines).hasSize(Shape.values().length);
    for (String line : lines) {
      // G1 reports the third of a region that two such values leave as free, but none fits there.
      int lowestPercent = line.startsWith(Shape.VALUES_OF_350_KB.name()) ? 65 : 90;
      assertThat(Integer.parseInt(line.split(" ", 2)[1]))
          .as(line)
          .isBetween(lowestPercent, highestPercent);
    }
  }

  @Test
  void twoFullEnginesLeaveHalfOfTheHeapToTheirHost() throws Exception {
    assertThat(ChildJvm.run("-Xmx256m -XX:+UseG1GC", TwoEngines.class))
        .containsExactly("OOM", "OOM", "128 MB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseParallelGC", "-XX:+UseSerialGC"})
  void snapshotOfAFullEngineRefusesOverwritesOnlyAboveTheDefaultLimit(String collector)
      throws Exception {
    assertThat(ChildJvm.run("-Xmx256m " + collector, Overwriting.class))
        .containsExactly("OK", "OOM", "OK", "OOM", "OK", "OOM");
  }

  /** Prints, for each shape, the live heap as a percentage of what the engine counts. */
  static final class Weighing {
    private static final long SAMPLE_BYTES = 8 << 20;

    public static void main(String[] args) {
      try (Engine engine = Engine.builder().set("slowlog-log-slower-than", "-1").start();
          Session session = engine.session()) {
        Keyspace keyspace = engine.core().keyspace();
        for (Shape shape : Shape.values()) {
          for (int step = 0; keyspace.memory() < SAMPLE_BYTES; step++) {
            session.call(shape.command(step));
          }
          long counted = keyspace.memory();
          long full = liveHeap();
          session.call("FLUSHALL");
          System.out.println(shape + " " + 100 * (full - liveHeap()) / counted);
        }
      }
    }

    private static long liveHeap() {
      System.gc();
      return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
  }

  /**
   * Fills an engine, holds a snapshot and writes it all again: at the default limit and the
   * largest.
   */
  static final class Overwriting {
    public static void main(String[] args) {
      for (Shape shape : List.of(Shape.VALUES_OF_2_KB, Shape.VALUES_OF_600_KB, Shape.HUGE_HASH)) {
        System.out.println(overwrite(shape, HeapBudget.SHARED.defaultDataLimit()));
        System.out.println(overwrite(shape, HeapBudget.SHARED.largestDataLimit()));
      }
    }

    private static String overwrite(Shape shape, long limit) {
      try (Engine engine = Engine.builder().set("maxmemory", "" + limit).start();
          Session session = engine.session()) {
        Keyspace keyspace = engine.core().keyspace();
        int steps = 0;
        while (keyspace.memory() < limit - (2 << 20)) {
          session.call(shape.command(steps++));
        }
        List<Snapshot> held = new ArrayList<>();
        engine.core().lock().run(() -> held.add(Snapshot.take(engine.core())));
        try {
          IntStream.range(0, steps).forEach(step -> session.call(shape.command(step)));
          return "OK";
        } catch (CommandException refusal) {
          return refusal.code();
        } finally {
          engine.core().lock().run(held.get(0)::release);
        }
      }
    }
  }

  static final class TwoEngines {
    public static void main(String[] args) {
      try (Engine first = Engine.inMemory();
          Engine second = Engine.inMemory()) {
        fill(first);
        fill(second);
        byte[][] own = new byte[128 << 10][1024];
        assertThat(HeapBudget.SHARED.data()).isGreaterThan(64 << 20);
        System.out.println(own.length / 1024 + " MB");
      }
    }

    private static void fill(Engine engine) {
      try (Session session = engine.session()) {
        for (int step = 0; step < Integer.MAX_VALUE; step++) {
          session.call(Shape.VALUES_OF_2_KB.command(step));
        }
      } catch (CommandException refusal) {
        System.out.println(refusal.code());
      }
    }
  }
}
