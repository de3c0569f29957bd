package dev.cinnabar.engine.command.sort;

import dev.cinnabar.engine.command.IndexRange;
import dev.cinnabar.engine.dispatch.Call;
import dev.cinnabar.engine.dispatch.Flag;
import dev.cinnabar.engine.dispatch.KeySpec;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows the key in a {@code SORT}. */
final class SortOptions {
  static final String SOURCE_FLAGS = "RO access";
  static final String DESTINATION_FLAGS = "OW update";

  final List<KeyPattern> gets = new ArrayList<>();
  boolean descending;
  boolean alphabetical;

  /** False after a {@code BY} that names no keys. */
  boolean sorts = true;

  @Nullable KeyPattern by;
  byte @Nullable [] destination;
  private long offset;
  private long count = -1;

  SortOptions(Call call, SortCommands.PatternCheck patterns) {
    while (call.hasNext()) {
      if (call.take("ASC")) {
        descending = false;
      } else if (call.take("DESC")) {
        descending = true;
      } else if (call.take("ALPHA")) {
        alphabetical = true;
      } else if (call.take("LIMIT", 2)) {
        offset = call.nextLong();
        count = call.nextLong();
      } else if (call.command().is(Flag.WRITE) && call.take("STORE", 1)) {
        destination = call.next();
      } else if (call.take("BY", 1)) {
        byte[] pattern = call.next();
        by = new KeyPattern(pattern);
        sorts &= by.namesKeys();
        if (by.namesKeys()) {
          patterns.check(call, "BY", pattern);
        }
      } else if (call.take("GET", 1)) {
        byte[] pattern = call.next();
        gets.add(new KeyPattern(pattern));
        patterns.check(call, "GET", pattern);
      } else {
        throw Errors.syntax();
      }
    }
  }

  /** The part of so many elements that {@code LIMIT} selects. */
  IndexRange range(int size) {
    int first = (int) Math.min(Math.max(0, offset), size);
    int rest = size - first;
    return new IndexRange(first, count < 0 ? rest : (int) Math.min(count, rest));
  }

  /** The key, and that of the last {@code STORE} which is not another option's value. */
  static List<KeySpec.Use> findKeys(byte[][] args) {
    int destination = 0;
    int at = 2;
    while (at < args.length - 1) {
      byte[] word = args[at++];
      if (Bytes.isWord(word, "STORE")) {
        destination = at++;
      } else if (Bytes.isWord(word, "LIMIT")) {
        at += 2;
      } else if (Bytes.isWord(word, "BY") || Bytes.isWord(word, "GET")) {
        at++;
      }
    }
    KeySpec.Use source = KeySpec.Use.of(1, SOURCE_FLAGS);
    return destination == 0
        ? List.of(source)
        : List.of(source, KeySpec.Use.of(destination, DESTINATION_FLAGS));
  }
}
