package dev.cinnabar.engine.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.keyspace.Journal;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Wire;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SecrecyTest {
  private static final String PASSWORD = "hunter2";
  private static final String COMMANDS =
      """
      ACL SETUSER ann on >@ +@all ~*
      ACL SETUSER ann <@x
      ACL SETUSER ann #@
      ACL SETUSER ann !@
      ACL SETUSER ann (+get >@ )
      ACL SETUSER ann (>@
      ACL SETUSER bob on >@
      CONFIG SET requirepass @
      CONFIG SET requirepass @ maxclients x
      CONFIG SET requirepas @
      CONFIG SET requirepass @ extra
      AUTH @
      AUTH @x
      AUTH ann @x
      AUTH ann @ @
      HELLO 2 AUTH ann @
      HELLO 2 AUTH ann @x
      HELLO 2 AUTH @
      HELLO 4 AUTH ann @
      MULTI
      SET k v
      AUTH default @
      ACL SETUSER ann >@
      CONFIG SET requirepass @
      EXEC
      AUTH bob @
      ACL SETUSER ann >@
      CONFIG SET requirepass @
      """;

  @RegisterExtension final TestEngine engine = new TestEngine();

  @Test
  void noPasswordIsShownOrRecorded() {
    List<String> seen = new CopyOnWriteArrayList<>();
    Core core = engine.engine().core();
    core.lock().run(() -> core.keyspace().setJournal(journalInto(seen)));
    engine.run("CONFIG SET slowlog-log-slower-than 0");
    EngineWire monitor = engine.connect();
    monitor.run("MONITOR");
    Wire client = engine.connect();

    COMMANDS.lines().forEach(line -> seen.add(client.run(line.replaceAll("@(?!all)", PASSWORD))));

    while (!monitor.isSilent()) {
      seen.add(monitor.read().text());
    }
    for (String report : List.of("SLOWLOG GET -1", "ACL LOG 99", "ACL LIST", "INFO everything")) {
      seen.add(engine.run(report));
    }
    assertThat(String.join("\n", seen))
        .contains("journal k", "\"AUTH\" \"(redacted)\"", "modifier '<(redacted)'", "WRONGPASS")
        .doesNotContain(PASSWORD);
  }

  private static Journal journalInto(List<String> seen) {
    return new Journal() {
      @Override
      public void append(int database, byte[][] command) {
        Arrays.stream(command).forEach(arg -> seen.add("journal " + Bytes.text(arg)));
      }

      @Override
      public void endUnit() {}

      @Override
      public CompletableFuture<?> commit() {
        return null;
      }
    };
  }
}
