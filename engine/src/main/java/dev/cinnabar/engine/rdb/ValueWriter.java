package dev.cinnabar.engine.rdb;

import static dev.cinnabar.engine.structure.HashTable.NO_DEADLINE;

import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.hash.HashValue;
import dev.cinnabar.engine.structure.list.ListValue;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import org.jspecify.annotations.Nullable;

/**
 * Writes values element by element, straight from where they lie. Whoever loads them picks the
 * compact forms by its own settings.
 */
final class ValueWriter {
  private final RdbOutput out;
  private final int version;
  private @Nullable StreamWriter streams;

  ValueWriter(RdbOutput out, int version) {
    this.out = out;
    this.version = version;
  }

  /** The oldest version that Cinnabar writes and that holds such data. */
  static int versionFor(boolean fieldDeadlines) {
    return fieldDeadlines ? Markers.NEWEST_VERSION : Markers.PLAIN_VERSION;
  }

  static int versionFor(Value value) {
    return versionFor(value.nextDeadline() != Value.NEVER);
  }

  /** Writes a value as a payload holds it: after its encoding, with no key between. */
  static void writeAlone(RdbOutput out, int version, Value value) {
    ValueWriter writer = new ValueWriter(out, version);
    out.oneByte(writer.encodingOf(value).code);
    writer.write(value);
  }

  Encoding encodingOf(Value value) {
    return switch (value.kind()) {
      case STRING -> Encoding.STRING;
      case LIST -> Encoding.LIST;
      case SET -> Encoding.SET;
      case ZSET -> Encoding.ZSET;
      case HASH -> ((HashValue) value).hasDeadlines() ? Encoding.EXPIRING_HASH : Encoding.HASH;
      case STREAM -> version == Markers.PLAIN_VERSION ? Encoding.STREAM_2 : Encoding.STREAM_3;
    };
  }

  void write(Value value) {
    if (value instanceof StringValue string) {
      out.accept(string.array(), string.offset(), string.length());
    } else if (value instanceof ListValue list) {
      out.number(list.size());
      list.forEach(out);
    } else if (value instanceof SetValue set) {
      out.number(set.size());
      set.lendAll(out);
    } else if (value instanceof SortedSetValue sortedSet) {
      writeSortedSet(sortedSet);
    } else if (value instanceof HashValue hash) {
      writeHash(hash);
    } else {
      if (streams == null) {
        streams = new StreamWriter(out, encodingOf(value));
      }
      streams.write((StreamValue) value);
    }
  }

  /** Highest first, the order in which Redis's skip list loads fastest. */
  private void writeSortedSet(SortedSetValue sortedSet) {
    out.number(sortedSet.size());
    for (MemberCursor cursor = sortedSet.cursor(0, sortedSet.size(), true); cursor.next(); ) {
      out.accept(cursor.array(), cursor.offset(), cursor.length());
      out.littleEndian(Double.doubleToRawLongBits(cursor.score()), Double.BYTES);
    }
  }

  private void writeHash(HashValue hash) {
    boolean expiring = hash.hasDeadlines();
    long earliest = hash.nextDeadline();
    if (expiring) {
      out.littleEndian(earliest, Long.BYTES);
    }
    out.number(hash.size());
    hash.forEach(
        field -> {
          if (expiring) {
            out.number(field.deadline() == NO_DEADLINE ? 0 : field.deadline() - earliest + 1);
          }
          out.accept(field.array(), field.nameOffset(), field.nameLength());
          out.accept(field.array(), field.valueOffset(), field.valueLength());
        });
  }
}
