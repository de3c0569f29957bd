package dev.cinnabar.lua;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** The table {@code coroutine}. */
final class CoroutineLibrary {
  private CoroutineLibrary() {}

  static LuaTable create() {
    LuaTable library = new LuaTable(0, 6);
    library.define("create", CoroutineLibrary::newCoroutine);
    library.define("resume", CoroutineLibrary::resume);
    library.define("running", call -> call.state.coroutines.running);
    library.define("status", CoroutineLibrary::status);
    library.define("wrap", CoroutineLibrary::wrap);
    library.define("yield", CoroutineLibrary::pause);
    return library;
  }

  private static Coroutine newCoroutine(Call call) {
    if (!(call.get(1) instanceof Closure body)) {
      throw call.badArgument(1, "Lua function expected");
    }
    call.charge(2L * Coroutine.BYTES);
    return new Coroutine(call.state, body);
  }

  private static Coroutine argument(Call call) {
    if (call.get(1) instanceof Coroutine coroutine) {
      return coroutine;
    }
    throw call.badArgument(1, "coroutine expected");
  }

  private static Object status(Call call) {
    byte[] name = argument(call).statusName().getBytes(ISO_8859_1);
    return call.newString(name, 0, name.length);
  }

  private static Object resume(Call call) {
    Coroutine coroutine = argument(call);
    try {
      return Lua.prepend(true, coroutine.resume(call, call.from(2)));
    } catch (LuaError error) {
      return new Object[] {false, call.caught(error)};
    }
  }

  private static Object wrap(Call creation) {
    Coroutine coroutine = newCoroutine(creation);
    return LuaFunction.holding(
        coroutine,
        call -> {
          try {
            return coroutine.resume(call, call.from(1));
          } catch (LuaError error) {
            LuaString message = Lua.toText(error.value());
            throw message == null ? new LuaError(error.value()) : call.error(message.toString());
          }
        });
  }

  private static Object pause(Call call) {
    Coroutine running = call.state.coroutines.running;
    if (running == null || !running.canPause()) {
      throw call.fault("attempt to yield across metamethod/C-call boundary");
    }
    return running.pause(call);
  }
}
