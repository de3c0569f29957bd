package dev.cinnabar.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cinnabar.lua.library.Libraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixed numbers of the runtime, from both sides. */
class BoundsTest {
  private final LuaState state =
      Libraries.newState(
          new Limits() {
            @Override
            public void poll() {}

            @Override
            public long memoryLimit() {
              return 64 << 20;
            }
          });

  /** The script itself takes a level or two, so some n are just below their limit. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          16382  | stack overflow             | local function f(n) if n > 1 then f(n - 1) end end f(n)
          198    | C stack overflow           | local function f(n) if n > 0 then assert(pcall(f, n - 1)) end end f(n)
          7997   | too many results to unpack | unpack({}, 1, n)
          198    | too many syntax levels     | assert(loadstring('return ' .. ('('):rep(n) .. 1 .. (')'):rep(n)))
          200    | local variables            | assert(loadstring(('local a '):rep(n)))
          1000   | too many nested            | cjson.decode(('['):rep(n) .. (']'):rep(n))
          1000   | excessive nesting          | local t = 1 for i = 1, n do t = {t} end cjson.encode(t)
          3999   | stack overflow             | cmsgpack.unpack(string.char(145):rep(n) .. string.char(1))
          32     | too many captures          | string.find('', ('()'):rep(n))
          100000 | pattern too complex        | string.find(('a'):rep(n), ('a?'):rep(n) .. '$')
          """)
  void worksAtEachLimitAndFailsJustPastIt(int largest, String error, String source) {
    run("local n = " + largest + " " + source);
    assertThatThrownBy(() -> run("local n = " + (largest + 1) + " " + source))
        .isInstanceOf(LuaError.class)
        .hasMessageContaining(error);
  }

  @Test
  void packWritesNilBelowSixteenLevels() {
    String source =
        """
        local t = 1 for i = 1, %d do t = {t} end
        t = cmsgpack.unpack(cmsgpack.pack(t))
        while type(t) == 'table' do t = t[1] end
        return tostring(t)
        """;
    assertThat(run(source.formatted(16))).isEqualTo("1");
    assertThat(run(source.formatted(17))).isEqualTo("nil");
  }

  private String run(String source) {
    return Scripts.onStackOf(Scripts.LARGE_STACK, () -> Scripts.text(state, source));
  }
}
