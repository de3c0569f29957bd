package dev.cinnabar.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.engine.conf.Configuration;
import dev.cinnabar.engine.dispatch.Client;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.testing.Resp;
import dev.cinnabar.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineLimitsTest {
  @ParameterizedTest
  @CsvSource({
    "proto-max-bulk-len, 536870912",
    "client-query-buffer-limit, 1073741824",
    "client-output-buffer-limit, pubsub 33554432 8388608 60",
    "maxclients, 10000",
    "tracking-table-max-keys, 1000000",
    "busy-reply-threshold, 5000"
  })
  void settingsStartAtTheStatedLimits(String setting, String value) {
    try (TestEngine engine = new TestEngine()) {
      assertThat(engine.call("CONFIG", "GET", setting).get(1).text()).endsWith(value);
    }
  }

  @Test
  void databasesAreAtMost1024() {
    try (TestEngine engine = new TestEngine(options -> options.set("databases", "1024"))) {
      assertThat(engine.run("SELECT 1023")).isEqualTo("+OK");
    }
    assertThatThrownBy(() -> Engine.builder().set("databases", "1025").start())
        .hasMessageContainingAll("'1025'", "1024");
  }

  @Test
  void stringStaysUnderTwoGigabytesWhateverTheSetting() {
    try (TestEngine engine = new TestEngine(options -> options.set("proto-max-bulk-len", "8gb"))) {
      assertThat(engine.run("SETRANGE k 2147483647 x")).contains("exceeds maximum allowed size");
      assertThat(engine.run("EXISTS k")).isEqualTo(":0");
    }
  }

  @Test
  void streamEntryOfOverAGigabyteIsRefusedAndAddsNothing() {
    byte[][] command = new byte[3 + 1026][];
    Arrays.fill(command, new byte[1 << 20]);
    System.arraycopy(Wire.encode("XADD", "s", "*"), 0, command, 0, 3);
    try (TestEngine engine = new TestEngine();
        EngineWire wire = engine.connect()) {
      Core core = engine.engine().core();
      Client client = core.clients().find(Long.parseLong(wire.call("CLIENT", "ID").text()));
      // A connection would count the one array as often as it is named.
      core.lock()
          .run(() -> core.dispatcher().process(client, core.commands().find(command), command));

      assertThat(wire.read()).hasToString("-ERR Elements are too large to be stored");
      assertThat(engine.run("EXISTS s")).isEqualTo(":0");
    }
  }

  @Test
  void scriptsReplyIsCutBelowAThousandTables() {
    String script = "local t = 'core' for i = 1, ARGV[1] do t = {t} end return t";
    try (TestEngine engine = new TestEngine()) {
      assertThat(coreOf(engine.call("EVAL", script, 0, 1000))).isEqualTo("core");
      assertThat(coreOf(engine.call("EVAL", script, 0, 1001))).contains("reached lua stack limit");
    }
  }

  private static String coreOf(Resp reply) {
    for (int depth = 0; depth < 1000; depth++) {
      reply = reply.get(0);
    }
    return reply.text();
  }

  @Test
  void filesOfOverSixteenMegabytesStopTheStart(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("large"), " ".repeat((16 << 20) + 1));

    assertThatThrownBy(() -> Configuration.read(file)).hasMessageContaining("more than 16 MB");
    assertThatThrownBy(() -> Engine.builder().set("aclfile", file.toString()).start())
        .hasMessageContaining("at most 16777216 bytes");
  }
}
