package dev.cinnabar.engine.command.sort;

import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.hash.Field;
import dev.cinnabar.engine.structure.hash.HashValue;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.text.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The argument of {@code BY} or {@code GET}: {@code #} for the element, {@code weight:*} for a
 * string named after it, or {@code user:*->age} for a field of such a hash.
 */
final class KeyPattern {
  private static final String ARROW = "->";

  private final byte[] pattern;
  private final int star;
  private final int keyEnd;
  private final byte @Nullable [] fieldName;

  KeyPattern(byte[] pattern) {
    this.pattern = pattern;
    String text = Bytes.text(pattern);
    star = text.indexOf('*');
    int arrow = text.indexOf(ARROW, star + 1);
    boolean hasField = arrow >= 0 && arrow + ARROW.length() < pattern.length;
    keyEnd = hasField ? arrow : pattern.length;
    fieldName =
        hasField ? Arrays.copyOfRange(pattern, arrow + ARROW.length(), pattern.length) : null;
  }

  boolean namesKeys() {
    return star >= 0;
  }

  /** What the pattern names for an element. A key of another type counts as missing. */
  @Nullable Slice fetch(Database db, byte[] element) {
    if (!namesKeys()) {
      return Bytes.isWord(pattern, "#") ? Slice.of(element) : null;
    }
    Value value = db.read(keyFor(element));
    if (fieldName == null) {
      return value instanceof StringValue string
          ? new Slice(string.array(), string.offset(), string.length())
          : null;
    }
    Field field = value instanceof HashValue hash ? hash.get(fieldName) : null;
    return field == null
        ? null
        : new Slice(field.array(), field.valueOffset(), field.valueLength());
  }

  private byte[] keyFor(byte[] element) {
    byte[] key = new byte[keyEnd - 1 + element.length];
    System.arraycopy(pattern, 0, key, 0, star);
    System.arraycopy(element, 0, key, star, element.length);
    System.arraycopy(pattern, star + 1, key, star + element.length, keyEnd - star - 1);
    return key;
  }
}
