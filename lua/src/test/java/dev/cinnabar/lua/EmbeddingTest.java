package dev.cinnabar.lua;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.cinnabar.lua.library.Libraries;
import dev.cinnabar.lua.number.DoubleFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host can rely on. */
class EmbeddingTest {
  private final LuaState state = Libraries.newState(Limits.DEFAULT);

  @Test
  void aChunkIsCompiledOnceAndRunsOnAnyThread() {
    LuaFunction sum = Scripts.compile(state, "local a, b = ... return a + b");
    assertThat(state.call(sum, 1.0, 2.0)).isEqualTo(3.0);
    assertThat(Scripts.onStackOf(1 << 20, () -> state.call(sum, 3.0, LuaString.of("4"))))
        .isEqualTo(7.0);
  }

  @Test
  void errorsCarryAnyValueAndTheirPlaceButNoStackTrace() {
    LuaError error =
        catchThrowableOfType(
            LuaError.class,
            () -> Scripts.run(state, "local function f()\n error({code = 7})\nend\nf()"));
    assertThat(((LuaTable) error.value()).get("code")).isEqualTo(7.0);
    assertThat(error.chunkName()).isEqualTo("@script");
    assertThat(error.line()).isEqualTo(2);
    assertThat(error.getStackTrace()).isEmpty();
  }

  @Test
  void aHostsErrorGetsTheLineOfItsCall() {
    state
        .globals()
        .define(
            "fail",
            call -> {
              throw new LuaError("no");
            });
    LuaError error =
        catchThrowableOfType(LuaError.class, () -> Scripts.run(state, "\n\nreturn fail()"));
    assertThat(error).hasMessage("no");
    assertThat(error.line()).isEqualTo(3);
  }

  @Test
  void hostFunctionsKnowTheirLineAlsoInCoroutines() {
    state.globals().set("line", LuaFunction.of(call -> Lua.number(call.line())));
    assertThat(
            Scripts.text(
                state, "return line() ..\n coroutine.wrap(function()\n return line() end)()"))
        .isEqualTo("13");
  }

  @Test
  void aHostsOwnExceptionPassesThroughEveryCatch() {
    state
        .globals()
        .define(
            "bug",
            call -> {
              throw new IllegalStateException("bug");
            });
    assertThatThrownBy(
            () ->
                Scripts.run(
                    state,
                    "pcall(coroutine.resume, coroutine.create(function() xpcall(bug, type) end))"))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void theHostCanReplacePcall() {
    state
        .globals()
        .define(
            "pcall",
            call -> {
              Object[] results = call.protectedCall();
              results[1] = results[1] instanceof LuaTable table ? table.get("err") : results[1];
              return results;
            });
    assertThat(Scripts.text(state, "return select(2, pcall(error, {err = 'why'}))"))
        .isEqualTo("why");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x = 1",
        "type = nil",
        "list[1] = 0",
        "list[3] = 0",
        "string.len = nil",
        "rawset(list, 1, 0)",
        "setmetatable(list, {})",
        "table.insert(list, 0)",
        "table.remove(list)",
        "table.sort(list)",
        "getmetatable('').__index = nil",
        "setmetatable({}, {__newindex = list})[1] = 0",
        "getfenv(0).x = 1"
      })
  void frozenTablesCannotBeChangedInAnyWay(String source) {
    state.globals().set("list", LuaTable.listOf(2.0, 1.0));
    state.freeze();
    assertThatThrownBy(() -> Scripts.run(state, source))
        .hasMessageEndingWith("Attempt to modify a readonly table");
    assertThat(Scripts.text(state, "return table.concat(list)")).isEqualTo("21");
  }

  @Test
  void setfenvLastsOnlyForItsScript() {
    state.freeze();
    LuaFunction script =
        Scripts.compile(
            state,
            "local seen = mark or loadstring('return mark')() setfenv(0, {mark = 1}) setfenv(1, {mark = 2}) return seen");
    assertThat(state.call(script)).isNull();
    assertThat(state.call(script)).isNull();
  }

  @Test
  void codeCanLoadUnderSomeGlobalsAndRunUnderOthers() {
    LuaTable globals = state.globals().copy();
    globals.set("phase", LuaString.of("load"));
    globals.setReadOnly(true);
    byte[] source =
        "local first = phase return function() return first .. phase end".getBytes(ISO_8859_1);
    LuaFunction registered = (LuaFunction) state.call(state.compile(source, "@library", globals));
    globals.set("phase", LuaString.of("run"));
    assertThat(state.call(registered)).hasToString("loadrun");
    assertThat(state.globals().get("phase")).isNull();
  }

  @Test
  void statesShareNothing() {
    Scripts.run(state, "string.len = nil cjson.encode_number_precision(1) math.randomseed(5)");
    LuaState other = Libraries.newState(Limits.DEFAULT);
    assertThat(
            Scripts.text(
                other, "return ('ab'):len() .. cjson.encode(1.25) .. ' ' .. math.random(100)"))
        .isEqualTo("21.25 40");
  }

  @Test
  void aScriptCannotBeStartedInsideAnother() {
    state.globals().define("again", call -> Scripts.run(state, "return 1"));
    assertThatThrownBy(() -> Scripts.run(state, "again()")).hasMessageContaining("use Call.invoke");
  }

  @Test
  void theClockDoesNotRunBackwards() {
    assertThat(
            Scripts.run(
                state, "local start = os.clock() return start >= 0 and os.clock() >= start"))
        .isEqualTo(true);
  }

  @Test
  void theHostCanPrintNumbersAsCDoes() {
    assertThat(DoubleFormat.g17(3.14)).asString(ISO_8859_1).isEqualTo("3.1400000000000001");
    assertThat(DoubleFormat.g17(1700000000123456.0))
        .asString(ISO_8859_1)
        .isEqualTo("1700000000123456");
    assertThat(DoubleFormat.general(1234.5, 3)).asString(ISO_8859_1).isEqualTo("1.23e+03");
  }
}
