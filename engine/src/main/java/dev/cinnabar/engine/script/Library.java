package dev.cinnabar.engine.script;

import dev.cinnabar.engine.text.ByteString;
import dev.cinnabar.engine.text.Bytes;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one {@code FUNCTION LOAD} brings. */
record Library(String name, byte[] source, List<Export> exports) {
  /** A function that the library has registered. */
  record Export(Script function, byte @Nullable [] description) {
    ByteString key() {
      return Script.keyOf(Bytes.of(function.name()));
    }

    long bytes() {
      return BYTES_PER_EXPORT
          + 2L * function.name().length()
          + (description == null ? 0 : description.length);
    }
  }

  static final String ENGINE = "LUA";
  static final String NAME_RULE =
      "Library names can only contain letters, numbers, or underscores(_) and must be at least one"
          + " character long";

  private static final Pattern NAME = Pattern.compile("\\w+");
  private static final int BYTES_PER_EXPORT = 256;

  /** The rule for the names of libraries and of functions. */
  static boolean isValidName(String name) {
    return NAME.matcher(name).matches();
  }

  long bytes() {
    return Sandbox.bytesToKeep(source) + exports.stream().mapToLong(Export::bytes).sum();
  }
}
