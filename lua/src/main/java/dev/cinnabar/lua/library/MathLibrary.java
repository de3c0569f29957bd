package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.Lua;
import dev.cinnabar.lua.LuaTable;
import dev.cinnabar.lua.syntax.Operator;

/** The table {@code math}, with the generator of POSIX's {@code lrand48} that Redis gives it. */
final class MathLibrary {
  private static final double RADIANS_PER_DEGREE = Math.PI / 180;
  private static final long MULTIPLIER = 0x5DEECE66DL;
  private static final int INCREMENT = 11;
  private static final int SEED_LOW_BITS = 0x330E;

  private long randomState = 0x1234ABCD0000L | SEED_LOW_BITS;

  private MathLibrary() {}

  static LuaTable create() {
    MathLibrary generator = new MathLibrary();
    LuaTable library = new LuaTable(0, 31);
    library.set("pi", Math.PI);
    library.set("huge", Double.POSITIVE_INFINITY);
    library.define("abs", call -> Lua.number(Math.abs(call.number(1))));
    library.define("acos", call -> Math.acos(call.number(1)));
    library.define("asin", call -> Math.asin(call.number(1)));
    library.define("atan", call -> Math.atan(call.number(1)));
    library.define("atan2", call -> Math.atan2(call.number(1), call.number(2)));
    library.define("ceil", call -> Lua.number(Math.ceil(call.number(1))));
    library.define("cos", call -> Math.cos(call.number(1)));
    library.define("cosh", call -> Math.cosh(call.number(1)));
    library.define("deg", call -> call.number(1) / RADIANS_PER_DEGREE);
    library.define("exp", call -> Math.exp(call.number(1)));
    library.define("floor", call -> Lua.number(Math.floor(call.number(1))));
    library.define("fmod", call -> Lua.number(call.number(1) % call.number(2)));
    library.set("mod", library.get("fmod"));
    library.define("frexp", call -> fractionAndExponent(call.number(1)));
    library.define("ldexp", call -> Math.scalb(call.number(1), call.integer(2)));
    library.define("log", call -> Math.log(call.number(1)));
    library.define("log10", call -> Math.log10(call.number(1)));
    library.define("max", call -> extreme(call, true));
    library.define("min", call -> extreme(call, false));
    library.define("modf", call -> wholeAndFraction(call.number(1)));
    library.define("pow", call -> Operator.power(call.number(1), call.number(2)));
    library.define("rad", call -> call.number(1) * RADIANS_PER_DEGREE);
    library.define("random", generator::random);
    library.define("randomseed", generator::seed);
    library.define("sin", call -> Math.sin(call.number(1)));
    library.define("sinh", call -> Math.sinh(call.number(1)));
    library.define("sqrt", call -> Math.sqrt(call.number(1)));
    library.define("tan", call -> Math.tan(call.number(1)));
    library.define("tanh", call -> Math.tanh(call.number(1)));
    return library;
  }

  private static Object extreme(Call call, boolean largest) {
    double best = call.number(1);
    for (int i = 2; i <= call.count(); i++) {
      double other = call.number(i);
      if (largest ? other > best : other < best) {
        best = other;
      }
    }
    return Lua.number(best);
  }

  private static Object[] wholeAndFraction(double value) {
    double whole = value < 0 ? Math.ceil(value) : Math.floor(value);
    return new Object[] {whole, Math.copySign(Double.isInfinite(value) ? 0 : value - whole, value)};
  }

  private static Object[] fractionAndExponent(double value) {
    if (value == 0 || !Double.isFinite(value)) {
      return new Object[] {value, 0.0};
    }
    int lift = Math.abs(value) < Double.MIN_NORMAL ? 64 : 0;
    int exponent = Math.getExponent(Math.scalb(value, lift)) + 1 - lift;
    return new Object[] {Math.scalb(value, -exponent), (double) exponent};
  }

  private Object seed(Call call) {
    randomState = Integer.toUnsignedLong(call.integer(1)) << 16 | SEED_LOW_BITS;
    return Lua.NOTHING;
  }

  private Object random(Call call) {
    randomState = (randomState * MULTIPLIER + INCREMENT) & ((1L << 48) - 1);
    double fraction = (double) ((randomState >> 17) % Integer.MAX_VALUE) / Integer.MAX_VALUE;
    if (call.count() == 0) {
      return fraction;
    } else if (call.count() > 2) {
      throw call.error("wrong number of arguments");
    }
    int low = call.count() == 1 ? 1 : call.integer(1);
    int high = call.integer(call.count());
    if (low > high) {
      throw call.badArgument(call.count(), "interval is empty");
    }
    // The width wraps around in 32 bits, as it does in Redis.
    int width = high - low + 1;
    return Lua.number(Math.floor(fraction * width) + low);
  }
}
