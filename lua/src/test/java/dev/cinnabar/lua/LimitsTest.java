package dev.cinnabar.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.lua.library.Libraries;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a script does, it ends in an error or can be killed, and the state lives on. */
class LimitsTest {
  private static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final class Host implements Limits {
    long pollsUntilKill = Long.MAX_VALUE;

    @Override
    public void poll() {
      if (--pollsUntilKill == 0) {
        throw new Killed();
      }
    }

    @Override
    public long memoryLimit() {
      return 4 << 20;
    }
  }

  private final Host host = new Host();
  private final LuaState state = Libraries.newState(host);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while true do end",
        "repeat until false",
        "for i = 1, math.huge do end",
        "for k in math.max, 1, 1 do end",
        "local function f() return f() end f()",
        "local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(100)",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() end) end",
        "xpcall(error, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "load(function() while true do end end)",
        "string.find(('a'):rep(50), ('a*'):rep(50) .. 'b')",
        "string.find(('a'):rep(50), ('a-'):rep(50) .. 'b')",
        "string.gsub(('('):rep(1e6), '%b()', '')",
        "string.find(('a'):rep(1e6), ('a'):rep(5e5) .. 'b', 1, true)",
        "table.insert({}, -2^31, 1)",
        "table.sort({1, 2, 3}, function() while true do end end)",
        "table.sort(cmsgpack.unpack('\\220\\255\\255' .. ('\\1'):rep(65535)))"
      })
  void endlessWorkCanBeKilled(String source) {
    host.pollsUntilKill = 30;
    assertThatThrownBy(() -> Scripts.run(state, source)).isInstanceOf(Killed.class);
    assertStateStillWorks();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "string.rep('x', 1e9)",
        "string.rep(('x'):rep(1e6), 2^31 - 1)",
        "local s = 'x' while true do s = s .. s end",
        "local t = {} for i = 1, math.huge do t[i] = i end",
        "local t = {} for i = 1, math.huge do t[-i] = true end",
        "local t = {} while true do table.insert(t, true) end",
        "local t = {} for i = 1, 5000 do t[i] = ('x'):rep(1e4) end",
        "local list while true do list = {list} end",
        "local list while true do list = {next = list} end",
        "local f while true do local g = f f = function() return g end end",
        "local t = {} while true do t = setmetatable({}, t) end",
        "local f = type while true do local g = f f = coroutine.wrap(function() g() end) end",
        "local t = {} for i = 1, 5000 do t[i] = ('x'):rep(1e4):gmatch('.') end",
        "local t = {} for i = 1, 5000 do t[i] = loadstring(('x = 1 '):rep(1000)) end",
        "local function f() return ('x'):rep(1e5) .. f() end f()",
        "local function f() return {('x'):rep(1e5), f()} end f()",
        "local function f() return type(('x'):rep(1e5), f()) end f()",
        "local function f(...) return (f(1, ...)) end f(unpack({}, 1, 7000))",
        "local function f() return (('ab'):gsub('.', function(c) return c == 'a' and ('x'):rep(1e5) or f() end)) end f()",
        "coroutine.wrap(function() local t = {} while true do t = {t} end end)()",
        "local t = {} for i = 1, 100 do t[i] = coroutine.wrap(function() local s = ('x'):rep(1e5) coroutine.yield() end) t[i]() end",
        "local s, t = ('x'):rep(1e5), {} for i = 1, 1000 do t[i] = s end table.concat(t)",
        "string.gsub(('x'):rep(1e4), '.', ('y'):rep(1e4))",
        "local t = {} for i = 1, 40 do t = {t, t} end cjson.encode(t)",
        "local t = {} for i = 1, 16 do t = {t, t, t, t, t} end cmsgpack.pack(t)",
        "cjson.decode('[' .. ('[],'):rep(3e5) .. '1]')",
        "cmsgpack.unpack('\\221\\0\\16\\0\\0' .. ('\\144'):rep(2^20))",
        "assert(load(function() return ('-'):rep(100) end))",
        "assert(loadstring(('x = 1 '):rep(2e5)))"
      })
  void growthWithoutEndIsRefused(String source) {

    assertThatThrownBy(() -> Scripts.run(state, source))
        .isInstanceOf(LuaError.class)
        .hasMessageEndingWith("not enough memory");
    assertThat(host.pollsUntilKill)
        .as("refused by the limit, not by a full heap")
        .isGreaterThan(Long.MAX_VALUE - 20_000);
    assertStateStillWorks();
  }

  @Test
  void theHostCanMeasureWhatAFunctionKeepsBetweenScripts() {
    LuaFunction hoard =
        (LuaFunction)
            Scripts.run(state, "local list return function() list = {list, ('x'):rep(1e4)} end");
    long before = state.measure(List.of(hoard));
    IntStream.range(0, 100).forEach(i -> state.call(hoard));
    assertThat(state.measure(List.of(hoard)) - before).isBetween(1_000_000L, 1_050_000L);
  }

  @Test
  void numbersWithoutBoxesAreCounted() {
    Object list = Scripts.run(state, "local t = {} for i = 1, 2^16 do t[i] = i / 2 end return t");
    assertThat(state.measure(List.of(list)) - state.measure(List.of()))
        .isBetween(12L << 16, 14L << 16);
  }

  @Test
  void catchingRefusalsDoesNotLetAScriptGrow() {
    String source =
        """
        local list
        local function grow() while true do list = {list} end end
        for i = 1, 20 do pcall(grow) end
        return collectgarbage('count')
        """;
    assertThat((Double) Scripts.run(state, source) * 1024)
        .isBetween(0.9 * host.memoryLimit(), 1.35 * host.memoryLimit());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for i = 1, 3e5 do local t = {i, 'x' .. i, function() return i end} end",
        "for i = 1, 200 do local s = ('x'):rep(1e6) end",
        "local kept = ('x'):rep(3.5e6) for i = 1, 3e5 do local t = {i} end",
        "local s, t = ('x'):rep(1e6), {} for i = 1, 1e4 do t[i] = s end for i = 1, 1e5 do local g = {i} end",
        "string.gsub(('ab'):rep(2e5), '(a)(b)', function() return '' end)",
        "string.gsub(('ab'):rep(2e5), '(a)(b)', '%2')",
        "local t = {} for i = 1, 3e5 do t['k' .. i] = 1 t['k' .. i - 100] = nil end",
        "pcall(string.rep, 'x', 1e9) local s = ('x'):rep(1e6)"
      })
  void garbageDoesNotCount(String source) {
    assertThat(Scripts.text(state, source + " return 'done'")).isEqualTo("done");
  }

  @ParameterizedTest
  @ValueSource(ints = {256 << 10, Scripts.LARGE_STACK})
  void endlessRecursionIsAnErrorOnAnyStack(int stackBytes) {
    String source = "local function f()\n return 1 + f() end\n return select(2, pcall(f))";
    assertThat(Scripts.onStackOf(stackBytes, () -> Scripts.text(state, source)))
        .isEqualTo("script:2: stack overflow");
    assertStateStillWorks();
  }

  @Test
  void endlessRecursionInACoroutineIsAnError() {
    String source =
        "local function f() return 1 + f() end return select(2, coroutine.resume(coroutine.create(f)))";
    assertThat(Scripts.text(state, source)).isEqualTo("script:1: stack overflow");
  }

  @Test
  void overflowNeverStrikesInsideAHostFunction() {
    int[] startedAndFinished = new int[2];
    LuaFunction.Body update =
        call -> {
          startedAndFinished[0]++;
          startedAndFinished[1] += useStack(100);
          return null;
        };
    state.globals().set("update", LuaFunction.of(update));
    Scripts.onStackOf(
        256 << 10, () -> Scripts.run(state, "local function f() update() f() end pcall(f)"));
    assertThat(startedAndFinished[1]).isPositive().isEqualTo(startedAndFinished[0]);
  }

  private static int useStack(int frames) {
    return frames == 0 ? 1 : useStack(frames - 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "assert(loadstring('return ' .. ('('):rep(1e4)))",
        "assert(loadstring('return ' .. ('{'):rep(1e4)))",
        "assert(loadstring('return ' .. ('not '):rep(1e4)))",
        "assert(loadstring(('function f() '):rep(5e3)))",
        "assert(loadstring('return a' .. ('.b'):rep(3e4)))",
        "cjson.decode(('['):rep(1e5))",
        "cjson.decode_max_depth(1e9) cjson.decode(('['):rep(1e5))",
        "local t = {} t[1] = t cjson.encode_max_depth(1e9) cjson.encode(t)",
        "cmsgpack.unpack(('\\145'):rep(1e5))",
        "cmsgpack.unpack(('\\129'):rep(1e5))",
        "string.find(('a'):rep(2e5), ('a?'):rep(2e5))",
        "local function f() return coroutine.wrap(f)() end f()",
        "local function f() string.gsub('a', 'a', f) end f()"
      })
  void deepNestingIsAnErrorOnASmallStack(String source) {
    assertThatThrownBy(() -> Scripts.onStackOf(256 << 10, () -> Scripts.run(state, source)))
        .isInstanceOf(LuaError.class)
        .hasMessageFindingMatch(
            "too many syntax levels|too many nested|stack overflow|too complex");
    assertStateStillWorks();
  }

  @Test
  void coroutinesInProgressAreBounded() {
    String source =
        "local t = {} for i = 1, 1000 do t[i] = coroutine.wrap(function() coroutine.yield() end) t[i]() end";
    assertThatThrownBy(() -> Scripts.run(state, source))
        .hasMessage("script:1: too many coroutines in progress (the limit is 256)");
    assertStateStillWorks();
  }

  @Test
  void coroutinesEndWithTheirScript() {
    Scripts.run(
        state, "kept = coroutine.create(function() coroutine.yield() end) coroutine.resume(kept)");
    assertStateStillWorks();
    assertThat(Scripts.text(state, "return coroutine.status(kept)")).isEqualTo("dead");
  }

  private void assertStateStillWorks() {
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().contains("lua-coroutine"));
    assertThat(Scripts.text(state, "return ('ok'):upper()")).isEqualTo("OK");
  }
}
