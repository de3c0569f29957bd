package dev.cinnabar.coordination;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import dev.cinnabar.engine.Engine;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocksTest {
  @Test
  void contendingThreadsOfTwoClientsHoldOneAtATimeWithGrowingTokens() throws Exception {
    try (Engine engine = Engine.builder().start();
        Cinnabar a = Cinnabar.builder(engine).open();
        Cinnabar b = Cinnabar.builder(engine).open()) {
      List<Long> tokens = new ArrayList<>();
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        Locks locks = Locks.of(i % 2 == 0 ? a : b, "orders");
        threads.add(
            new Thread(
                () -> {
                  for (int n = 0; n < 500; n++) {
                    try (Lease lease = locks.acquire("7")) {
                      tokens.add(lease.token());
                    }
                  }
                }));
      }
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
      assertThat(tokens).hasSize(4000).isSorted().doesNotHaveDuplicates();
    }
  }
}
