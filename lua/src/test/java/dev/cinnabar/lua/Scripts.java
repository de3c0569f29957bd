package dev.cinnabar.lua;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Short ways for tests to run Lua. */
final class Scripts {
  /** Enough for Lua's deepest recursion, even before the JIT has run. */
  static final int LARGE_STACK = 64 << 20;

  private Scripts() {}

  static LuaFunction compile(LuaState state, String source) {
    return state.compile(source.getBytes(ISO_8859_1), "@script");
  }

  static Object run(LuaState state, String source) {
    return state.call(compile(state, source));
  }

  static String text(LuaState state, String source) {
    return String.valueOf(run(state, source));
  }

  static <T> T onStackOf(int bytes, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "script", bytes).start();
    try {
      return task.get();
    } catch (ExecutionException | InterruptedException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    }
  }

  static String resource(String name) {
    try (InputStream in = Scripts.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new IllegalStateException("Cannot read " + name, e);
    }
  }
}
