package dev.cinnabar.engine.script;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Limits;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaFunction;
import dev.cinnabar.lua.LuaState;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import dev.cinnabar.lua.library.Libraries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Lua state whose globals and libraries scripts can read and cannot change. */
final class Sandbox {
  private static final LuaString KEYS = LuaString.permanent("KEYS");
  private static final LuaString ARGV = LuaString.permanent("ARGV");
  private static final int BYTES_PER_CHUNK = 512;
  private static final int BYTES_PER_CHARACTER = 33;

  private final Dialect dialect;
  private final LuaState lua;
  private final LuaTable globals;
  private final Sha1 sha1 = new Sha1();
  private final long emptyBytes;

  Sandbox(Dialect dialect, Limits limits, CommandBridge bridge) {
    this.dialect = dialect;
    lua = Libraries.newState(limits);
    globals = lua.globals();
    globals.set("redis", RedisApi.forScripts(dialect, bridge, sha1));
    globals.define("pcall", Sandbox::protectedCall);
    refuseUnknownNames(globals);
    lua.freeze();
    emptyBytes = lua.measure(List.of());
  }

  /** A generous guess at what a source takes, compiled and as text. */
  static long bytesToKeep(byte[] source) {
    return BYTES_PER_CHUNK + (long) source.length * BYTES_PER_CHARACTER;
  }

  Dialect dialect() {
    return dialect;
  }

  Sha1 sha1() {
    return sha1;
  }

  /** What the state took before any script ran. */
  long emptyBytes() {
    return emptyBytes;
  }

  /** What these functions hold, code and variables alike. Takes time in proportion to that. */
  long measure(List<LuaFunction> functions) {
    return lua.measure(functions) - emptyBytes;
  }

  /** Compiles a source, less any shebang. Throws {@link LuaError} for bad syntax. */
  LuaFunction compile(byte[] source) {
    return lua.compile(Shebang.strip(source), dialect.chunkName);
  }

  @Nullable Object run(LuaFunction body, LuaTable keys, LuaTable arguments) {
    if (dialect == Dialect.FUNCTION) {
      return lua.call(body, keys, arguments);
    }
    globals.set(KEYS, keys);
    globals.set(ARGV, arguments);
    try {
      return lua.call(body, Lua.NOTHING);
    } finally {
      globals.set(KEYS, null);
      globals.set(ARGV, null);
    }
  }

  /** Runs a library's top level, for which this {@code redis} table is the only global. */
  void load(LuaFunction library, LuaTable redis) {
    refuseUnknownNames(redis);
    redis.freeze();
    LuaTable usual = globals.copy();
    for (int at = usual.next(0); at != 0; at = usual.next(at)) {
      globals.set(usual.key(at), null);
    }
    globals.set("redis", redis);
    try {
      lua.call(library, Lua.NOTHING);
    } finally {
      for (int at = usual.next(0); at != 0; at = usual.next(at)) {
        globals.set(usual.key(at), usual.value(at));
      }
    }
  }

  private static void refuseUnknownNames(LuaTable table) {
    LuaTable metatable = new LuaTable();
    metatable.define("__index", Sandbox::refuseName);
    table.setMetatable(metatable);
  }

  private static Object refuseName(Call call) {
    LuaString name = Lua.toText(call.get(2));
    throw call.error(
        name == null
            ? "Second argument to luaProtectedTableError must be a string or number"
            : "Script attempted to access nonexistent global variable '" + name.asInC() + "'");
  }

  /** In Redis this gives the text of an error table, where Lua gives the table. */
  private static Object protectedCall(Call call) {
    @Nullable Object[] results = call.protectedCall();
    if (!Lua.isTrue(results[0]) && results[1] instanceof LuaTable error) {
      Object text = error.get(ReplyTables.ERR);
      if (text instanceof LuaString || text instanceof Double) {
        results[1] = text;
      }
    }
    return results;
  }
}
