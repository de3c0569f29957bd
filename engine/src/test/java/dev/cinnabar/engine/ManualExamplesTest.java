package dev.cinnabar.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.conf.Configuration;
import dev.cinnabar.engine.time.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's examples of an engine inside an application. */
class ManualExamplesTest {
  @TempDir private Path directory;

  @Test
  void aClockThatIsAdvancedExpiresKeys() {
    ManualClock clock = new ManualClock(Instant.parse("2027-01-01T00:00:00Z"));
    try (Engine engine = Engine.builder().clock(clock).start();
        Session session = engine.session()) {
      session.call("SET", "order:7", "unpaid", "EX", 1800);
      clock.advance(Duration.ofMinutes(30));
      assertThat(session.call("GET", "order:7").isNull()).isTrue();
    }
  }

  @Test
  void aDirectoryKeepsWrites() {
    for (int visit = 0; visit < 2; visit++) {
      try (Engine engine = Engine.open(directory);
          Session session = engine.session()) {
        session.call("INCR", "visits"); // Returns when the write is on disk.
      }
    }
    try (Engine engine = Engine.open(directory);
        Session session = engine.session()) {
      assertThat(session.call("GET", "visits").asLong()).isEqualTo(2);
    }
  }

  @Test
  void aConfigurationFileSetsUpAnEngine() throws IOException {
    Path file = Files.writeString(directory.resolve("redis.conf"), "maxmemory-samples 7\n");
    Engine engine = Engine.builder().apply(Configuration.read(file)).start();
    try (engine;
        Session session = engine.session()) {
      assertThat(session.call("CONFIG", "GET", "maxmemory-samples").toString()).contains("7");
    }
  }
}
