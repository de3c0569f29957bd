package dev.cinnabar.lua.library;

import dev.cinnabar.lua.Call;

/** Walks the options of a {@code struct} format, with the sizes of C on a 64-bit machine. */
final class StructFormat {
  private static final int MAX_INTEGER_SIZE = 32;
  private static final int NATIVE_ALIGNMENT = 8;

  private final Call call;
  private final String format;
  private int position;
  private int alignment = 1;

  char option;
  int size;
  boolean bigEndian;

  StructFormat(Call call) {
    this.call = call;
    call.work(call.string(1).length());
    format = call.string(1).asInC();
  }

  /** Moves to the next option that stands for data, obeying any others on the way. */
  boolean next() {
    while (position < format.length()) {
      option = format.charAt(position++);
      switch (option) {
        case ' ' -> {}
        case '<', '>' -> bigEndian = option == '>';
        case '!' -> alignment = readAlignment();
        default -> {
          size = readSize();
          return true;
        }
      }
    }
    return false;
  }

  /** How many bytes of padding go before the current option at this offset. */
  int padding(long offset) {
    int unit = Math.min(size, alignment);
    return size == 0 || option == 'c' ? 0 : (int) ((unit - (offset & (unit - 1))) & (unit - 1));
  }

  private int readAlignment() {
    int wanted = readNumber(NATIVE_ALIGNMENT);
    if (Integer.bitCount(wanted) != 1) {
      throw call.error("alignment " + wanted + " is not a power of 2");
    }
    return wanted;
  }

  private int readSize() {
    return switch (option) {
      case 's' -> 0;
      case 'b', 'B', 'x' -> 1;
      case 'h', 'H' -> 2;
      case 'f' -> 4;
      case 'l', 'L', 'T', 'd' -> 8;
      case 'c' -> readNumber(1);
      case 'i', 'I' -> readIntegerSize();
      default -> throw call.badArgument(1, "invalid format option '" + option + "'");
    };
  }

  private int readIntegerSize() {
    int wanted = readNumber(4);
    if (wanted > MAX_INTEGER_SIZE) {
      throw call.error("integral size " + wanted + " is larger than limit of " + MAX_INTEGER_SIZE);
    }
    return wanted;
  }

  private int readNumber(int ifAbsent) {
    int start = position;
    long number = 0;
    while (position < format.length() && Character.isDigit(format.charAt(position))) {
      number = number * 10 + format.charAt(position++) - '0';
      if (number > Integer.MAX_VALUE) {
        throw call.error("integral size overflow");
      }
    }
    return position == start ? ifAbsent : (int) number;
  }
}
