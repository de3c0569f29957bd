package dev.cinnabar.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.lua.library.Libraries;
import dev.cinnabar.testing.ServerProcess;
import dev.cinnabar.testing.Wire;
import java.util.List;

/** Runs Lua in a real Redis and here, as compiled and as specialized, and compares the outcomes. */
final class Judge implements AutoCloseable {
  /** Precedes an answer that stands in for a patched server's: see {@code cases/withdrawn.lua}. */
  private static final String STATED_ANSWER = "    --> ";

  private static final String SCRIPT = Scripts.resource("judge.lua");

  private final ServerProcess redis = ServerProcess.redis();
  private final Wire wire = redis.connect();
  private final boolean isPatched = wire.call("EVAL", "return type(getfenv)", 0).isError();
  private final List<Runner> runners =
      List.of(
          Runner.of("Cinnabar", new Specializer(Integer.MAX_VALUE, 0, 0)),
          Runner.of("Once hot", new Specializer(1, Integer.MAX_VALUE, Integer.MAX_VALUE)));

  private record Runner(String name, LuaState state, LuaFunction script) {
    static Runner of(String name, Specializer specializer) {
      LuaState state = Libraries.newState(Limits.DEFAULT);
      state.specializer = specializer;
      state.freeze();
      return new Runner(name, state, Scripts.compile(state, SCRIPT));
    }

    String run(String source) {
      state.globals().set("ARGV", LuaTable.listOf(LuaString.of(source)));
      return String.valueOf(state.call(script));
    }
  }

  void assertSame(List<String> sources) {
    assertThat(sources).isNotEmpty();
    assertThat(Scripts.onStackOf(Scripts.LARGE_STACK, () -> differences(sources))).isEmpty();
  }

  private String differences(List<String> sources) {
    StringBuilder report = new StringBuilder();
    for (String source : sources) {
      String expected = expectedOf(source);
      for (Runner runner : runners) {
        String actual = runner.run(source);
        if (!actual.equals(expected) && report.length() < 4000) {
          report.append(
              "\n%s\n  Redis:    %s\n  %s: %s".formatted(source, expected, runner.name(), actual));
        }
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
