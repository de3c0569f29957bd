package dev.cinnabar.cli.migrate;

import static dev.cinnabar.cli.migrate.Migrations.migrate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.Engine;
import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.time.ManualClock;
import dev.cinnabar.server.Server;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ClockSkewTest {
  @Test
  void clocksMayDifferByAMinute() throws Exception {
    Instant start = Instant.parse("2027-01-01T00:00:00Z");
    ManualClock behind = new ManualClock(start);
    try (Engine source = Engine.builder().clock(behind).start();
        Engine target = Engine.builder().clock(new ManualClock(start.plusSeconds(90))).start();
        Server from = Server.start(source, 0);
        Server to = Server.start(target, 0);
        Session writer = source.session();
        Session reader = target.session()) {
      writer.call("SET", "k", "v");

      assertThatThrownBy(() -> migrate(uri(from), uri(to))).hasMessageContaining("The clocks");
      assertThat(reader.call("GET", "k").isNull()).isTrue();

      behind.advance(Duration.ofMinutes(1));
      migrate(uri(from), uri(to));
      assertThat(reader.call("GET", "k").asString()).isEqualTo("v");
    }
  }

  private static String uri(Server server) {
    return "redis://127.0.0.1:" + server.port();
  }
}
