package dev.cinnabar.lua;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The basic functions that reach into the runtime: loading code, environments and memory. */
final class EnvironmentLibrary {
  private static final int DEFAULT_TUNING = 200;

  /** Scripts can read back the collector's settings, which have no effect. */
  private final Map<String, Integer> tuning = new HashMap<>();

  private EnvironmentLibrary() {}

  static void install(LuaTable globals) {
    globals.define("collectgarbage", new EnvironmentLibrary()::collectGarbage);
    globals.define("gcinfo", call -> Lua.number(Math.floor(kilobytes(call))));
    globals.define("getfenv", EnvironmentLibrary::getEnvironment);
    globals.define("load", EnvironmentLibrary::load);
    globals.define("loadstring", EnvironmentLibrary::loadString);
    globals.define("setfenv", EnvironmentLibrary::setEnvironment);
  }

  /** The call so many levels up: null if a tail call replaced it, the stack's bottom if too far. */
  static @Nullable Activation atLevel(Call call, int level) {
    Activation current = call;
    int remaining = level;
    while (remaining > 0 && current.caller != null) {
      remaining -= current instanceof Frame frame ? frame.tailCalls + 1 : 1;
      current = current.caller;
    }
    return remaining < 0 ? null : current;
  }

  /** The Lua function that the first argument is or gives the level of; null for one in Java. */
  private static @Nullable Closure chosen(Call call, boolean optional) {
    if (call.get(1) instanceof LuaFunction function) {
      return function instanceof Closure closure ? closure : null;
    }
    int level = optional ? call.integer(1, 1) : call.integer(1);
    if (level < 0) {
      throw call.badArgument(1, "level must be non-negative");
    }
    Activation found = atLevel(call, level);
    if (found == null) {
      throw call.error("no function environment for tail call at level " + level);
    } else if (found.caller == null) {
      throw call.badArgument(1, "invalid level");
    }
    return found instanceof Frame frame ? frame.closure : null;
  }

  private static Object getEnvironment(Call call) {
    Closure closure = chosen(call, true);
    return closure == null ? call.state.threadGlobals : closure.globals;
  }

  private static Object setEnvironment(Call call) {
    LuaTable table = call.table(2);
    Closure closure = chosen(call, false);
    if (Lua.rawEquals(Lua.toNumber(call.get(1)), 0.0)) {
      call.state.threadGlobals = table;
      return Lua.NOTHING;
    } else if (closure == null) {
      throw call.error("'setfenv' cannot change environment of given object");
    }
    call.state.replaceGlobals(closure, table);
    return closure;
  }

  private static Object loadString(Call call) {
    LuaString source = call.string(1);
    LuaString name = call.get(2) == null ? source : call.string(2);
    try {
      return compile(call, source, name);
    } catch (LuaError error) {
      return new Object[] {null, call.caught(error)};
    }
  }

  private static Object load(Call call) {
    LuaString name = call.get(2) == null ? LuaString.of("=(load)") : call.string(2);
    LuaFunction reader = call.function(1);
    try {
      return compile(call, readAll(call, reader), name);
    } catch (LuaError error) {
      return new Object[] {null, call.caught(error)};
    }
  }

  private static LuaString readAll(Call call, LuaFunction reader) {
    Buffer source = new Buffer(call);
    while (true) {
      Object result = Lua.first(call.invoke(reader));
      LuaString piece = result == null ? LuaString.EMPTY : Lua.toText(result);
      if (piece == null) {
        throw call.error("reader function must return a string");
      } else if (piece.length() == 0) {
        return source.finish();
      }
      source.add(piece.bytes());
    }
  }

  private static Object compile(Call call, LuaString source, LuaString name) {
    call.charge(256 + name.length() + (long) source.length() * Chunk.BYTES_PER_CHARACTER);
    return call.state.compile(source.bytes(), name.toString(), call.state.threadGlobals);
  }

  private Object collectGarbage(Call call) {
    String option =
        call.get(1) == null
            ? "collect"
            : call.option(
                1, "stop", "restart", "collect", "count", "step", "setpause", "setstepmul");
    int setting = call.integer(2, 0);
    return switch (option) {
      case "count" -> kilobytes(call);
      case "step" -> true;
      case "setpause", "setstepmul" -> {
        Integer previous = tuning.put(option, setting);
        yield Lua.number(previous == null ? DEFAULT_TUNING : previous);
      }
      default -> 0.0;
    };
  }

  private static double kilobytes(Call call) {
    return (double) call.state.meter.measure(call) / 1024;
  }
}
