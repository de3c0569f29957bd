package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Buffer;
import dev.cinnabar.lua.Call;
import dev.cinnabar.lua.LuaString;
import dev.cinnabar.lua.number.DoubleFormat;
import java.util.Locale;

/** One run of {@code string.format}: C's {@code printf} conversions, and {@code %q}. */
final class StringFormat {
  private static final String FLAGS = "-+ #0";

  /** A string this long is not passed through C, so it keeps its NULs. */
  private static final int LONG_STRING = 100;

  /** C leaves the cast of a negative double to unsigned open: ARM gives 0, and x86 wraps around. */
  private static final boolean NEGATIVE_IS_ZERO = "aarch64".equals(System.getProperty("os.arch"));

  private final Call call;
  private final byte[] format;
  private final Buffer out;
  private int position;
  private int argument = 1;
  private int flags;
  private int width;

  /** Negative if none was given. */
  private int precision;

  private StringFormat(Call call) {
    this.call = call;
    format = call.string(1).bytes();
    out = new Buffer(call);
  }

  static Object format(Call call) {
    return new StringFormat(call).run();
  }

  private LuaString run() {
    call.work(format.length);
    while (position < format.length) {
      int c = format[position++];
      if (c != '%') {
        out.add(c);
      } else if (peek() == '%') {
        out.add(format[position++]);
      } else {
        if (++argument > call.count()) {
          throw call.badArgument(argument, "no value");
        }
        readModifiers();
        convert(peek());
        position++;
      }
    }
    return out.finish();
  }

  private char peek() {
    return position < format.length ? (char) (format[position] & 0xff) : 0;
  }

  private void readModifiers() {
    flags = 0;
    for (int count = 1; peek() <= '0' && FLAGS.indexOf(peek()) >= 0; count++) {
      if (count > FLAGS.length()) {
        throw call.error("invalid format (repeated flags)");
      }
      flags |= bitOf(format[position++]);
    }
    width = readNumber();
    precision = -1;
    if (peek() == '.') {
      position++;
      precision = readNumber();
    }
  }

  private int readNumber() {
    int number = 0;
    for (int digits = 1; peek() >= '0' && peek() <= '9'; digits++) {
      if (digits > 2) {
        throw call.error("invalid format (width or precision too long)");
      }
      number = number * 10 + format[position++] - '0';
    }
    return number;
  }

  private boolean has(char flag) {
    return (flags & bitOf(flag)) != 0;
  }

  private static int bitOf(int flag) {
    return 1 << (flag - ' ');
  }

  private void convert(char conversion) {
    switch (conversion) {
      case 'c' -> character((int) call.number(argument) & 0xff);
      case 'd', 'i' -> signed(call.whole(argument));
      case 'o', 'u', 'x', 'X' -> unsigned(conversion, call.number(argument));
      case 'e', 'E', 'f', 'g', 'G' -> floating(conversion, call.number(argument));
      case 'q' -> quoted(call.string(argument).bytes());
      case 's' -> string(call.string(argument).bytes());
      default ->
          throw call.error(
              "invalid option '%" + (conversion == 0 ? "" : conversion) + "' to 'format'");
    }
  }

  private void character(int code) {
    if (code != 0) {
      pad("", Character.toString(code), false);
    } else if (!has('-')) {
      // Lua takes C's output only as far as the NUL.
      out.repeat(' ', width - 1);
    }
  }

  private void signed(long value) {
    pad(sign(value < 0), toPrecision(Long.toUnsignedString(Math.abs(value))), precision < 0);
  }

  private void unsigned(char conversion, double value) {
    long bits = value < 0 && NEGATIVE_IS_ZERO ? 0 : toUnsigned(value);
    int radix = conversion == 'o' ? 8 : conversion == 'u' ? 10 : 16;
    String digits = toPrecision(Long.toUnsignedString(bits, radix));
    if (has('#') && radix == 8 && !digits.startsWith("0")) {
      digits = "0" + digits;
    }
    String prefix = has('#') && radix == 16 && bits != 0 ? "0" + conversion : "";
    pad(prefix, inCaseOf(conversion, digits), precision < 0);
  }

  /** The 64 bits of an integer that may be negative, or as large as 2^64. */
  static long toUnsigned(double value) {
    return value >= 0x1p63 ? (long) (value - 0x1p63) + Long.MIN_VALUE : (long) value;
  }

  private String toPrecision(String digits) {
    if (precision == 0 && digits.equals("0")) {
      return "";
    }
    return digits.length() >= precision ? digits : "0".repeat(precision - digits.length()) + digits;
  }

  private void floating(char conversion, double value) {
    String digits =
        DoubleFormat.magnitude(
            value, Character.toLowerCase(conversion), precision < 0 ? 6 : precision, has('#'));
    call.work(64);
    pad(sign(DoubleFormat.isNegative(value)), inCaseOf(conversion, digits), Double.isFinite(value));
  }

  private static String inCaseOf(char conversion, String text) {
    return Character.isUpperCase(conversion) ? text.toUpperCase(Locale.ROOT) : text;
  }

  private String sign(boolean negative) {
    if (negative) {
      return "-";
    }
    return has('+') ? "+" : has(' ') ? " " : "";
  }

  private void string(byte[] text) {
    if (precision < 0 && text.length >= LONG_STRING) {
      out.add(text);
      return;
    }
    int most = precision < 0 ? text.length : Math.min(text.length, precision);
    int length = 0;
    while (length < most && text[length] != 0) {
      length++;
    }
    padBefore("", length, false);
    out.add(text, 0, length);
    padAfter(length);
  }

  private void quoted(byte[] text) {
    out.add('"');
    for (byte c : text) {
      switch (c) {
        case '"', '\\', '\n' -> {
          out.add('\\');
          out.add(c);
        }
        case '\r' -> out.add("\\r");
        case 0 -> out.add("\\000");
        default -> out.add(c);
      }
    }
    out.add('"');
  }

  private void pad(String prefix, String body, boolean mayUseZeros) {
    int length = prefix.length() + body.length();
    padBefore(prefix, length, mayUseZeros);
    out.add(body);
    padAfter(length);
  }

  /** Adds the prefix and any padding around it, for a field that has this length without. */
  private void padBefore(String prefix, int length, boolean mayUseZeros) {
    int missing = has('-') ? 0 : width - length;
    boolean zeros = mayUseZeros && has('0');
    out.repeat(' ', zeros ? 0 : missing);
    out.add(prefix);
    out.repeat('0', zeros ? missing : 0);
  }

  private void padAfter(int length) {
    out.repeat(' ', has('-') ? width - length : 0);
  }
}
