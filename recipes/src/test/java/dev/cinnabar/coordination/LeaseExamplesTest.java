package dev.cinnabar.coordination;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.Cinnabar;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The examples of docs/coordination.md. */
class LeaseExamplesTest {
  @AutoClose private final Cinnabar cinnabar = Cinnabar.open("mem:");
  private final List<String> done = new ArrayList<>();

  private void ship(String order, long token) {
    assertThat(token).isPositive();
    done.add(order);
  }

  private void export(String customer) {
    done.add(customer);
  }

  @Test
  void locks() {
    Locks orders = Locks.of(cinnabar, "orders");
    try (Lease lease = orders.acquire("7")) {
      lease.onLost(Thread.currentThread()::interrupt);
      ship("7", lease.token());
    }

    assertThat(done).containsExactly("7");
    assertThat(orders.isLocked("7")).isFalse();
  }

  @Test
  void semaphores() {
    Semaphores exports =
        Semaphores.builder(cinnabar, "exports", 3).lease(Duration.ofSeconds(10)).build();
    Optional<Lease> permit = exports.tryAcquire("acme", Duration.ofSeconds(2));
    if (permit.isPresent()) {
      try {
        export("acme");
      } finally {
        permit.get().release();
      }
    }

    assertThat(done).containsExactly("acme");
    assertThat(exports.available("acme")).isEqualTo(3);
  }
}
