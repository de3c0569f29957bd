package dev.cinnabar.lua;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a host function: its arguments, numbered from 1, and its way back into the script. It
 * is valid until the function returns. An accessor that names a type converts as Lua's libraries
 * do, and throws {@code bad argument #1 to 'name' (...)} if it cannot.
 */
public final class Call extends Activation {
  private static final int MAX_VALUES = 8000;

  private @Nullable HostFunction function;
  private Origin origin;
  private @Nullable Object[] arguments;

  /** What the function has allocated, which a census cannot see until it is returned. */
  private long charged;

  Call(Activation caller, HostFunction function, Origin origin, @Nullable Object[] arguments) {
    super(caller.state, caller, caller.depth + 1);
    this.function = function;
    this.origin = origin;
    this.arguments = arguments;
  }

  /** The bottom of a script's or coroutine's stack. */
  Call(LuaState state) {
    super(state, null, 0);
    function = null;
    origin = Origin.UNKNOWN;
    arguments = Lua.NOTHING;
  }

  public int count() {
    return arguments.length;
  }

  /** An argument, or nil if there are too few. */
  public @Nullable Object get(int position) {
    return position <= arguments.length ? arguments[position - 1] : null;
  }

  /** A copy of the arguments from this one on. */
  public @Nullable Object[] from(int position) {
    work(arguments.length >> 4);
    return position > arguments.length
        ? Lua.NOTHING
        : Arrays.copyOfRange(arguments, position - 1, arguments.length);
  }

  /** An argument that may be nil but not missing. */
  public @Nullable Object any(int position) {
    if (position > arguments.length) {
      throw badArgument(position, "value expected");
    }
    return arguments[position - 1];
  }

  public LuaString string(int position) {
    LuaString text = Lua.toText(get(position));
    if (text == null) {
      throw wrongType(position, "string");
    }
    return text;
  }

  public double number(int position) {
    Double number = Operations.toNumber(this, get(position));
    if (number == null) {
      throw wrongType(position, "number");
    }
    return number;
  }

  /** A number without its fraction. */
  public long whole(int position) {
    return (long) number(position);
  }

  public long whole(int position, long ifNil) {
    return get(position) == null ? ifNil : whole(position);
  }

  /** The low 32 bits of {@link #whole}, as a cast in C gives. */
  public int integer(int position) {
    return (int) whole(position);
  }

  public int integer(int position, int ifNil) {
    return (int) whole(position, ifNil);
  }

  public LuaTable table(int position) {
    if (get(position) instanceof LuaTable table) {
      return table;
    }
    throw wrongType(position, "table");
  }

  public LuaFunction function(int position) {
    if (get(position) instanceof LuaFunction function) {
      return function;
    }
    throw wrongType(position, "function");
  }

  /** A string that must be one of the choices. */
  public String option(int position, String... choices) {
    String choice = string(position).toString();
    if (!List.of(choices).contains(choice)) {
      throw badArgument(position, "invalid option '" + choice + "'");
    }
    return choice;
  }

  /** An error whose message starts with the caller's chunk and line. */
  public LuaError error(String message) {
    return new LuaError((caller == null ? "" : caller.position()) + message).raisedIn(this);
  }

  public LuaError badArgument(int position, String problem) {
    int shown = origin.isMethod() ? position - 1 : position;
    return error(
        origin.isMethod() && shown == 0
            ? "calling '" + origin.name() + "' on bad self (" + problem + ")"
            : "bad argument #" + shown + " to '" + origin.name() + "' (" + problem + ")");
  }

  public LuaError wrongType(int position, String expected) {
    String actual = position > count() ? "no value" : Lua.typeName(get(position));
    return badArgument(position, expected + " expected, got " + actual);
  }

  /**
   * Does what {@code pcall} does with these arguments, so that a host can build its own.
   *
   * @return a new array of true and the results, or of false and the error's value
   */
  public @Nullable Object[] protectedCall() {
    Object function = any(1);
    try {
      return Lua.prepend(true, Lua.all(invoke(function, from(2))));
    } catch (LuaError error) {
      return new Object[] {false, caught(error)};
    }
  }

  /** Overflows the stack now, if it might do so in the midst of what follows. */
  void requireStackRoom() {
    if (depth > JavaStack.SAFE_DEPTH) {
      JavaStack.requireRoom();
    }
  }

  /** The value of an error that the script is about to get hold of. */
  @Nullable Object caught(LuaError error) {
    work(64);
    if (error.value() instanceof LuaString message) {
      state.meter.owe((long) LuaString.OVERHEAD + message.length());
    }
    return error.value();
  }

  /** {@code container[key]}, with metamethods. */
  public @Nullable Object index(@Nullable Object container, @Nullable Object key) {
    return Operations.index(this, Origin.UNKNOWN, container, key);
  }

  /** {@code a < b}, with metamethods. */
  public boolean isLess(@Nullable Object a, @Nullable Object b) {
    return Operations.isLess(this, a, b);
  }

  /** Whether Lua would have room for this many results: it holds 8,000, with the arguments. */
  public boolean canReturn(long count) {
    return count + arguments.length <= MAX_VALUES;
  }

  /** A string of a copy of these bytes, charged to the script. */
  public LuaString newString(byte[] source, int from, int to) {
    charge((long) LuaString.OVERHEAD + to - from);
    return LuaString.copyOf(source, from, to);
  }

  @Override
  public void charge(long bytes) {
    super.charge(bytes);
    charged += bytes;
  }

  /** How much this call has charged. All of it counts as in use until the function returns. */
  public long charged() {
    return charged;
  }

  /** Says that what was charged since {@link #charged} had this value is garbage or handed over. */
  public void forgetChargesAbove(long earlier) {
    charged = earlier;
  }

  @Override
  String position() {
    return "";
  }

  @Override
  long survey(Census census) {
    census.add(function);
    return charged + census.addAll(arguments);
  }
}
