package dev.cinnabar.cli.migrate;

import dev.cinnabar.engine.rdb.RdbFile;
import dev.cinnabar.engine.structure.Value;
import dev.cinnabar.engine.structure.hash.HashValue;
import dev.cinnabar.engine.structure.list.ListValue;
import dev.cinnabar.engine.structure.set.SetValue;
import dev.cinnabar.engine.structure.stream.EntryCursor;
import dev.cinnabar.engine.structure.stream.StreamValue;
import dev.cinnabar.engine.structure.string.StringValue;
import dev.cinnabar.engine.structure.zset.MemberCursor;
import dev.cinnabar.engine.structure.zset.SortedSetValue;
import dev.cinnabar.engine.text.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A value in the engine's structures: whole, or in pieces, of which the last is at hand. */
record Decoded(Value last, RdbFile.@Nullable Pieces pieces) implements Content {
  @Override
  public void tell(Parts parts) {
    if (last instanceof StreamValue stream) {
      parts.frame(stream);
    }
    if (pieces == null) {
      tell(last, parts);
    } else {
      pieces.forEach(piece -> tell(piece, parts));
    }
  }

  private static void tell(Value piece, Parts parts) {
    if (piece instanceof StringValue string) {
      tellChunks(string, parts);
    } else if (piece instanceof ListValue list) {
      list.forEach(copying(parts::element));
    } else if (piece instanceof SetValue set) {
      set.lendAll(copying(parts::member));
    } else if (piece instanceof SortedSetValue sortedSet) {
      for (MemberCursor members = sortedSet.cursor(); members.next(); ) {
        parts.scored(members.member(), members.score());
      }
    } else if (piece instanceof HashValue hash) {
      hash.forEach(field -> parts.field(field.name(), field.value(), field.deadline()));
    } else {
      for (EntryCursor entries = ((StreamValue) piece).entries(); entries.next(); ) {
        List<byte[]> strings = new ArrayList<>();
        entries.forEachString(copying(strings::add));
        parts.entry(entries.id(), strings);
      }
    }
  }

  private static void tellChunks(StringValue string, Parts parts) {
    int done = 0;
    do {
      int length = Math.min(LARGE_BYTES, string.length() - done);
      copying(parts::chunk).accept(string.array(), string.offset() + done, length);
      done += length;
    } while (done < string.length());
  }

  private static ByteSink copying(Consumer<byte[]> taker) {
    return (array, from, length) -> taker.accept(Arrays.copyOfRange(array, from, from + length));
  }
}
