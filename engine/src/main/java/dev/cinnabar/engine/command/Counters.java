package dev.cinnabar.engine.command;

import dev.cinnabar.engine.error.CommandException;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Longs;
import java.util.function.Supplier;

/** The arithmetic of {@code INCRBY} and {@code HINCRBY}. */
public final class Counters {
  private Counters() {}

  /** The sum of an increment and the integer in these bytes, or an error. */
  public static long sum(
      long increment, byte[] array, int offset, int length, Supplier<CommandException> notInteger) {
    long number = Longs.parse(array, offset, length);
    if (number == Longs.INVALID && !Longs.isLong(array, offset, length)) {
      throw notInteger.get();
    }
    try {
      return Math.addExact(number, increment);
    } catch (ArithmeticException e) {
      throw Errors.overflow();
    }
  }
}
