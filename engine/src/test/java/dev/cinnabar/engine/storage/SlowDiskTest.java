package dev.cinnabar.engine.storage;

import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.keyspace.Keyspace;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SlowDiskTest {
  private final SimulatedDisk disk = new SimulatedDisk(1);

  @Test
  void commandsStallWhileTooMuchIsUnwritten() throws InterruptedException {
    try (StoredEngine engine = StoredEngine.on(disk)) {
      Keyspace keyspace = engine.core.keyspace();
      byte[] tooMuch = new byte[(int) (engine.core.budget().ceiling() / 32)];
      Thread large = writer(engine, "large", tooMuch);
      Thread next = writer(engine, "next", "x");
      CompletableFuture<Void> gate = disk.holdSyncs(".incr.aof");
      try {
        large.start();
        await().until(() -> keyspace.changes() == 1 && isWaiting(large));
        next.start();
        await().until(() -> isWaiting(next));
        assertThat(keyspace.changes()).isOne();
      } finally {
        gate.complete(null);
      }
      next.join();
      assertThat(engine.run("DBSIZE")).isEqualTo("2");
    }
  }

  private static Thread writer(StoredEngine engine, String key, Object value) {
    Session session = engine.session();
    return new Thread(() -> session.call("SET", key, value));
  }

  private static boolean isWaiting(Thread thread) {
    return Set.of(WAITING, TIMED_WAITING).contains(thread.getState());
  }
}
