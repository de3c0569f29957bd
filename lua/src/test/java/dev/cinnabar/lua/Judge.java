package dev.cinnabar.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.lua.library.Libraries;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.util.List;

/** Runs Lua in a real Redis and in this runtime, and asserts that the outcomes are the same. */
final class Judge implements AutoCloseable {
  /** Precedes an answer that stands in for a patched server's: see {@code cases/withdrawn.lua}. */
  private static final String STATED_ANSWER = "    --> ";

  private static final String SCRIPT = Scripts.resource("judge.lua");

  private final ServerProcess redis = ServerProcess.redis();
  private final Wire wire = redis.connect();
  private final boolean isPatched = wire.call("EVAL", "return type(getfenv)", 0).isError();
  private final LuaState state = Libraries.newState(Limits.DEFAULT);
  private final LuaFunction script = Scripts.compile(state, SCRIPT);

  Judge() {
    state.freeze();
  }

  void assertSame(List<String> sources) {
    assertThat(sources).isNotEmpty();
    assertThat(Scripts.onStackOf(Scripts.LARGE_STACK, () -> differences(sources))).isEmpty();
  }

  private String differences(List<String> sources) {
    StringBuilder report = new StringBuilder();
    for (String source : sources) {
      String expected = expectedOf(source);
      state.globals().set("ARGV", LuaTable.listOf(LuaString.of(source)));
      String actual = String.valueOf(state.call(script));
      if (!actual.equals(expected) && report.length() < 4000) {
        report.append("\n%s\n  Redis:    %s\n  Cinnabar: %s".formatted(source, expected, actual));
      }
    }
    return report.toString();
  }

  private String expectedOf(String source) {
    int stated = source.indexOf(STATED_ANSWER);
    return isPatched && stated >= 0
        ? source.substring(stated + STATED_ANSWER.length()).strip()
        : wire.call("EVAL", SCRIPT, 0, source).text();
  }

  @Override
  public void close() {
    wire.close();
    redis.close();
  }
}
