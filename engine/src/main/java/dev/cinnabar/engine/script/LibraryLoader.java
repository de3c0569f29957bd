package dev.cinnabar.engine.script;

import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.memory.HeapBudget;
import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaError;
import dev.cinnabar.lua.LuaFunction;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.LuaTable;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one library's top level, and collects the functions that it registers. */
final class LibraryLoader {
  private static final String REGISTER = "redis.register_function";

  /** The arguments of one registration. */
  private static final class Registration {
    @Nullable LuaString name;
    @Nullable LuaFunction callback;
    byte @Nullable [] description;
    final Set<ScriptFlag> flags = EnumSet.noneOf(ScriptFlag.class);
  }

  private final Sandbox sandbox;
  private final HeapBudget budget;
  private final Map<ByteString, Library.Export> exports = new LinkedHashMap<>();
  private long exportedBytes;
  private boolean finished;

  LibraryLoader(Sandbox sandbox, HeapBudget budget) {
    this.sandbox = sandbox;
    this.budget = budget;
  }

  Library load(String name, byte[] source) {
    LuaFunction topLevel = compile(source);
    LuaTable redis = RedisApi.forLoading();
    // Once registered, a function is out of the top level's reach, but it still takes memory.
    LuaTable callbacks = new LuaTable();
    redis.set(
        "register_function", LuaFunction.holding(callbacks, call -> register(call, callbacks)));
    try {
      sandbox.load(topLevel, redis);
    } catch (LuaError error) {
      throw Errors.error("Error registering functions: " + ReplyTables.describe(error.value()));
    } finally {
      finished = true;
    }
    if (exports.isEmpty()) {
      throw Errors.error("No functions registered");
    }
    return new Library(name, source, List.copyOf(exports.values()));
  }

  private LuaFunction compile(byte[] source) {
    try {
      return sandbox.compile(source);
    } catch (LuaError error) {
      throw Errors.error("Error compiling function: " + error.getMessage());
    }
  }

  private Object register(Call call, LuaTable callbacks) {
    if (finished) {
      throw ReplyTables.raise(REGISTER + " can only be called on FUNCTION LOAD command");
    }
    Library.Export export =
        exportOf(
            switch (call.count()) {
              case 1 -> named(call.get(1));
              case 2 -> positional(call);
              default -> throw ReplyTables.raise("wrong number of arguments to " + REGISTER);
            });
    if (exports.putIfAbsent(export.key(), export) != null) {
      throw ReplyTables.raise("Function already exists in the library");
    }
    exportedBytes += export.bytes();
    budget.require(exportedBytes);
    call.rawSet(callbacks, exports.size(), export.function().body());
    return Lua.NOTHING;
  }

  private Library.Export exportOf(Registration given) {
    if (given.name == null) {
      throw ReplyTables.raise(REGISTER + " must get a function name argument");
    }
    if (given.callback == null) {
      throw ReplyTables.raise(REGISTER + " must get a callback argument");
    }
    String name = given.name.toString();
    if (!Library.isValidName(name)) {
      throw ReplyTables.raise(Library.NAME_RULE);
    }
    return new Library.Export(
        new Script(name, sandbox, given.callback, given.flags, true), given.description);
  }

  private static Registration positional(Call call) {
    Registration given = new Registration();
    given.name = text(call.get(1), "first argument to ");
    given.callback = function(call.get(2), "second argument to ");
    return given;
  }

  private static Registration named(@Nullable Object argument) {
    if (!(argument instanceof LuaTable table)) {
      throw ReplyTables.raise(
          "calling "
              + REGISTER
              + " with a single argument is only applicable to Lua table (representing named"
              + " arguments).");
    }
    Registration given = new Registration();
    for (int at = table.next(0); at != 0; at = table.next(at)) {
      LuaString key = Lua.toText(table.key(at));
      if (key == null) {
        throw ReplyTables.raise("named argument key given to " + REGISTER + " is not a string");
      }
      Object value = table.value(at);
      switch (key.asInC().toLowerCase(Locale.ROOT)) {
        case "function_name" -> given.name = text(value, "function_name argument given to ");
        case "callback" -> given.callback = function(value, "callback argument given to ");
        case "description" ->
            given.description = text(value, "description argument given to ").bytes();
        case "flags" -> addFlags(value, given.flags);
        default -> throw ReplyTables.raise("unknown argument given to " + REGISTER);
      }
    }
    return given;
  }

  private static void addFlags(Object argument, Set<ScriptFlag> flags) {
    if (!(argument instanceof LuaTable labels)) {
      throw ReplyTables.raise(
          "flags argument to " + REGISTER + " must be a table representing function flags");
    }
    for (int i = 1; labels.get(i) != null; i++) {
      ScriptFlag flag =
          labels.get(i) instanceof LuaString label
              ? ScriptFlag.labelled(label.asInC().toLowerCase(Locale.ROOT))
              : null;
      if (flag == null) {
        throw ReplyTables.raise("unknown flag given");
      }
      flags.add(flag);
    }
  }

  private static LuaString text(@Nullable Object value, String which) {
    LuaString text = Lua.toText(value);
    if (text == null) {
      throw ReplyTables.raise(which + REGISTER + " must be a string");
    }
    return text;
  }

  private static LuaFunction function(@Nullable Object value, String which) {
    if (value instanceof LuaFunction function) {
      return function;
    }
    throw ReplyTables.raise(which + REGISTER + " must be a function");
  }
}
