package dev.cinnabar.engine.script;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cinnabar.engine.Session;
import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.support.EngineWire;
import dev.cinnabar.engine.support.TestEngine;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongScriptTest {
  private static final String ENDLESS = "while true do end";
  private static final String KILLED = "ERR Script killed by user";

  @RegisterExtension
  final TestEngine engine = new TestEngine(options -> options.set("lua-time-limit", "1"));

  /** Starts a command on a connection of its own, and returns once others get {@code -BUSY}. */
  private EngineWire start(Object... command) {
    EngineWire wire = engine.connect();
    wire.send(command);
    awaitBusy();
    return wire;
  }

  private void awaitBusy() {
    await().pollInterval(1, MILLISECONDS).until(() -> engine.run("PING").startsWith("-BUSY"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ENDLESS,
        "while true do pcall(function() while true do redis.pcall('ping') end end) end",
        "local function again() return again() end again()",
        "string.rep('a', 100):find(string.rep('a*', 50) .. 'b')",
        "coroutine.wrap(function() while true do redis.call('get', 'k') end end)()",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local t = {} for i = 1, 60 do t = {t, t} end while true do pcall(cjson.encode, t) end"
      })
  void aScriptThatHasNotWrittenCanBeKilled(String script) {
    EngineWire caller = start("EVAL", script, 0);
    caller.send("PING");
    assertThat(engine.run("FUNCTION KILL")).contains("BUSY", "SCRIPT KILL");
    assertThat(engine.run("FUNCTION STATS")).startsWith("-BUSY");
    assertThat(engine.run("SCRIPT KILL")).isEqualTo("+OK");
    assertThat(caller.read().text()).startsWith(KILLED);
    assertThat(caller.read()).hasToString("+PONG");
    assertThat(engine.call("EVAL", "return 1", 0)).hasToString(":1");
  }

  @Test
  void aFunctionIsShownAndKilledByItsOwnCommands() {
    engine.call(
        "FUNCTION",
        "LOAD",
        "#!lua name=a\nredis.register_function('spin', function() " + ENDLESS + " end)");
    EngineWire caller = start("FCALL", "spin", 0);
    assertThat(engine.call("EVAL", "return 1", 0).text()).contains("BUSY", "FUNCTION KILL");
    assertThat(engine.run("SCRIPT KILL")).contains("BUSY", "FUNCTION KILL");
    assertThat(engine.run("FUNCTION STATS")).contains("[\"FCALL\", \"spin\", \"0\"]");
    assertThat(engine.run("FUNCTION KILL")).isEqualTo("+OK");
    assertThat(caller.read().text()).startsWith(KILLED);
  }

  @Test
  void aScriptInTheSameProcessAnswersOthersFromItsOwnThread() {
    try (Session session = engine.engine().session()) {
      CompletableFuture<?> result =
          CompletableFuture.runAsync(() -> session.call("EVAL", ENDLESS, 0));
      awaitBusy();
      assertThat(engine.run("SCRIPT KILL")).isEqualTo("+OK");
      assertThatThrownBy(result::join).hasMessageContaining(KILLED);
    }
  }

  @Test
  void aTransactionSentMeanwhileIsDiscarded() {
    EngineWire other = engine.connect();
    other.run("MULTI");
    other.run("SET k v");
    EngineWire caller = start("EVAL", ENDLESS, 0);
    assertThat(other.run("EXEC")).startsWith("-EXECABORT").contains("BUSY");
    engine.run("SCRIPT KILL");
    caller.read();
    assertThat(engine.run("GET k")).isEqualTo("nil");
  }

  @Test
  void closingEndsAScriptThatCannotBeKilled() {
    Scripting scripting = engine.engine().core().service(Scripting.class);
    EngineWire caller = start("EVAL", "redis.call('set', 'k', 'v') " + ENDLESS, 0);
    await().until(() -> engine.run("FUNCTION KILL").startsWith("-UNKILLABLE"));
    assertThat(engine.run("SCRIPT KILL")).startsWith("-UNKILLABLE");
    engine.close();
    assertThat(caller.read().text()).contains("the engine is closing");
    assertThat(scripting.leftHalfDone()).isTrue();
  }

  @Test
  void closingLetsAScriptThatHasWrittenFinishInItsTime() {
    engine.run("CONFIG SET lua-time-limit 0");
    Core core = engine.engine().core();
    Scripting scripting = core.service(Scripting.class);
    CompletableFuture<Void> written = new CompletableFuture<>();
    core.lock()
        .run(
            () ->
                scripting.checkPermissionsWith(
                    call -> {
                      written.complete(null);
                      return core.isStopping();
                    }));
    EngineWire caller = engine.connect();
    caller.send(
        "EVAL",
        """
        redis.call('incr', 'n')
        repeat until redis.acl_check_cmd('ping')
        for i = 1, 20000 do end
        return redis.call('incr', 'n')
        """,
        0);
    written.join();
    engine.close();
    assertThat(caller.read()).hasToString(":2");
    assertThat(scripting.leftHalfDone()).isFalse();
  }
}
