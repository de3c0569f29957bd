package dev.cinnabar.engine.config;

import static java.util.stream.Collectors.joining;

import dev.cinnabar.engine.text.Bytes;
import dev.cinnabar.engine.text.Longs;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a setting's value is read from text and printed. Text holds one char per byte. */
public interface Format<T> {
  /**
   * Reads a value, or throws {@link IllegalArgumentException} with the reason in Redis's words. A
   * few settings change only a part of their present value.
   */
  T parse(String text, T present);

  String print(T value);

  static <T> Format<T> of(Function<String, T> parser, Function<T, String> printer) {
    return new Format<>() {
      @Override
      public T parse(String text, T present) {
        return parser.apply(text);
      }

      @Override
      public String print(T value) {
        return printer.apply(value);
      }
    };
  }

  static Format<String> text() {
    return of(Function.identity(), Function.identity());
  }

  static Format<Boolean> yesOrNo() {
    return of(
        text -> {
          if (!text.equalsIgnoreCase("yes") && !text.equalsIgnoreCase("no")) {
            throw new IllegalArgumentException("argument must be 'yes' or 'no'");
          }
          return text.equalsIgnoreCase("yes");
        },
        value -> value ? "yes" : "no");
  }

  static Format<Long> integer(long min, long max) {
    return of(
        text -> {
          if (!Longs.isLong(Bytes.of(text))) {
            throw new IllegalArgumentException("argument couldn't be parsed into an integer");
          }
          return within(Long.parseLong(text), min, max);
        },
        Object::toString);
  }

  /** A number of bytes: {@code 1k} is 1000, {@code 1kb} is 1024, and so on to {@code gb}. */
  static Format<Long> bytes(long min, long max) {
    return of(text -> within(parseBytes(text), min, max), Object::toString);
  }

  /** A constant of an enum, in lower case and with dashes. */
  static <E extends Enum<E>> Format<E> choice(Class<E> type) {
    Function<E, String> label = value -> value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    return of(
        text -> {
          for (E value : type.getEnumConstants()) {
            if (label.apply(value).equalsIgnoreCase(text)) {
              return value;
            }
          }
          throw new IllegalArgumentException(
              "argument(s) must be one of the following: "
                  + Arrays.stream(type.getEnumConstants()).map(label).collect(joining(", ")));
        },
        label);
  }

  private static long parseBytes(String text) {
    Matcher size =
        Pattern.compile("(\\d{1,19})([kmg]?)(b?)").matcher(text.toLowerCase(Locale.ROOT));
    try {
      if (size.matches()) {
        int power = size.group(2).isEmpty() ? 0 : "kmg".indexOf(size.group(2)) + 1;
        long unit = (long) Math.pow(size.group(3).isEmpty() ? 1000 : 1024, power);
        return Math.multiplyExact(Long.parseLong(size.group(1)), unit);
      }
    } catch (ArithmeticException | NumberFormatException tooLarge) {
      throw new IllegalArgumentException("argument must be a memory value", tooLarge);
    }
    throw new IllegalArgumentException("argument must be a memory value");
  }

  private static long within(long value, long min, long max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          "argument must be between " + min + " and " + max + " inclusive");
    }
    return value;
  }
}
