package dev.cinnabar.engine.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.TestEngine;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MovesDuringSnapshotTest {
  @RegisterExtension
  final TestEngine engine = new TestEngine(options -> options.budget(new HeapBudget(8 << 20)));

  @ParameterizedTest
  @CsvSource({
    "SADD, SCARD, SMOVE small large a",
    "SADD, SCARD, SMOVE large small a",
    "RPUSH, LLEN, LMOVE small large LEFT RIGHT",
    "RPUSH, LLEN, BRPOPLPUSH large small 0"
  })
  void moveThatHasNoRoomToCopyOneSideChangesNeither(String add, String length, String move) {
    engine.run("CONFIG SET maxmemory 6mb");
    engine.call(add, "small", "a", "b");
    engine.call(add, "large", "a");
    for (int i = 1; i < 4500; i++) {
      engine.call(add, "large", i + "x".repeat(1000));
    }
    Core core = engine.engine().core();
    core.lock().run(core.keyspace()::snapshot);
    assertThat(engine.run(move)).startsWith("-OOM");
    assertThat(engine.run(length + " small")).isEqualTo(":2");
    assertThat(engine.run(length + " large")).isEqualTo(":4500");
  }
}
