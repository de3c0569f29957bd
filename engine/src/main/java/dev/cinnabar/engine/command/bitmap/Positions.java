package dev.cinnabar.engine.command.bitmap;

import dev.cinnabar.engine.command.string.Growth;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Longs;

/** The positions of bits, which must lie within the longest string allowed. */
final class Positions {
  private Positions() {}

  static long next(Call call) {
    return checked(call, Longs.parse(call.next()), 1);
  }

  /** As {@link #next}, but {@code #n} is where the nth field of this width starts. */
  static long nextOfField(Call call, int width) {
    byte[] text = call.next();
    return text.length > 0 && text[0] == '#'
        ? checked(call, Longs.parse(text, 1, text.length - 1), width)
        : checked(call, Longs.parse(text), 1);
  }

  private static long checked(Call call, long index, int width) {
    long bits = Growth.limit(call) * Byte.SIZE;
    if (index < 0 || index >= bits || index * width >= bits) {
      throw Errors.error("bit offset is not an integer or out of range");
    }
    return index * width;
  }

  /** Pads an open string with zeros up to a bit, and says whether it had to. */
  static boolean cover(Call call, StringValue string, long position) {
    int length = (int) (position / Byte.SIZE) + 1;
    boolean tooShort = string.length() < length;
    if (tooShort) {
      Growth.pad(call, string, length);
    }
    return tooShort;
  }
}
