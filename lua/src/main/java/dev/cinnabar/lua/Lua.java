package dev.cinnabar.lua;

import dev.cinnabar.lua.number.DoubleFormat;
import dev.cinnabar.lua.number.DoubleParser;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What holds for values of every type. */
public final class Lua {
  /** What a function returns when it returns no value. */
  @SuppressWarnings("MutablePublicArray") // An empty array cannot change.
  public static final Object[] NOTHING = new Object[0];

  private static final Object FALSE = false;
  private static final Double[] SMALL_NUMBERS = new Double[1024];

  static {
    Arrays.setAll(SMALL_NUMBERS, i -> (double) i);
  }

  private Lua() {}

  /** A number as a value. */
  public static Double number(double value) {
    int index = (int) value & (SMALL_NUMBERS.length - 1);
    // By their bits, so that -0 is not taken for 0.
    return Double.doubleToRawLongBits(index) == Double.doubleToRawLongBits(value)
        ? SMALL_NUMBERS[index]
        : Double.valueOf(value);
  }

  /** Whether a condition takes the value as true: all but nil and false. */
  public static boolean isTrue(@Nullable Object value) {
    return value != null && value != FALSE;
  }

  /** The name that {@code type} gives. */
  public static String typeName(@Nullable Object value) {
    return Type.of(value).label.toString();
  }

  /** A number, or the number in a string; otherwise null. */
  public static @Nullable Double toNumber(@Nullable Object value) {
    if (value instanceof Double number) {
      return number;
    }
    return value instanceof LuaString text ? DoubleParser.parse(text.bytes()) : null;
  }

  /** A string, or a number as a string; otherwise null. */
  public static @Nullable LuaString toText(@Nullable Object value) {
    if (value instanceof LuaString text) {
      return text;
    }
    return value instanceof Double number ? LuaString.wrap(DoubleFormat.g14(number)) : null;
  }

  /** Equality without metamethods. */
  public static boolean rawEquals(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Double x) {
      return b instanceof Double y && x.doubleValue() == y.doubleValue();
    }
    return a == b || (a instanceof LuaString text && text.equals(b));
  }

  /** The first of a function's results, or nil if it gave none. */
  public static @Nullable Object first(@Nullable Object results) {
    if (results instanceof Object[] several) {
      return several.length == 0 ? null : several[0];
    }
    return results;
  }

  /** A function's results as an array, which the caller must not change. */
  public static @Nullable Object[] all(@Nullable Object results) {
    return results instanceof Object[] several ? several : new Object[] {results};
  }

  static @Nullable Object[] prepend(@Nullable Object head, @Nullable Object[] rest) {
    @Nullable Object[] joined = new Object[rest.length + 1];
    joined[0] = head;
    System.arraycopy(rest, 0, joined, 1, rest.length);
    return joined;
  }
}
