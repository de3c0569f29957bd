package dev.cinnabar.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cinnabar.lua.library.Libraries;
import dev.cinnabar.testing.FuzzTarget;
import dev.cinnabar.testing.Fuzzer;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a script is or is given, it ends, fails with a Lua error, or can be killed. */
class LuaFuzzTest {
  @ParameterizedTest
  @ValueSource(classes = {Source.class, Patterns.class, Cjson.class, Cmsgpack.class, Struct.class})
  void survivesFuzzing(Class<? extends FuzzTarget> target) throws Exception {
    Fuzzer.check(target);
  }

  private abstract static class Sandboxed implements FuzzTarget, Limits {
    private static final int POLLS_BEFORE_KILLING = 3;

    final LuaState state = Libraries.newState(this);
    private int polls;

    Sandboxed() {
      state.freeze();
    }

    abstract void run(byte[] input);

    @Override
    public boolean accepts(byte[] input) {
      polls = 0;
      try {
        run(input);
        return true;
      } catch (LuaError | CancellationException refusal) {
        return false;
      }
    }

    @Override
    public void poll() {
      if (++polls > POLLS_BEFORE_KILLING) {
        throw new CancellationException();
      }
    }

    @Override
    public long memoryLimit() {
      return 4 << 20;
    }
  }

  static final class Source extends Sandboxed {
    @Override
    public List<byte[]> seeds() {
      return WrittenCasesTest.FILES.stream()
          .flatMap(WrittenCasesTest::paragraphs)
          .flatMap(lines -> lines.stream().skip(1))
          .map(source -> LuaString.of(source).bytes())
          .toList();
    }

    @Override
    void run(byte[] input) {
      state.call(state.compile(input, "@input"));
    }
  }

  /** The entry of {@code fuzz.lua} that has the subclass's name. */
  private abstract static class Library extends Sandboxed {
    private final LuaTable entry =
        (LuaTable)
            ((LuaTable) Scripts.run(state, Scripts.resource("fuzz.lua")))
                .get(getClass().getSimpleName());

    @Override
    public List<byte[]> seeds() {
      LuaTable seeds = (LuaTable) entry.get("seeds");
      return IntStream.rangeClosed(1, seeds.length())
          .mapToObj(i -> ((LuaString) seeds.get(i)).bytes())
          .toList();
    }

    @Override
    void run(byte[] input) {
      assertThat(state.call((LuaFunction) entry.get("use"), LuaString.wrap(input))).isNull();
    }
  }

  static final class Patterns extends Library {}

  static final class Cjson extends Library {}

  static final class Cmsgpack extends Library {}

  static final class Struct extends Library {}
}
