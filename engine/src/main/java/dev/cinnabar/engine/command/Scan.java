package dev.cinnabar.engine.command;

import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.structure.Sizes;
import dev.cinnabar.engine.text.Glob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The cursor, the options and the page of {@code SCAN}, {@code HSCAN} and their like. */
public final class Scan {
  private final Call call;
  private final long cursor;
  private final List<byte[]> page = new ArrayList<>();
  private long pageBytes;
  private long count = 10;
  private @Nullable Glob pattern;

  /** Reads the next argument as the cursor. */
  public Scan(Call call) {
    this.call = call;
    try {
      cursor = Long.parseUnsignedLong(call.nextText());
    } catch (NumberFormatException e) {
      throw Errors.error("invalid cursor");
    }
  }

  /** Reads the remaining arguments. {@code ownOption} may take one that only this command has. */
  public void readOptions(BooleanSupplier ownOption) {
    while (call.hasNext()) {
      if (call.take("COUNT", 1)) {
        count = call.nextLong();
        if (count < 1) {
          throw Errors.syntax();
        }
      } else if (call.take("MATCH", 1)) {
        pattern = Glob.of(call.next());
      } else if (!ownOption.getAsBoolean()) {
        throw call.take("NOVALUES")
            ? Errors.error("NOVALUES option can only be used in HSCAN")
            : Errors.syntax();
      }
    }
  }

  public long cursor() {
    return cursor;
  }

  public long count() {
    return count;
  }

  public boolean matches(byte[] array, int offset, int length) {
    return pattern == null || pattern.matches(array, offset, length);
  }

  /** Adds a copy of these bytes to the page. */
  public void add(byte[] array, int offset, int length) {
    pageBytes += Sizes.array(length, 1) + 2L * Sizes.REFERENCE;
    // The reply will hold it all a second time.
    call.reserve(2 * pageBytes);
    page.add(Arrays.copyOfRange(array, offset, offset + length));
  }

  public void reply(long nextCursor) {
    call.reply().array(2);
    call.reply().bulk(Long.toString(nextCursor));
    call.reply().bulks(page);
  }
}
