package dev.cinnabar.engine.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.engine.dispatch.Core;
import dev.cinnabar.engine.dispatch.Info;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.support.TestEngine;
import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.testing.Resp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptMemoryTest {
  private final HeapBudget budget = new HeapBudget(16 << 20);

  @RegisterExtension final TestEngine engine = new TestEngine(options -> options.budget(budget));

  private Object info(Info.Section section, String field) {
    Map<String, Object> fields = new HashMap<>();
    Core core = engine.engine().core();
    core.lock().run(() -> core.info().collect(section, fields::put));
    return fields.get(field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          not enough memory | return string.rep('x', 1e9)
          not enough memory | local t = {} while true do t[#t + 1] = {} end
          not enough memory | local s = 'x' while true do s = s .. s end
          not enough memory | local t = {} while true do t[#t + 1] = redis.call('get', 'big') end
          not enough memory | local t = {} while true do t[#t + 1] = redis.pcall('nope') end
          stack overflow    | local function f() return 1 + f() end return f()
          stack overflow    | local function f() redis.call('get', 'k') return 1 + f() end f()
          syntax levels     | assert(loadstring(string.rep('(', 1e4)))
          nested            | return cjson.decode(string.rep('[', 1e5))
          OOM               | local t = {} for i = 1, 60 do t = {t, t} end return t
          OOM               | local t = {} t[1] = t t[2] = t return t
          OOM               | local t = {} for i = 1, 1e4 do t[i] = {ok = ARGV[1]} end return t
          """)
  void aRunawayScriptEndsInAnErrorAndTheEngineGoesOn(String error, String script) {
    engine.call("SET", "big", "x".repeat(100_000));
    Resp reply = engine.call("EVAL", script, 0, "x".repeat(100_000));
    assertThat(reply.isError()).isTrue();
    assertThat(reply.text()).contains(error);
    assertThat(engine.call("EVAL", "return #redis.call('get', 'big')", 0)).hasToString(":100000");
  }

  @Test
  void aReplyThatContainsItselfIsCutOff() {
    Resp reply = engine.call("EVAL", "local t = {} t[1] = t return t", 0);
    while (!reply.isError()) {
      reply = reply.get(0);
    }
    assertThat(reply).hasToString("-ERR reached lua stack limit");
  }

  @Test
  void aScriptCannotWritePastTheBudget() {
    String script = "for i = 1, 1e9 do redis.call('set', i, ARGV[1]) end";
    assertThat(engine.call("EVAL", script, 0, "x".repeat(500)).text())
        .containsAnyOf("OOM", "not enough memory");
    assertThat(budget.used()).isLessThan(budget.ceiling() * 101 / 100);
    assertThat(engine.run("FLUSHALL")).isEqualTo("+OK");
  }

  @Test
  void aScriptsErrorStaysOneLine() {
    assertThat(engine.call("EVAL", "error('a\\r\\n+OK', 0)", 0).text()).startsWith("ERR a  +OK");
    assertThat(engine.call("EVAL", "error({})", 0).text()).startsWith("ERR unknown error");
  }

  @Test
  void evalKeepsThe500MostRecentlyUsedScriptsAndScriptLoadKeepsAll() {
    String loaded = engine.call("SCRIPT", "LOAD", "return 'loaded'").text();
    List<String> shas = new ArrayList<>();
    for (int i = 0; i <= 500; i++) {
      shas.add(Bytes.text(new Sha1().of(Bytes.of("return " + i))));
      engine.call("EVAL", "return " + i, 0);
      engine.call("EVALSHA", shas.get(0), 0);
    }
    assertThat(engine.call("SCRIPT", "EXISTS", loaded, shas.get(0), shas.get(1), shas.get(2)))
        .hasToString("[:1, :1, :0, :1]");
    assertThat(info(Info.Section.MEMORY, "number_of_cached_scripts")).isEqualTo(501);
    assertThat(info(Info.Section.STATS, "evicted_scripts")).isEqualTo(1L);
  }

  @Test
  void largeScriptsOfEvalMakeWayEarly() {
    for (int i = 0; i < 100; i++) {
      assertThat(engine.call("EVAL", "return " + i + " ".repeat(10_000), 0).asLong()).isEqualTo(i);
    }
    assertThat(budget.used()).isLessThan(budget.ceiling() / 10);
  }

  @Test
  void loadedCodeCountsAgainstTheBudgetUntilTheEngineCloses() {
    String padding = " ".repeat(200_000);
    String library = "#!lua name=a\nredis.register_function('f', function() end)";
    assertThat(engine.call("FUNCTION", "LOAD", library + padding).isError()).isFalse();
    assertThat(engine.call("SCRIPT", "LOAD", "return 1" + padding).isError()).isFalse();
    assertThat(engine.call("SCRIPT", "LOAD", "return 2" + padding).text()).startsWith("OOM");
    assertThat(engine.call("FUNCTION", "LOAD", "REPLACE", library + padding).text())
        .startsWith("OOM");
    engine.close();
    assertThat(budget.used()).isZero();
  }

  @Test
  void whatAFunctionHoardsBetweenCallsCountsAgainstTheBudget() {
    engine.call(
        "FUNCTION",
        "LOAD",
        """
        #!lua name=a
        local hoard = {}
        redis.register_function('f', function() hoard[#hoard + 1] = string.rep('x', 1e5) end)
        """);
    int calls = 0;
    while (calls < 1000 && !engine.call("FCALL", "f", 0).isError()) {
      calls++;
    }
    assertThat(calls).isBetween(100, 170);
    engine.run("FUNCTION DELETE a");
    assertThat(budget.used()).isLessThan(100_000);
  }

  @Test
  void noLuaStateIsMadeUntilAScriptNeedsIt() {
    assertThat(info(Info.Section.MEMORY, "used_memory_vm_total")).isEqualTo(0L);
    engine.call("EVAL", "return 1", 0);
    assertThat(info(Info.Section.MEMORY, "used_memory_lua")).isNotEqualTo(0L);
  }

  @Test
  void enginesShareNoLuaState() {
    engine.call("EVAL", "cjson.encode_max_depth(1)", 0);
    try (TestEngine other = new TestEngine()) {
      assertThat(other.call("EVAL", "return cjson.encode({{1}})", 0).text()).isEqualTo("[[1]]");
    }
  }
}
