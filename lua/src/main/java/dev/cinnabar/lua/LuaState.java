package dev.cinnabar.lua;

import static java.util.Objects.requireNonNull;

import dev.cinnabar.lua.syntax.Parser;
import dev.cinnabar.lua.syntax.SyntaxError;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A Lua world: globals, and the script that is running in them. States share no values that change.
 * One thread at a time may use a state; it need not always be the same one.
 */
public final class LuaState {
  final Meter meter;
  final Coroutines coroutines = new Coroutines(this);

  Specializer specializer = Specializer.SHARED;

  /** How many calls from Java into Lua are in progress. */
  int nesting;

  /** The depth of calls for which the current thread's stack is known to have room. */
  int provenDepth;

  /** The innermost function that an overflow of the Java stack is unwinding. */
  @Nullable Frame overflowSite;

  /** How many scripts have been started. */
  long runs;

  /** The globals of the running thread, which {@code loadstring} hands on. */
  LuaTable threadGlobals;

  private final LuaTable globals = new LuaTable();
  private final LuaTable stringMetatable = new LuaTable();
  private final IdentityHashMap<Closure, LuaTable> replacedGlobals = new IdentityHashMap<>(2);
  private int censuses;

  /** A state with the base and coroutine libraries. {@code Libraries.newState} adds the others. */
  public LuaState(Limits limits) {
    meter = new Meter(limits);
    threadGlobals = globals;
    BaseLibrary.install(globals);
    EnvironmentLibrary.install(globals);
    globals.set("coroutine", CoroutineLibrary.create());
  }

  /**
   * For a host that makes its first state long after it starts, to call when it starts. The runtime
   * then knows its own jar from one that an upgrade puts in its place.
   */
  public static void prepare() {
    requireNonNull(Specializer.SHARED);
  }

  public LuaTable globals() {
    return globals;
  }

  /** The metatable that all strings share. */
  public LuaTable stringMetatable() {
    return stringMetatable;
  }

  /** Makes the globals, the strings' metatable and every table in them read-only. */
  public void freeze() {
    globals.freeze();
    stringMetatable.freeze();
  }

  /** Compiles a chunk that uses this state's own globals. */
  public LuaFunction compile(byte[] source, String chunkName) {
    return compile(source, chunkName, globals);
  }

  /**
   * Compiles a chunk, to be called any number of times in this state.
   *
   * @param chunkName as in Lua: {@code @user_script} appears in messages as {@code user_script}
   * @throws LuaError with a message such as {@code user_script:1: unexpected symbol near '+'}
   */
  public LuaFunction compile(byte[] source, String chunkName, LuaTable globals) {
    Chunk chunk = new Chunk(chunkName, source.length);
    try {
      return new Closure(
          FunctionCompiler.compile(chunk, Parser.parse(source)), Lua.NOTHING, globals, runs);
    } catch (SyntaxError error) {
      throw chunk.syntaxError(requireNonNull(error.getMessage()));
    } catch (StackOverflowError overflow) {
      throw chunk.syntaxError("1: chunk has too many syntax levels");
    }
  }

  /**
   * Runs a function as a script and gives its first result. When it ends, however it ends, so do
   * its coroutines, and what {@code setfenv} did to functions older than the script is undone.
   *
   * @throws LuaError if the script fails
   * @throws IllegalStateException inside a script, where {@link Call#invoke} is the way
   */
  public @Nullable Object call(LuaFunction function, @Nullable Object... arguments) {
    if (nesting != 0) {
      throw new IllegalStateException("A script is already running in this state; use Call.invoke");
    }
    runs++;
    meter.startScript();
    provenDepth = JavaStack.SAFE_DEPTH;
    useGlobals(function instanceof Closure closure ? closure.globals : globals);
    try {
      return Lua.first(new Call(this).invoke(function, arguments));
    } finally {
      coroutines.endAll();
      useGlobals(globals);
      if (!replacedGlobals.isEmpty()) {
        replacedGlobals.forEach((closure, original) -> closure.globals = original);
        replacedGlobals.clear();
      }
    }
  }

  /** About how many bytes the globals and these other values hold, found by visiting them all. */
  public long measure(Iterable<?> values) {
    Census census = census(null);
    values.forEach(census::add);
    return census.total();
  }

  private void useGlobals(LuaTable table) {
    if (threadGlobals != table) {
      threadGlobals = table;
    }
  }

  /** Gives a function other globals; only until the script ends, if it is not the script's own. */
  void replaceGlobals(Closure closure, LuaTable table) {
    if (closure.born != runs) {
      replacedGlobals.putIfAbsent(closure, closure.globals);
    }
    closure.globals = table;
  }

  @Nullable LuaTable metatableOf(@Nullable Object value) {
    if (value instanceof LuaTable table) {
      return table.metatable;
    } else if (value instanceof LuaString) {
      return stringMetatable;
    }
    return value instanceof Userdata userdata ? userdata.metatable : null;
  }

  Activation takeOverflowSite(Activation ifUnknown) {
    Activation site = overflowSite == null ? ifUnknown : overflowSite;
    overflowSite = null;
    return site;
  }

  /** Begins a census of all that the script can reach from this call. */
  Census census(@Nullable Activation top) {
    censuses = censuses % Integer.MAX_VALUE + 1;
    Census census = new Census(censuses);
    census.add(globals);
    census.add(threadGlobals);
    census.add(stringMetatable);
    census.add(coroutines.running);
    census.addStack(top);
    return census;
  }
}
